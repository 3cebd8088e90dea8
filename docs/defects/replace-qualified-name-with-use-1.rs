// refactoring: replace-qualified-name-with-use
// case: import=glob,imported=same-name
// format: 1
use shelf::*;
fn subject(n: u32) {
    let result = shelf::inner::$0one();
    observe(&(one()));
}
fn main() { for n in 0..3 { subject(n); } }
mod shelf {
    pub fn one() -> u32 { 1 }
    pub fn two() -> u32 { 2 }
    pub mod inner { pub fn one() -> u32 { 4 } pub fn two() -> u32 { 5 } }
}
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
