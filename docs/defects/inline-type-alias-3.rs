// refactoring: inline-type-alias
// case: alias=local-name,route=imported
// format: 1
mod far {
    use std::cmp::Ordering;
    pub type Named = Ordering;
}
use far::Named;
fn subject(n: u32) { let _typed: $0Named = 1.cmp(&2); }
fn main() {}
