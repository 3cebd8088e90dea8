// refactoring: convert-tuple-struct-to-named-struct
// case: remark=comment
// format: 1
pub struct $0Record(
    pub u32,
    // keep this
    pub u32,
);
fn main() {}
