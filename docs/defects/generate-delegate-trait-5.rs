// refactoring: generate-delegate-trait
// case: member=async
// format: 1
pub struct Part;
trait Role: Sized { async fn member(&self) -> u32 { 1 } }
impl Role for Part { async fn member(&self) -> u32 { 1 } }
struct Outer { $0held: Part, }
fn main() {}
