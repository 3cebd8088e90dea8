// refactoring: generate-delegate-trait
// case: member=turbofish
// format: 1
pub struct Part;
trait Role: Sized { fn member<G>(&self) -> usize { std::mem::size_of::<G>() } }
impl Role for Part { fn member<G>(&self) -> usize { std::mem::size_of::<G>() } }
struct Outer { $0held: Part, }
fn main() {}
