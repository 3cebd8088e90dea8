// refactoring: move-const-to-impl
// case: position=macro-name
// format: 1
struct Host;
impl Host {
    fn subject(n: u32) {
        const $0local: u32 = 7u32;
        macro_rules! named { ($name:ident) => { $name }; }
        observe(&named!(local));
    }
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
