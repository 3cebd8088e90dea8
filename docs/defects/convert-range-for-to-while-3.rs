// refactoring: convert-range-for-to-while
// case: range=to-the-maximum
// format: 1
fn subject(n: u32) { $0for step in u32::MAX - n..=u32::MAX {} }
fn main() { for n in 0..3 { subject(n); } }
