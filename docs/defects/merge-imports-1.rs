// refactoring: merge-imports
// case: first=module,second=self-and-name
// format: 1
use $0shelf::inner as near;
use shelf::inner::{self as nearer, two};
fn subject(n: u32) { observe(&((near::one()) * 10 + nearer::two() + two())); }
fn main() {}
mod shelf {
    pub fn one() -> u32 { 1 }
    pub fn two() -> u32 { 2 }
    pub mod inner { pub fn one() -> u32 { 4 } pub fn two() -> u32 { 5 } }
}
fn observe(seen: &dyn std::fmt::Debug) {}
