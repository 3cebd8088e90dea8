// refactoring: inline-macro
// case: rules=hygiene
// format: 1
macro_rules! subject_macro {
    ($e:expr) => {
        { let n = 50; $e + n }
    };
}
fn subject(n: u32) {
    let result = $0subject_macro!(n + 1);
    observe(&result);
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
