// refactoring: inline-call
// case: body=in-macro
// format: 1
macro_rules! same { ($value:expr) => { $value }; }
fn callee(a: u32, b: u32) -> u32 { same!(a * 10 + b) }
fn subject(n: u32) {
    let m = 5u32;
    let result = $0callee(n, m);
}
fn main() {}
