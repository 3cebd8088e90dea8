// refactoring: inline-call
// case: body=self-type-in-macro,callee=default-method
// format: 1
macro_rules! same { ($value:expr) => { $value }; }
trait Called {
    const BASE: u32 = 3;
    fn callee(&self, a: u32, b: u32) -> u32 { same!(Self::BASE) + a + b }
}
impl Called for () {}
fn subject(n: u32) {
    let m = 5u32;
    let result = ().$0callee(n, m);
}
fn main() {}
