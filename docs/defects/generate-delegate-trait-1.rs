// refactoring: generate-delegate-trait
// case: trait=generic-associated-type
// format: 1
pub struct Part;
trait Role: Sized {
    type Lent<'l>;
    fn member(&self, step: u32) -> u32 { step + 1 }
}
impl Role for Part {
    type Lent<'l> = &'l u8;
    fn member(&self, step: u32) -> u32 { step + 1 }
}
struct Outer { $0held: Part, }
fn main() {}
