// refactoring: extract-module
// case: selection=items,wrapper=macro-argument
// format: 1
macro_rules! same { ($value:expr) => { $value }; }
$0fn moved() -> u32 {
    let one = 1;
    one
}$0
fn subject(n: u32) { observe(&same!(moved())); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
