// refactoring: convert-bool-then-to-if
// case: variant=early-return
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    let result = flag
    .$0then(|| {
            return 9;
            n + 1
        });
}
fn main() {}
