// refactoring: remove-unused-param
// case: position=println
// format: 1
fn callee(a: u32, b: u32, $0spare: u32) -> u32 { a * 10 + b }
fn subject(n: u32) {
    let m = 5u32;
    println!("{:?}", callee(n, m, m));
}
fn main() {}
