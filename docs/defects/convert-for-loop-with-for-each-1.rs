// refactoring: convert-for-loop-with-for-each
// case: body=return
// format: 1
fn subject(n: u32) {
    $0for step in 0..n { return; }
    observe(&"end");
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
