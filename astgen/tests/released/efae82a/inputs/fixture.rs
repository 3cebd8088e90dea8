// refactoring: rename
// new-name: total
// rule: f($a) ==>> g($a)
// edition: 2018
// expect: apply
// case: number=small
// format: 1
mod shed;
fn main() { println!("\$0 {}", 7 + shed::$0count()); }
//- /shed.rs
pub fn count() -> u8 { 1 }
