// refactoring: generate-delegate-trait
// case: member=pattern
// format: 1
pub struct Part;
trait Role: Sized { fn member(&self, (a, b): (u32, u32)) -> u32 { a + b } }
impl Role for Part { fn member(&self, (a, b): (u32, u32)) -> u32 { a + b } }
struct Outer { $0held: Part, }
fn main() {}
