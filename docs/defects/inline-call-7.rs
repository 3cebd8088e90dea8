// refactoring: inline-call
// case: body=type-parameter,callee=generic-impl
// format: 1
struct Callee<T>(T);
impl<T> Callee<T> {
    fn callee(&self, a: u32, b: u32) -> u32 { std::mem::size_of::<T>() as u32 + a + b }
}
fn subject(n: u32) {
    let m = 5u32;
    let result = Callee(1u16).$0callee(n, m);
}
fn main() {}
