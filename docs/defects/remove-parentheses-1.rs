// refactoring: remove-parentheses
// case: position=compared,expression=less
// format: 1
fn subject(n: u32) { observe(&($0(n < 2) == (n > 1))); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
