// refactoring: convert-let-else-to-match
// case: remark=attribute
// format: 1
fn subject(n: u32) {
    let maybe = n.checked_sub(1);
    #[allow(unused)]
    let Some(local) = maybe $0else { return };
}
fn main() {}
