// refactoring: inline-call
// case: arguments=inferred
// format: 1
fn callee(a: u32, b: u32) -> u32 { a * 10 + b }
fn subject(n: u32) { let result = $0callee(Default::default(), 3u8.into()); }
fn main() {}
