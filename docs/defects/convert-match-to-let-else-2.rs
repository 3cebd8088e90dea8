// refactoring: convert-match-to-let-else
// case: pattern=mut,binding=mutable
// format: 1
fn subject(n: u32) {
    let maybe = n.checked_sub(1);
    $0let mut got = match maybe { Some(mut local) => local, None => return, };
}
fn main() {}
