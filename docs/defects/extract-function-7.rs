// refactoring: extract-function
// case: selection=statements,statement=self-use,host=trait-impl
// format: 1
trait Role { fn get(&self) -> u32 { 6 } fn subject(&self, n: u32); }
impl Role for () { fn subject(&self, n: u32) { $0observe(&self.get());$0 } }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
