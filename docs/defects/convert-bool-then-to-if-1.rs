// refactoring: convert-bool-then-to-if
// case: expression=const-block
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    let result = flag.$0then(|| const {  });
}
fn main() {}
