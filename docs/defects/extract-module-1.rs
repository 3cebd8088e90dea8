// refactoring: extract-module
// case: selection=items,item=trait
// format: 1
$0trait Moved { fn moved(&self) -> u32 { 1 } }
impl Moved for u8 {}$0
fn subject(n: u32) { observe(&1u8.moved()); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
