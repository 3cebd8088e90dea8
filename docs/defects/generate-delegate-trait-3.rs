// refactoring: generate-delegate-trait
// case: program=single
// format: 1
pub struct Owner { $0pub size: u32, pub other: u32, }
fn main() {}
