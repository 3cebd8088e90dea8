// refactoring: convert-closure-to-fn
// case: closure=in-macro,position=arm-with-binding
// format: 1
macro_rules! same { ($value:expr) => { $value }; }
fn subject(n: u32) {
    let mut local = $0|step: u32| same!(step + n);
    observe(&match n + 1 { n @ 1 => local(n) + n, _ => 9, },);
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
