// refactoring: inline-local-variable
// case: interlude=operand-shadowed
// format: 1
fn subject(n: u32) {
    let $0local = n + 1;
    let n = n + 10;
    let result = local;
    observe(&result);
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
