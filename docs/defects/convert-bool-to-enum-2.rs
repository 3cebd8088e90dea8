// refactoring: convert-bool-to-enum
// case: position=format-capture
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    let $0local = flag;
    println!("{local:?}");
}
fn main() {}
