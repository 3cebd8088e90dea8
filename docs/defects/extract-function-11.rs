// refactoring: extract-function
// case: selection=statements,statement=labelled-break
// format: 1
fn subject(n: u32) { 'outer: for _ in 0..2 { $0for _ in 0..2 { break 'outer; }$0 } }
fn main() {}
