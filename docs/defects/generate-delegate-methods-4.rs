// refactoring: generate-delegate-methods
// case: member=turbofish
// format: 1
pub struct Part;
impl Part { fn member<G>(&self) -> usize { std::mem::size_of::<G>() } }
struct Outer { $0held: Part, }
fn main() {}
