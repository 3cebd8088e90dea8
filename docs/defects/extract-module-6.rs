// refactoring: extract-module
// case: selection=items,item=tuple-struct
// format: 1
$0struct Moved(u32);$0
fn subject(n: u32) { observe(&Moved(1).0); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
