// refactoring: extract-constant
// case: position=left-of-less
// format: 1
fn subject(n: u32) { observe(&($07u32$0 < 2)); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
