// refactoring: generate-delegate-methods
// case: member=pattern
// format: 1
pub struct Part;
impl Part { fn member(&self, (a, b): (u32, u32)) -> u32 { a + b } }
struct Outer { $0held: Part, }
fn main() {}
