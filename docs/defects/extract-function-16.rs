// refactoring: extract-function
// case: selection=statements,statement=inner-return
// format: 1
fn subject(n: u32) {
    $0let early = || {
        return 1;
        2
    };
    observe(&early());$0
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
