// refactoring: extract-function
// case: selection=expression,expression=const-parameter
// format: 1
fn subject<const N: usize>(n: u32) { let result = $0N as u32$0; }
fn main() {}
