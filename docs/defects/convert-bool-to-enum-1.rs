// refactoring: convert-bool-to-enum
// case: condition=struct-comparison
// format: 1
fn subject(n: u32) { let $0local = Point { x: n, y: 1 } == Point { x: 1, y: 1 }; }
fn main() {}
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point { x: u32, y: u32, }
