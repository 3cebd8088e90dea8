// refactoring: extract-variable
// case: position=numbered-field-value
// format: 1
fn subject(n: u32) { observe(&Meters { 0: $0n + 1$0 }); }
fn main() {}
#[derive(Debug)]
struct Meters(u32);
fn observe(seen: &dyn std::fmt::Debug) {}
