// refactoring: extract-struct-from-enum-variant
// case: route=re-exported
// format: 1
mod far {
    mod farther { pub enum Choice { $0Record { first: u32, second: u32 }, } }
    pub use farther::Choice;
}
fn subject(n: u32) { let mut made = far::Choice::Record { first: n, second: 5, }; }
fn main() {}
