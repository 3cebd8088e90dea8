// refactoring: extract-function
// case: selection=expression,position=callee
// format: 1
fn subject(n: u32) { observe(&($0|| n + 1$0)()); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
