// refactoring: generate-getter
// case: struct=bare,type=trait-object
// format: 1
struct Owner { $0size: Box<dyn Fn() -> u32 + Send>, other: u8, }
fn main() {}
