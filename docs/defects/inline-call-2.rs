// refactoring: inline-call
// case: position=left-operand
// format: 1
fn callee(a: u32, b: u32) -> u32 { a * 10 + b }
fn subject(n: u32) {
    let m = 5u32;
    observe(&($0callee(n, m) * 2));
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
