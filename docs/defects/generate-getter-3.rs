// refactoring: generate-getter
// case: struct=with-impl,type=generic
// format: 1
pub struct Owner<T> { pub $0size: T, pub other: u32, }
impl Owner<u32> {}
fn main() {}
