// refactoring: generate-delegate-methods
// case: member=by-box
// format: 1
pub struct Part;
impl Part { fn member(self: Box<Self>) -> u32 { 1 } }
struct Outer { $0held: Part, }
fn main() {}
