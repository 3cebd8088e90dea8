// refactoring: wrap-return-type-in-option
// case: tail=return-in-macro
// format: 1
macro_rules! same { ($value:expr) => { $value }; }
fn callee(n: u32) -> $0u32 {
    same!(if n > 0 { return 7; });
    n
}
fn main() {}
