// refactoring: inline-local-variable
// case: position=start-of-tail,expression=unsafe-block
// format: 1
fn subject(n: u32) {
    let $0local = unsafe { n.unchecked_add(1) };
    let result = { local + 1 };
}
fn main() {}
