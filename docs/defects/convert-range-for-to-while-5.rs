// refactoring: convert-range-for-to-while
// case: body=tail
// format: 1
fn subject(n: u32) { $0for step in 0..n { observe(&step) } }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
