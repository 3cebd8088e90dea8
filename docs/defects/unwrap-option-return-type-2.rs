// refactoring: unwrap-option-return-type
// case: returns=unit,remark=comment
// format: 1
fn callee(n: u32) -> $0Option<()> {
    // keep this
    
    Some(observe(&n))
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
