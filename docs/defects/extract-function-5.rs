// refactoring: extract-function
// case: selection=expression,expression=named-lifetime
// format: 1
fn subject<'a>(n: u32, lent: &'a u32) { let result = $0Some::<&'a u32>(lent)$0; }
fn main() {}
