// refactoring: extract-module
// case: selection=members
// format: 1
struct Part;
impl Part { $0fn member(&self, step: u32) -> u32 { step + 1 }$0 }
fn subject(n: u32) {
    let mut part = Part;
    observe(&part.member(n));
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
