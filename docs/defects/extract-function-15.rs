// refactoring: extract-function
// case: selection=statements,statement=return
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    $0if flag { return; }$0
}
fn main() {}
