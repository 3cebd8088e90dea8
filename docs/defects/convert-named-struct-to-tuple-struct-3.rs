// refactoring: convert-named-struct-to-tuple-struct
// case: inspection=reordered
// format: 1
pub struct $0Record { pub first: u32, pub second: u32, }
fn subject(n: u32) {
    let mut made = Record { first: n, second: 5 };
    observe(&match made { Record { second, first } => first * 10 + second, },);
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
