// refactoring: generate-fn-type-alias-named
// case: program=single
// format: 1
pub struct Owner { pub size: u32, pub other: u32, }
impl Owner { pub fn $0new() -> Self { Self { size: 1, other: 0 } } }
fn main() {}
