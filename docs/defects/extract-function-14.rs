// refactoring: extract-function
// case: selection=expression,expression=labelled-block
// format: 1
fn subject(n: u32) {
    let result = $0'block: {
        break 'block n;
        8u32
    }$0;
}
fn main() {}
