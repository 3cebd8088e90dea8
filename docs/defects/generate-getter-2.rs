// refactoring: generate-getter
// case: struct=bare,sibling=where
// format: 1
struct Owner<U>
where
U: Copy,
{ $0size: (u32, bool), other: U, }
fn main() {}
