// refactoring: convert-for-loop-with-for-each
// case: iterable=or-pattern
// format: 1
fn subject(n: u32) {
    let outcome: Result<u32, u32> = if n > 0 { Ok(n) } else { Err(7) };
    $0for Ok(step) | Err(step) in [outcome].into_iter() {}
}
fn main() {}
