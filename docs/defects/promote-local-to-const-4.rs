// refactoring: promote-local-to-const
// case: value=constant,remark=attribute
// format: 1
fn subject(n: u32) { #[allow(unused)] let $0local = 7u32; }
fn main() {}
