// refactoring: extract-function
// case: selection=expression,expression=break
// format: 1
fn subject(n: u32) {
    let flag = n > 0;
    'outer: for _ in 0..2 { let result = $0if flag {  } else { break }$0; }
}
fn main() {}
