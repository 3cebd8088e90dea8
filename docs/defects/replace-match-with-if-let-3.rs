// refactoring: replace-match-with-if-let
// case: form=statement,pattern=err
// format: 1
fn subject(n: u32) {
    let outcome: Result<u32, u32> = if n > 0 { Ok(n) } else { Err(7) };
    $0match outcome {
        Err(local) => { observe(&local); }
        Ok(_) => observe(&"rest"),
    }
}
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
