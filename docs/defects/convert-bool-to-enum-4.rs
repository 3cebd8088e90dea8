// refactoring: convert-bool-to-enum
// case: home=parameter
// format: 1
fn switch($0local: bool) -> bool { !local }
fn subject(n: u32) {
    let flag = n > 0;
    let result = switch(flag);
}
fn main() {}
