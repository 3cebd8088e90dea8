// refactoring: convert-tuple-struct-to-named-struct
// case: construction=as-function
// format: 1
pub struct $0Record(pub u32, pub u32);
fn subject(n: u32) {
    let mut made = {
        let make = Record;
        make(n, 5)
    };
}
fn main() {}
