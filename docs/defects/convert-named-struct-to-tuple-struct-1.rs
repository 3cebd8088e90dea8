// refactoring: convert-named-struct-to-tuple-struct
// case: route=aliased
// format: 1
mod far { pub struct $0Record { pub first: u32, pub second: u32, } }
use far::Record as Alias;
fn subject(n: u32) { let mut made = Alias { first: n, second: 5 }; }
fn main() {}
