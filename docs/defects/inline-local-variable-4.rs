// refactoring: inline-local-variable
// case: position=macro-name
// format: 1
fn subject(n: u32) {
    let $0local = n + 1;
    macro_rules! named { ($name:ident) => { $name }; }
    observe(&named!(local));
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
