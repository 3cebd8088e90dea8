//! Tests as people write them: with helpers, macros, files and other crates.

use super::{assert_repaired, cargo_test_passes, package, read, side};

const WRITTEN: &str = include_str!("../../repair/written.txt");
const CRATES: &str = include_str!("../../repair/crates.txt");

#[test]
fn values_are_traced_split_and_restated() {
    let desk = package(&side(WRITTEN, false));
    let files = [
        ("tests/data/four.txt", "House\n  rooms: «4|14»\n  roof: slate\n"),
        ("tests/data/five.in", "5\n"),
        ("tests/data/five.out", "House\r\n  rooms: «5|15»\r\n  roof: slate\r\n"),
    ];
    files.iter().for_each(|(path, text)| desk.write(path, &side(text, false)));
    let plain = desk.astgen("repair");
    let held_back = plain
        .stderr
        .lines()
        .filter_map(|it| it.strip_prefix("not repaired: "))
        .flat_map(|it| it.split(", "));
    assert_eq!(
        held_back.collect::<Vec<_>>(),
        ["weak_helper", "weak_let_else", "weak_no_panic", "weak_question", "weak_unwraps"]
    );

    let ran = desk.astgen("repair --apply --weak");
    assert_repaired(&desk, "tests/all.rs", WRITTEN, &ran);
    files.iter().for_each(|(path, text)| assert_repaired(&desk, path, text, &ran));
    assert!(ran.status == 0 && cargo_test_passes(&desk));
}

#[test]
fn the_assertions_and_rows_of_other_crates_are_repaired() {
    let desk = package(&side(CRATES, false));
    let dependencies = "\n[dev-dependencies]\napprox = '0.5'\nassert_matches = '1'\nclaims = '0.8'\nexpect-test = '1'\n\
        hex-literal = '1'\nindoc = '2'\nlog = '0.4'\npretty_assertions = '1'\ntest-case = '3'\n\
        rstest = { version = '0.26', default-features = false }\ntokio = { version = '1', features = ['macros', 'rt'] }";
    desk.write("Cargo.toml", &(read(&desk, "Cargo.toml") + dependencies));
    let ran = desk.astgen("repair --apply");
    assert_repaired(&desk, "tests/all.rs", CRATES, &ran);
    assert_eq!(ran.status, 0);
}

#[test]
fn a_file_that_is_an_input_or_the_products_own_is_not_rewritten() {
    let tests = r#"
        #[test] fn round_trip() { let text = include_str!("input.txt"); assert_eq!(product::shout(text), text); }
        #[test] fn read_twice() { assert_eq!(product::shout(include_str!("twice.txt")), include_str!("twice.txt")); }
        #[test] fn of_the_product() { assert_eq!(product::banner(), include_str!("../src/banner.txt")); }
    "#;
    let desk = package(tests);
    let banner = "\npub fn banner() -> String { include_str!(\"banner.txt\").trim().to_owned() }";
    desk.write("src/lib.rs", &(read(&desk, "src/lib.rs") + banner));
    let files =
        [("tests/input.txt", "one"), ("tests/twice.txt", "two"), ("src/banner.txt", "three\n")];
    files.iter().for_each(|(path, text)| desk.write(path, text));
    desk.astgen("repair --apply").fails(1, "3 fail, 0 repaired");
    files.iter().for_each(|(path, text)| assert_eq!(read(&desk, path), *text));
    assert_eq!(read(&desk, "tests/all.rs"), tests);
}

#[test]
fn an_address_in_a_value_does_not_make_a_test_nondeterministic() {
    let tests = "#[test] fn t() { assert_eq!(product::hook(), product::Hook { run: product::idle, order: «1|2» }); }";
    let desk = package(&side(tests, false));
    desk.write(
        "src/lib.rs",
        "#[derive(Debug)] pub struct Hook { pub run: fn(), pub order: u8 }\n\
         impl PartialEq for Hook { fn eq(&self, other: &Hook) -> bool { self.order == other.order } }\n\
         pub fn idle() {} pub fn hook() -> Hook { Hook { run: idle, order: 2 } }",
    );
    let ran = desk.astgen("repair --apply");
    assert_repaired(&desk, "tests/all.rs", tests, &ran);
}

#[test]
fn a_type_that_is_not_imported_is_written_with_its_path() {
    let tests = "#[test] fn t() { «product::tag(\"\").unwrap();|assert_eq!(product::tag(\"\"), Err(product::Refusal::Blank));» }";
    let desk = package(&side(tests, false));
    let ran = desk.astgen("repair --apply --weak");
    assert_repaired(&desk, "tests/all.rs", tests, &ran);
}
