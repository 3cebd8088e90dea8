// refactoring: generate-trait-from-impl
// case: member=const-function
// format: 1
pub struct Part;
impl $0Part { pub const fn member(&self) -> u32 { 1 } }
fn main() {}
