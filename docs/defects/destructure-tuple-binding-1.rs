// refactoring: destructure-tuple-binding
// case: use=namesakes
// format: 1
fn subject(n: u32) {
    let $0local = (n, 5u32);
    let (x, _0) = (8, 9);
    observe(&(local.0 + x + _0));
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
