// refactoring: extract-function
// case: selection=expression,expression=self-method,host=default-method
// format: 1
trait Role { fn get(&self) -> u32 { 6 } fn subject(&self, n: u32) { let result = $0self.get()$0; } }
impl Role for () {}
fn main() {}
