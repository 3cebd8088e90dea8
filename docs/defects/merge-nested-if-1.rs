// refactoring: merge-nested-if
// case: remark=comment
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    $0if flag {
        // keep this
        if flag {}
    }
}
fn main() {}
