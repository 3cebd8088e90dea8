// refactoring: replace-match-with-if-let
// case: form=statement,branch=try,remark=non-ascii
// format: 1
fn subject(n: u32) -> Option<u32> {
    let maybe = n.checked_sub(1);
    $0match maybe {
        Some(local) => {}
        // größer als π 🦀
        None => observe(&"rest"),
    }
    Some(0)
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
