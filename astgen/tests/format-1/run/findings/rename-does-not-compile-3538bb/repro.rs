// refactoring: rename-field
// new-name: extent
// case: program=single,reference=macro-body
// format: 1
pub struct Owner { pub $0size: u32, pub other: u32, }
impl Owner { pub fn new() -> Self { Self { size: 1, other: 0 } } }
impl Owner {
    fn refer(&mut self) {
        macro_rules! look { ($owner:expr) => { observe(& $owner .size) }; }
        look!(self);
    }
}
fn main() { let mut owner = Owner::new(); }
fn observe(seen: &dyn std::fmt::Debug) {}
