// refactoring: convert-iter-for-each-to-for
// case: body=empty,remark=attribute
// format: 1
fn subject(n: u32) { #[allow(unused)] (0..n).into_iter().$0for_each(|step| {}); }
fn main() {}
