// refactoring: convert-range-for-to-while
// case: body=empty,enclosure=arm
// format: 1
fn subject(n: u32) { match n { 3 => {} _ => $0for step in 0..n {} } }
fn main() {}
