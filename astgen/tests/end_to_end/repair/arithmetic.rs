//! Expected values that are computed, and so are solved for in Rust's arithmetic.

use super::{cargo_test_passes, package, read, side, with_z3};

#[test]
fn quotients_remainders_shifts_and_casts_are_rusts() {
    let tests = r#"
        use product::same;
        #[test] fn quotient() {
            let total = «-9|-7»; let count = «3|2»;
            assert_eq!(same(-7), total); assert_eq!(same(2), count); assert_eq!(same(-3), total / count);
        }
        #[test] fn remainder() {
            let (total, count) = («9|-7», «5|-4»);
            assert_eq!(same(-7), total); assert_eq!(same(-4), count); assert_eq!(same(-3), total % count);
        }
        #[test] fn shift() {
            let (bits, by) = («8|-7», «2|1»);
            assert_eq!(same(-7), bits); assert_eq!(same(1), by); assert_eq!(same(-4), bits >> by);
        }
        #[test] fn cast() {
            let (wide, more): (i32, u8) = («1|300», «2|6»);
            assert_eq!(same(300), wide); assert_eq!(same(50u8), wide as u8 + more);
        }
    "#;
    let desk = package(&side(tests, false));
    desk.write("src/lib.rs", "pub fn same<T>(it: T) -> T { it }");
    let ran = with_z3(&desk, "repair --apply --suspect");
    assert_eq!(read(&desk, "tests/all.rs"), side(tests, true), "{}", ran.stderr);
    ran.fails(0, "4 repaired");
    assert!(cargo_test_passes(&desk));
}
