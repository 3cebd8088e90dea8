// refactoring: extract-type-alias
// case: type=array
// format: 1
fn subject(n: u32) {
    let _typed: $0[u32; LIMIT as usize]$0 = [1, 2];
}
fn main() {}
const LIMIT: u32 = 2;
