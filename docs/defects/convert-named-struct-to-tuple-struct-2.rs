// refactoring: convert-named-struct-to-tuple-struct
// case: wrapper=macro-twice
// format: 1
macro_rules! twice { ($value:expr) => { ($value, $value).1 }; }
pub struct $0Record { pub first: u32, pub second: u32, }
fn subject(n: u32) {
    let mut made = twice!(Record { first : n, second : 5 });
    observe(&twice!(made.first * 10 + made.second));
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
