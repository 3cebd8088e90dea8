// refactoring: rename-local
// new-name: type
// case: position=format-capture-and-use,new-name=keyword
// format: 1
fn subject(n: u32) {
    let $0local = n + 1;
    println!("{local:?} {:?}", local);
}
fn main() {}
