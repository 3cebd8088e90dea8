// refactoring: rename-local
// new-name: renamed
// case: position=macro-body,binding=shadowing
// format: 1
fn subject(n: u32) {
    let local = n;
    let $0local = local + 1;
    macro_rules! body { () => { local }; }
    observe(&body!());
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
