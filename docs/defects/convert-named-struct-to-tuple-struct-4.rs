// refactoring: convert-named-struct-to-tuple-struct
// case: remark=comment
// format: 1
pub struct $0Record {
    pub first: u32,
    // keep this
    pub second: u32,
}
fn main() {}
