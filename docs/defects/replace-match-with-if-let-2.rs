// refactoring: replace-match-with-if-let
// case: form=value,guard=comparison
// format: 1
fn subject(n: u32) {
    let maybe = n.checked_sub(1);
    let result = $0match maybe { Some(local) if n != 1 => local, _ => n + 8, };
}
fn main() {}
