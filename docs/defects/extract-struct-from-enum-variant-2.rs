// refactoring: extract-struct-from-enum-variant
// case: layout=positional,construction=bracketed
// format: 1
pub enum Choice { $0Record(u32, u32), }
fn subject(n: u32) { let mut made = (Choice::Record)(n, 5); }
fn main() {}
