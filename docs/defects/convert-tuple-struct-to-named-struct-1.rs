// refactoring: convert-tuple-struct-to-named-struct
// case: inspection=nested-numbers,wrapper=vec
// format: 1
pub struct $0Record(pub u32, pub u32);
fn subject(n: u32) {
    let mut made = vec![Record(n, 5)].remove(0);
    observe(&vec![(made,).0.1].remove(0));
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
