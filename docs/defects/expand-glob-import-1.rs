// refactoring: expand-glob-import
// case: glob=in-group,first=group,second=trait
// format: 1
use shelf::{ {one, inner::one as near}, $0*, };
use shelf::Counted as _;
fn main() {}
mod shelf {
    pub fn one() -> u32 { 1 }
    pub fn two() -> u32 { 2 }
    pub trait Counted {}
    impl Counted for u32 {}
    pub mod inner { pub fn one() -> u32 { 4 } pub fn two() -> u32 { 5 } }
}
