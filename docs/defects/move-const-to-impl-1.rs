// refactoring: move-const-to-impl
// case: position=format-capture
// format: 1
struct Host;
impl Host {
    fn subject(n: u32) {
        const $0local: u32 = 7u32;
        println!("{local:?}");
    }
}
fn main() {}
