// refactoring: convert-closure-to-fn
// case: closure=move-mutation
// format: 1
fn subject(n: u32) {
    let mut count = n;
    let mut local = move $0|step: u32| { count += step; };
}
fn main() {}
