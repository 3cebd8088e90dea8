// refactoring: convert-range-for-to-while
// case: body=shadowing
// format: 1
fn subject(n: u32) { $0for step in 0..n { let step = 9; } }
fn main() {}
