// refactoring: inline-into-callers
// case: callee=trait-impl
// format: 1
trait Called { fn callee(&self, a: u32, b: u32) -> u32; }
impl Called for (u32,) { fn $0callee(&self, a: u32, b: u32) -> u32 { a * 10 + b } }
fn subject(n: u32) {
    let m = 5u32;
    let result = (6,).callee(n, m);
}
fn main() {}
