// refactoring: inline-call
// case: arguments=uses-first-name
// format: 1
fn callee(a: u32, b: u32) -> u32 { a * 10 + b }
fn subject(n: u32) {
    let a = 5u32;
    let result = $0callee(n + 1, a + 1);
    observe(&result);
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
