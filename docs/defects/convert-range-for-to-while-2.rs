// refactoring: convert-range-for-to-while
// case: body=continue-in-macro
// format: 1
macro_rules! same { ($value:expr) => { $value }; }
fn subject(n: u32) {
    $0for step in 0..n {
        same!(if step == 0 { continue; });
    }
}
fn main() { for n in 0..3 { subject(n); } }
