// refactoring: rename-lifetime
// new-name: 'renamed
// case: use=macro-argument
// format: 1
macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }
fn first<$0'a>(lent: tokens!(& 'a u8)) {}
fn main() {}
