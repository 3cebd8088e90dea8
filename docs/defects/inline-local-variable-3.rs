// refactoring: inline-local-variable
// case: position=format-capture
// format: 1
fn subject(n: u32) {
    let $0local = n + 1;
    println!("{local:?}");
}
fn main() {}
