//! Tests that no longer compile are carried over to the new API.

use std::process::Command;

use super::{assert_repaired, cargo_test_passes, package, read, side};
use crate::{Desk, Ran};

const API: &str = include_str!("../../repair/api.txt");

fn commit(desk: &Desk) {
    for arguments in [
        "init",
        "add .",
        "-c user.name=t -c user.email=t@example.org -c commit.gpgsign=false commit -m state",
    ] {
        let ran =
            Ran::of(Command::new("git").args(arguments.split(' ')).current_dir(desk.path("")));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
    }
}

/// A package whose last commit has the old side of `library`, and whose files have the new.
fn changed(library: &str, tests: &str) -> Desk {
    let desk = package(&side(tests, false));
    desk.write("src/lib.rs", &side(library, false));
    commit(&desk);
    desk.write("src/lib.rs", &side(library, true));
    desk
}

#[test]
fn each_change_of_the_api_is_carried_into_the_tests_and_then_the_values() {
    let tests = r#"
use product::«{Parcel, Speed, change, city, route, speed, stamp, weigh, zone};|post::Parcel;
use product::{Speed, change, city, route, speed, stamp, weigh, zone};»

#[test] fn renamed() { assert_eq!(speed(1), Speed::«Fast|Express»); assert_eq!(Parcel::new(30, "a").«grams|weight», 30); }
#[test] fn renamed_and_dearer() { assert_eq!(Parcel::new(200, "a").«price|postage»(), «25|27»); }
#[test] fn private() { assert_eq!(Parcel::new(1, "b").label«|()», "b"); }
#[test] fn reordered() { assert_eq!(stamp(«"x", 2|2, "x"»), "xx"); assert_eq!(change(«change(9, 2), 3|3, change(2, 9)»), 4); }
#[test] fn wrapped() { let own = zone("1")«|.unwrap()»; assert_eq!(own + 1, 2); }
#[test] fn unwrapped() { assert_eq!(city(0)«.unwrap()|», "Ulm"); assert_eq!(city(1), «Some("Aue")|"Aue"»); }
#[test] fn rewrapped() { assert!(route(0).«is_none|is_err»()); assert_eq!(route(4), «Some|Ok»(3)); }
#[test] fn shorthand() { let width = 4; assert_eq!(product::Label { «width|columns: width» }.«width|columns», 4); }
#[test] fn reshaped() { match product::step() { product::Step::«Go(a, b)|Go { east: a, north: b, .. }» => assert_eq!(product::Step::«Go(a, b)|Go { east: a, north: b }», product::step()) } }
#[test] fn borrowed() { assert_eq!(weigh(«|&»Parcel::new(8, "c")), 8); }
"#;
    let desk = changed(API, tests);
    let ran = desk.astgen("repair --apply");
    assert_repaired(&desk, "tests/all.rs", tests, &ran);
    assert_eq!(
        read(&desk, "src/lib.rs"),
        side(API, true)
            .replace("parcel.price(), 15", "parcel.postage(), 17")
            .replace("/// # use", "/// use product::post::Parcel;\n/// # use")
    );
    assert!(ran.status == 0 && cargo_test_passes(&desk), "{}", ran.stderr);
}

#[test]
fn what_is_invented_is_weak_and_one_program_does_not_hold_up_another() {
    let invented = r#"
#[test] fn argument() { assert_eq!(product::address("Ann"«|, ';'»), "Ann;Ulm"); }
#[test] fn field() { assert_eq!(product::total(product::Order { count: 2«|, is_gift: false» }), 2); }
"#;
    let (plain, gone) = (
        "#[test] fn t() { assert_eq!(product::speed(3), product::Speed::«Express|Slow»); }",
        "#[test] fn t() { product::gone(); }",
    );
    let desk = changed(API, invented);
    desk.write("tests/plain.rs", &side(plain, false));
    desk.write("tests/gone.rs", gone);
    commit(&desk);
    desk.astgen("repair").fails(1, "if it compiled at some commit, give that with --since");
    desk.astgen("repair --since nowhere").fails(2, "--since nowhere names no commit");

    let ran = desk.astgen("repair --apply --since HEAD~");
    ran.fails(1, "not repaired: tests/all.rs\n  it does not compile, and its repair is weak (arguments, field)");
    ran.fails(1, "no edit was found for tests/gone.rs:1: cannot find function `gone`");
    assert_repaired(&desk, "tests/plain.rs", plain, &ran);
    assert_eq!(read(&desk, "tests/all.rs"), side(invented, false));

    let ran = desk.astgen("repair --apply --weak --since HEAD~");
    assert_repaired(&desk, "tests/all.rs", invented, &ran);
    assert_eq!(read(&desk, "tests/gone.rs"), gone);
}

