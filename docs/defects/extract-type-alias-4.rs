// refactoring: extract-type-alias
// case: type=elided-reference
// format: 1
fn subject(n: u32) { let _typed: $0&u32$0 = &n; }
fn main() {}
