// refactoring: inline-macro
// case: rules=repetition,position=right-operand
// format: 1
macro_rules! subject_macro { ($($e:expr),*) => { 0u32 $(+ $e)* }; }
fn subject(n: u32) { observe(&(100 - $0subject_macro!(n + 1, 2))); }
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
