// refactoring: convert-match-to-let-else
// case: pattern=macro
// format: 1
macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }
fn subject(n: u32) {
    let maybe = n.checked_sub(1);
    $0let got = match maybe { tokens!(Some(local)) => local, None => return, };
}
fn main() {}
