pub fn sum(number: u32) -> u32 {
    7 + number
}

#[test]
fn passes() {
    assert_eq!(sum(0), 7);
}

#[cfg(feature = "first")]
#[test]
fn can_be_repaired() {
    assert_eq!(sum(1), 9);
}

#[cfg(feature = "second")]
#[test]
fn cannot_be_repaired() {
    for number in 2..4 {
        assert_eq!(sum(number), number);
    }
}
