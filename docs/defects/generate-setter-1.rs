// refactoring: generate-setter
// case: struct=bare,name=camel-case
// format: 1
struct Owner { $0bigSize: (u32, bool), other: u8, }
fn main() {}
