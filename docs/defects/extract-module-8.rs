// refactoring: extract-module
// case: selection=items,item=module
// format: 1
$0mod moved { pub(super) fn size() -> u32 { super::double(1) } }$0
fn main() {}
const fn double(number: u32) -> u32 { number * 2 }
