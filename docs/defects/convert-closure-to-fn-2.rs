// refactoring: convert-closure-to-fn
// case: closure=self-type
// format: 1
struct Host;
impl Host {
    const BASE: u32 = 3;
    fn subject(n: u32) { let mut local = $0|step: u32| step + Self::BASE; }
}
fn main() {}
