// refactoring: rename-method
// new-name: renamed
// case: owner=impl-in-function
// format: 1
struct Part;
trait Role: Sized { fn $0member(&self, step: u32) -> u32 { step + 1 } }
fn unused() { impl Role for Part { fn member(&self, step: u32) -> u32 { step + 1 } } }
fn subject(n: u32) {
    let mut part = Part;
    observe(&part.member(n));
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
