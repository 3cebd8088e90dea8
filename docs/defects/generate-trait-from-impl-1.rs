// refactoring: generate-trait-from-impl
// case: member=pattern
// format: 1
pub struct Part;
impl $0Part { pub fn member(&self, (a, b): (u32, u32)) -> u32 { a + b } }
fn main() {}
