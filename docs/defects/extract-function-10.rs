// refactoring: extract-function
// case: selection=expression,expression=unsafe-block
// format: 1
fn subject(n: u32) { let result = $0unsafe { n.unchecked_add(1) }$0; }
fn main() {}
