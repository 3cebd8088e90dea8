// refactoring: replace-match-with-if-let
// case: form=statement,branch=empty,fallback=binding
// format: 1
fn subject(n: u32) {
    let maybe = n.checked_sub(1);
    $0match maybe { Some(local) => {} rest => observe(&rest), }
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
