// refactoring: generate-delegate-methods
// case: member=lifetime,declarer=tokens
// format: 1
macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }
pub struct Part;
tokens! { impl Part { fn member < 'm > (& self, lent : & 'm u32) -> & 'm u32 { lent } } }
struct Outer { $0held: Part, }
fn main() {}
