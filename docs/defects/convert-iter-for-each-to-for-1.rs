// refactoring: convert-iter-for-each-to-for
// case: body=return
// format: 1
fn subject(n: u32) {
    (0..n)
    .into_iter()
    .$0for_each(|step| { return; });
    observe(&"end");
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
