// refactoring: unwrap-option-return-type
// case: tail=labelled-block,returns=unit
// format: 1
fn callee(n: u32) -> $0Option<()> {
    'block: {
        break 'block Some(());
        Some(observe(&n))
    }
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
