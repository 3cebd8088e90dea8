// refactoring: generate-delegate-methods
// case: member=takes-self-type,generics=where
// format: 1
pub struct Part<T>(T);
impl<T> Part<T>
where
T: Copy,
{ fn member(&self, _other: &Self) -> u32 { 1 } }
struct Outer { $0held: Part<u8>, }
fn main() {}
