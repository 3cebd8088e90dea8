// refactoring: extract-struct-from-enum-variant
// case: wrapper=macro-argument
// format: 1
macro_rules! same { ($value:expr) => { $value }; }
pub enum Choice { $0Record { first: u32, second: u32 }, }
fn subject(n: u32) { let mut made = same!(Choice::Record { first : n, second : 5 }); }
fn main() {}
