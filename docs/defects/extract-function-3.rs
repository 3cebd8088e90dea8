// refactoring: extract-function
// case: selection=expression,expression=associated-constant
// format: 1
struct Host;
impl Host {
    const BASE: u32 = 3;
    fn subject(n: u32) { let result = $0Self::BASE + 1$0; }
}
fn main() {}
