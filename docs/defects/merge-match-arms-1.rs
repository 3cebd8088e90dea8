// refactoring: merge-match-arms
// case: remark=comment
// format: 1
fn subject(n: u32) {
    match n {
        $00 => { observe(&n); }
        // keep this
        1 => { observe(&n); }
        _ => observe(&"rest"),
    }
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
