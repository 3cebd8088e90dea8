// refactoring: extract-struct-from-enum-variant
// case: remark=comment
// format: 1
pub enum Choice {
    $0Record {
        first: u32,
        // keep this
        second: u32,
    },
}
fn main() {}
