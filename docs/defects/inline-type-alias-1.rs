// refactoring: inline-type-alias
// case: alias=trait-object
// format: 1
pub type Named = dyn Send + Sync;
fn subject(n: u32) { let _typed: &'static $0Named = &1; }
fn main() {}
