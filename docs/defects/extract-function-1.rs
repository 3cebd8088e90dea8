// refactoring: extract-function
// case: selection=expression,position=bound-by-reference,expression=field
// format: 1
fn subject(n: u32) {
    let mut point = Point { x: n, y: 5 };
    let ref mut bound = $0point.x$0;
    *bound = 9;
    observe(&point);
}
fn main() { for n in 0..3 { subject(n); } }
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point { x: u32, y: u32, }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
