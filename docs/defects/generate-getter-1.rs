// refactoring: generate-getter
// case: struct=bare,sibling=default
// format: 1
struct Owner<U: Copy = u8> { $0size: (u32, bool), other: U, }
fn main() {}
