// refactoring: rename-parameter
// new-name: renamed
// case: position=shorthand,parameter=in-macro
// format: 1
macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }
tokens! {
    fn callee($0local : u32, n : u32) { struct Holder { local : u32 } observe(& Holder { local } .local); }
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
