// refactoring: extract-type-alias
// case: type=projection
// format: 1
fn subject(n: u32) { let _typed: $0<u32 as std::ops::Add>::Output$0 = 1; }
fn main() {}
