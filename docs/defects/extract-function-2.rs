// refactoring: extract-function
// case: selection=expression,position=array-length
// format: 1
fn subject(n: u32) {
    observe(&[0u8; $07u32$0 as usize]);
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
