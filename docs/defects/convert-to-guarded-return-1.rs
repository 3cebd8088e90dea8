// refactoring: convert-to-guarded-return
// case: test=pattern,pattern=or
// format: 1
fn subject(n: u32) { $0if let 0 | 2 = n {} }
fn main() {}
