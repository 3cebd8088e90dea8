// refactoring: rewrite
//- /src/lib.rs
$0pub fn sum(number: u32) -> u32 {
    7 + number
}

#[test]
fn passes() {
    assert_eq!(sum(0), 7);
}
