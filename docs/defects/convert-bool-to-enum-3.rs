// refactoring: convert-bool-to-enum
// case: home=compound
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    let mut $0local = true;
    local &= flag;
}
fn main() {}
