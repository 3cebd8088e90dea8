// refactoring: extract-function
// case: selection=expression,expression=reference
// format: 1
fn subject(n: u32) { let result = $0&n$0; }
fn main() {}
