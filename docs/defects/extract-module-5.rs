// refactoring: extract-module
// case: selection=items,item=macro
// format: 1
$0macro_rules! moved { () => { 1u32 }; }$0
fn subject(n: u32) { observe(&moved!()); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
