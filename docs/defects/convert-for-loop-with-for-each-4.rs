// refactoring: convert-for-loop-with-for-each
// case: body=shadowing,remark=attribute
// format: 1
fn subject(n: u32) { #[allow(unused)] $0for step in 0..n { let step = 9; } }
fn main() {}
