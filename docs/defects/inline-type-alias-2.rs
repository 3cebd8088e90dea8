// refactoring: inline-type-alias
// case: alias=dependent-default
// format: 1
pub type Named<T, U = T> = (T, U);
fn subject(n: u32) { let _typed: $0Named<u32> = (1, 2); }
fn main() {}
