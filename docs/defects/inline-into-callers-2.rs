// refactoring: inline-into-callers
// case: position=println
// format: 1
fn $0callee(a: u32, b: u32) -> u32 { a * 10 + b }
fn subject(n: u32) {
    let m = 5u32;
    println!("{:?}", callee(n, m));
}
fn main() {}
