// refactoring: extract-module
// case: selection=items,item=macro-call
// format: 1
macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }
$0tokens! { fn moved() -> u32 { 1 } }$0
fn main() {}
