// refactoring: remove-unused-param
// case: callee=mutable-method,position=returned
// format: 1
struct Callee(u32);
impl Callee { fn callee(&mut self, a: u32, b: u32, $0spare: u32) -> u32 { a * 10 + b } }
fn subject(n: u32) -> Option<u32> {
    let m = 5u32;
    return Some(Callee(6).callee(n, m, m));
    Some(0)
}
fn main() {}
