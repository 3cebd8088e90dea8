// refactoring: extract-function
// case: selection=statements,statement=ref-mut-pattern
// format: 1
fn subject(n: u32) {
    let mut point = Point { x: n, y: 5 };
    $0let Point { ref mut x, .. } = point;
    *x = 9;$0
}
fn main() {}
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point { x: u32, y: u32, }
