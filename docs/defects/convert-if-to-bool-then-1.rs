// refactoring: convert-if-to-bool-then
// case: expression=break
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    'outer: for _ in 0..2 {
        let result = $0if flag { Some(if flag {  } else { break }) } else { None };
    }
}
fn main() {}
