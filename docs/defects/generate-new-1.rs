// refactoring: generate-new
// case: sibling=conditional
// format: 1
struct $0Owner { size: (u32, bool), #[cfg(windows)] other: u8, }
fn main() {}
