// refactoring: destructure-struct-binding
// case: program=single,receiver=call
// format: 1
pub struct Owner { pub size: u32, pub other: u32, }
impl Owner { pub fn new() -> Self { Self { size: 1, other: 0 } } }
impl Owner { fn refer($0&mut self) { observe(&trace("receiver", &mut *self).size); } }
fn main() {
    let mut owner = Owner::new();
    owner.refer();
}
fn trace<V>(event: &str, passed: V) -> V {
    println!("{event}");
    passed
}
fn observe(seen: &dyn std::fmt::Debug) {}
