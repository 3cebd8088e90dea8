// refactoring: convert-match-to-let-else
// case: remark=attribute
// format: 1
fn subject(n: u32) {
    let maybe = n.checked_sub(1);
    #[allow(unused)]
    $0let got = match maybe { Some(local) => local, None => return, };
}
fn main() {}
