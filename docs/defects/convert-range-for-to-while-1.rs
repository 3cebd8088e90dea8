// refactoring: convert-range-for-to-while
// case: range=effect
// format: 1
fn subject(n: u32) { $0for step in 0..trace("bound", n) {} }
fn main() { for n in 0..3 { subject(n); } }
fn trace<V>(event: &str, passed: V) -> V {
    println!("{event}");
    passed
}
