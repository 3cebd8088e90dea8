// refactoring: promote-local-to-const
// case: value=variable
// format: 1
fn subject(n: u32) {
    let mut count = n;
    let $0local = count;
}
fn main() {}
