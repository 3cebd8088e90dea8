// refactoring: extract-variable
// case: position=borrowed-mutably,expression=dereference
// format: 1
fn subject(n: u32) {
    let slot = &mut (n + 1);
    bump(&mut $0*slot$0);
    observe(&slot);
}
fn main() { for n in 0..3 { subject(n); } }
fn bump(target: &mut u32) -> u32 {
    *target += 1;
    *target
}
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
