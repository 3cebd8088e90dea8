// refactoring: extract-variable
// case: namesake=callee
// format: 1
fn subject(n: u32) {
    let result = $0double(3)$0;
    observe(&double(3));
}
fn main() {}
const fn double(number: u32) -> u32 { number * 2 }
fn observe(seen: &dyn std::fmt::Debug) {}
