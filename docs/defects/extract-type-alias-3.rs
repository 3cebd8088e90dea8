// refactoring: extract-type-alias
// case: position=macro-argument,type=type-parameter
// format: 1
macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }
fn subject<T: Clone + Default + std::fmt::Debug>(n: u32, item: T) {
    let _typed: tokens!($0Option < T >$0) = None;
}
fn main() {}
