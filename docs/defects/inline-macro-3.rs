// refactoring: inline-macro
// case: rules=pattern
// format: 1
macro_rules! subject_macro { ($e:expr, $p:pat) => { match $e { all @ $p => all, _ => 9 } }; }
fn subject(n: u32) { let result = $0subject_macro!(n + 1, 1 | 2); }
fn main() {}
