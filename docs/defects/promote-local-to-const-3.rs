// refactoring: promote-local-to-const
// case: position=field-value,value=constant
// format: 1
fn subject(n: u32) {
    let $0local = 7u32;
    observe(&Point { x: local, y: 1 });
}
fn main() {}
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point { x: u32, y: u32, }
fn observe(seen: &dyn std::fmt::Debug) {}
