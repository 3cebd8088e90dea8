// refactoring: convert-bool-to-enum
// case: position=borrowed
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    let $0local = flag;
    observe(&local);
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
