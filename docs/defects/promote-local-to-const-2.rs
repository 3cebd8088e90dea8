// refactoring: promote-local-to-const
// case: value=constant,expression=associated-constant
// format: 1
struct Host;
impl Host {
    const BASE: u32 = 3;
    fn subject(n: u32) { let $0local = Self::BASE + 1; }
}
fn main() {}