#[test]
fn arguments_of_one_type_are_reordered_though_the_tests_compile() {
    let tests = "#[test] fn old() { assert_eq!(product::ratio(«12, 4|4, 12»), 3); }";
    let desk = changed(
        "pub fn ratio(«top: u8, bottom: u8|bottom: u8, top: u8») -> u8 { top / bottom }",
        tests,
    );
    // The author has written this one for the new order.
    let tests = format!("{tests}\n#[test] fn new() {{ assert_eq!(product::ratio(5, 10), 2); }}");
    desk.write("tests/all.rs", &side(&tests, false));
    let ran = desk.astgen("repair --apply");
    ran.fails(0, "1 pass, 1 fail, 1 repaired");
    assert_repaired(&desk, "tests/all.rs", &tests, &ran);
}

#[test]
fn unit_tests_get_the_imports_that_they_lost_and_the_product_is_not_touched() {
    let product = "«use std::collections::BTreeMap;|#![no_std]»\n\npub fn n() -> u8 { 2 }\n";
    let tests = "#[cfg(test)]\nmod tests {\n«|    use std::collections::BTreeMap;\n    use std::vec;\n»    use super::*;\n\n    \
                 #[test]\n    fn t() { assert_eq!(BTreeMap::from([(n(), vec![1])]).len(), 1); }\n}\n";
    let desk = changed(&format!("{product}{}", side(tests, false)), "");
    let ran = desk.astgen("repair --apply");
    let lines = |text: String| {
        itertools::sorted(text.lines().filter(|it| !it.is_empty()).map(str::to_owned))
            .collect::<Vec<_>>()
    };
    let expected = side(&format!("{product}{tests}#[cfg(test)]\nextern crate std;"), true);
    assert_eq!(lines(read(&desk, "src/lib.rs")), lines(expected), "{}", ran.stderr);
    assert!(cargo_test_passes(&desk));

    desk.write("src/lib.rs", "pub fn n() -> u8 { \"2\" }");
    desk.astgen("repair --apply").fails(2, "the tests do not build:\nerror[E0308]");
}

#[test]
fn an_import_is_mended_before_the_names_that_it_brings() {
    let library = "pub mod a { #[derive(Debug, PartialEq)] pub enum Read { Done } }\n\
                   pub mod b { #[derive(Debug, PartialEq)] pub enum Write { Done } pub fn end() -> Write { Write::Done } }\n\
                   #[cfg(test)] mod tests { use «|crate::»b::Write::*; #[test] fn t() { assert_eq!(crate::b::end(), Done); } }";
    let desk = package("");
    desk.write("src/lib.rs", &side(library, false));
    let ran = desk.astgen("repair --apply");
    assert_repaired(&desk, "src/lib.rs", library, &ran);
}

#[test]
fn a_value_that_is_no_longer_send_is_not_swapped_for_one_that_is() {
    let tests = "#[test] fn is_send() { fn send<T: Send>(_: T) {} send(product::shared()); }";
    let desk = changed("pub fn shared() -> «std::sync::Arc|std::rc::Rc»<u8> { 1.into() }", tests);
    assert_ne!(desk.astgen("repair --apply").status, 0);
    assert_eq!(read(&desk, "tests/all.rs"), tests);
}
