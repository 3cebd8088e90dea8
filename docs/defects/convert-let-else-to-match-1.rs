// refactoring: convert-let-else-to-match
// case: pattern=or-binding
// format: 1
fn subject(n: u32) {
    let shape = [Shape::Dot, Shape::Line(4), Shape::Square { side: 5 }][n as usize];
    let (Shape::Line(local) | Shape::Square { side: local }) = shape $0else { return };
}
fn main() {}
#[derive(Clone, Copy, Debug)]
enum Shape { Dot, Line(u32), Square { side: u32 }, }
