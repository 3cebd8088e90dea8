//! `astgen repair`, with the real cargo and Z3.

mod arithmetic;
mod configuration;
mod doctests;
mod doubt;
mod files;
mod limits;
mod migration;
mod real_tree;
mod verdicts;
mod written;

use std::{
    fs::{self, File},
    io::Write,
    os::fd::FromRawFd,
    process::Command,
};

use astgen::repair::{Error, Options, Session};
use itertools::Itertools;
use serde_json::Value;

use crate::{Desk, Ran, list, text};

const MARKED: &str = include_str!("../repair/tests.txt");

/// `marked` with the old or the new side of each edit.
fn side(marked: &str, new: bool) -> String {
    let parts = marked.split(['«', '»']).enumerate();
    parts
        .map(
            |(at, part)| {
                if at % 2 == 0 { part } else { part.splitn(2, '|').nth(new.into()).unwrap() }
            },
        )
        .collect()
}

fn package(tests: &str) -> Desk {
    let desk = Desk::new();
    desk.write("Cargo.toml", "[package]\nname = 'product'\nedition = '2024'");
    desk.write("src/lib.rs", include_str!("../repair/product.rs"));
    desk.write("tests/all.rs", tests);
    desk
}

fn read(desk: &Desk, path: &str) -> String {
    fs::read_to_string(desk.path(path)).unwrap()
}

fn with_z3(desk: &Desk, arguments: &str) -> Ran {
    Ran::of(desk.command(arguments).arg("--z3").arg(astgen_xtask::program("z3").unwrap()))
}

/// Runs `--apply --weak --suspect`, which must give `tests/all.rs` the new side of `marked`.
#[track_caller]
fn repairs(desk: &Desk, marked: &str) -> Ran {
    let ran = desk.astgen("repair --apply --weak --suspect");
    assert_eq!(read(desk, "tests/all.rs"), side(marked, true), "{}", ran.stderr);
    ran
}

/// Fails at the first lines in which the file at `path` is not the new side of `marked`.
#[track_caller]
fn assert_repaired(desk: &Desk, path: &str, marked: &str, ran: &Ran) {
    let (actual, expected) = (read(desk, path), side(marked, true));
    let differences =
        actual.lines().zip(expected.lines()).filter(|(a, b)| a != b).take(3).collect_vec();
    assert!(actual == expected, "{differences:#?}\n{}", ran.stderr);
}

fn cargo_test_passes(desk: &Desk) -> bool {
    let mut cargo = Command::new(env!("CARGO"));
    Ran::of(cargo.arg("test").current_dir(desk.path("")).env_remove("CARGO_TARGET_DIR")).status == 0
}

#[test]
fn each_strategy_makes_its_edit_and_no_other() {
    for line_end in ["\n", "\r\n"] {
        let saved = |new| format!("\u{feff}{}", side(MARKED, new).replace('\n', line_end));
        let desk = package(&saved(false));
        let ran = with_z3(&desk, "repair --apply --weak");
        let (actual, expected) = (read(&desk, "tests/all.rs"), saved(true));
        let differences =
            actual.lines().zip(expected.lines()).filter(|(a, b)| a != b).take(3).collect_vec();
        assert!(actual == expected && ran.status == 1, "{differences:#?}\n{}", ran.stderr);
        assert_eq!(read(&desk, "src/lib.rs"), include_str!("../repair/product.rs"));
    }
}

#[test]
fn without_apply_nothing_is_written_and_each_refusal_has_its_reason() {
    let desk = package(&side(MARKED, false));
    let ran = desk.astgen("repair --json --z3 no-such-z3");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let reasons = [
        ("declined_alike", "print alike"),
        ("declined_formula", "could not be traced"),
        ("weak_beside_a_constant", "give --weak"),
        ("weak_boolean", "give --weak"),
        ("weak_error", "give --weak"),
        ("weak_error_value", "give --weak"),
        ("weak_nondeterministic", "nondeterministic: the value differs from run to run"),
        ("weak_panic", "give --weak"),
        ("weak_relation", "give --weak"),
        ("z3_division", "needs Z3"),
        ("z3_numbers", "needs Z3"),
        ("z3_text", "needs Z3"),
    ];
    assert_eq!(
        list(&report["declined"]).iter().map(|it| text(&it["name"])).collect_vec(),
        reasons.map(|(name, _)| name)
    );
    for (declined, (_, reason)) in list(&report["declined"]).iter().zip(reasons) {
        assert!(text(&declined["reason"]).contains(reason), "{declined}");
    }
    assert_eq!((ran.status, read(&desk, "tests/all.rs")), (1, side(MARKED, false)));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn the_cart_is_repaired_at_its_literals() {
    let desk = Desk::new();
    desk.write("Cargo.toml", include_str!("../../../examples/cart/Cargo.toml"));
    desk.write("src/lib.rs", include_str!("../../../examples/cart/src/lib.rs"));
    desk.write("tests/cart.rs", include_str!("../../../examples/cart/tests/cart.rs"));
    let patch = desk.astgen("repair").stdout;
    assert_eq!(
        patch.lines().filter_map(|it| it.strip_prefix("+ ")).map(str::trim).collect_vec(),
        [
            "let shipping = if cart.is_member() { 149 } else { 499 };",
            "let unit = \"¢\";",
            "let price = 275;"
        ]
    );
    assert_eq!(desk.astgen("repair --apply").status, 0);
    assert!(desk.astgen("repair").stderr.contains("3 pass, 0 fail"));
}

#[test]
fn a_file_of_the_product_that_a_test_includes_is_not_repaired() {
    let desk = package(
        "#[path = \"../src/limits.rs\"] mod limits;\n#[test] fn t() { assert_eq!(product::f(), limits::MAX); }",
    );
    desk.write("src/lib.rs", "pub mod limits; pub fn f() -> u8 { 2 }");
    desk.write("src/limits.rs", "pub const MAX: u8 = 1;");
    assert_eq!(desk.astgen("repair --apply").status, 1);
    assert_eq!(read(&desk, "src/limits.rs"), "pub const MAX: u8 = 1;");
}

#[test]
fn a_file_with_two_names_is_not_repaired_under_only_one() {
    let desk = package("mod one;\n#[test] fn t() { assert_eq!(product::triple(1), one::N); }");
    desk.write("tests/one/mod.rs", "pub const N: i32 = 6;");
    desk.write(
        "tests/more/main.rs",
        "mod two;\n#[test] fn t() { assert_eq!(product::triple(2), two::N); }",
    );
    std::os::unix::fs::symlink("../one/mod.rs", desk.path("tests/more/two.rs")).unwrap();
    desk.astgen("repair --apply").fails(2, "are one file");
    assert_eq!(read(&desk, "tests/one/mod.rs"), "pub const N: i32 = 6;");
}

#[test]
fn unit_tests_of_a_workspace_are_repaired_and_the_product_is_not() {
    let desk = Desk::new();
    let library = "#![no_std]\n#![deny(warnings)]\npub const N: u8 = 2;\npub fn f() -> u8 { assert_eq!(N, 2); N }\n\
                   #[cfg(test)] mod tests;\n#[test] fn top() { assert_eq!(f(), «1|2»); }\n#[test] fn constant() { assert_eq!(f() + 1, N); }\n";
    let tests = "#[test] fn inner() { assert!(::f() == «3|2»); }\n";
    desk.write("Cargo.toml", "[workspace]\nmembers = ['old']");
    desk.write("old/Cargo.toml", "[package]\nname = 'old'");
    desk.write("old/src/lib.rs", &side(library, false));
    desk.write("old/src/tests.rs", &side(tests, false));
    assert_eq!(desk.astgen("repair --apply inner --manifest-path old/Cargo.toml").status, 0);
    assert_eq!(
        [read(&desk, "old/src/lib.rs"), read(&desk, "old/src/tests.rs")],
        [side(library, false), side(tests, true)]
    );
    assert_eq!(desk.astgen("repair --apply").status, 1);
    assert_eq!(read(&desk, "old/src/lib.rs"), side(library, true));
}

#[test]
fn the_package_is_found_from_a_folder_inside_it_or_by_its_folder() {
    let marked = "#[test] fn t() { assert_eq!(product::triple(1), «2|3»); }";
    for flags in ["", "--manifest-path .."] {
        let desk = package(&side(marked, false));
        let mut repair = desk.command(&format!("repair --apply {flags}"));
        let ran = Ran::of(repair.current_dir(desk.path("src")));
        assert_eq!(read(&desk, "tests/all.rs"), side(marked, true), "{}", ran.stderr);
    }
}

#[test]
fn what_stops_a_repair_is_named() {
    let mended = "#[test] fn mended() { assert_eq!(product::triple(1), «2|3»); }";
    let desk = package(&format!(
        "#[test] fn hangs() {{ loop {{ std::thread::park() }} }} #[test] fn aborts() {{ std::process::abort() }} {}",
        side(mended, false)
    ));
    let ran = desk.astgen("repair --apply --timeout 2s --build-timeout 10m");
    ran.fails(1, "not repaired: hangs\n  it does not end within 2s");
    ran.fails(
        1,
        "not repaired: aborts\n  no assertion fails: the test program ends with signal: 6",
    );
    assert!(read(&desk, "tests/all.rs").ends_with(&side(mended, true)));

    desk.write("tests/all.rs", &side(mended, false));
    desk.astgen("repair absent").fails(2, "no test has `absent` in its name");
    let mut session = Session::run(Options::new(desk.path("Cargo.toml")), &|_| ()).unwrap();
    desk.write("tests/all.rs", "#[test] fn t() { 1 + true; }");
    assert!(matches!(session.apply(&[0]), Err(Error::Changed(_))));
    desk.astgen("repair").fails(2, "the tests do not build:\nerror[E0277]");
    Desk::new().astgen("repair").fails(2, "there is no Cargo.toml");
}

#[test]
fn on_a_terminal_only_what_is_accepted_is_written() {
    let tests = |values: [u8; 3]| {
        ["a", "b", "c"]
            .iter()
            .zip(values)
            .map(|(name, it)| {
                format!("#[test] fn {name}() {{ assert_eq!(product::triple(1), {it}); }}\n")
            })
            .join("")
    };
    let desk = package(&tests([0; 3]));
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the call fills in two descriptors, which nothing else then owns.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(
            libc::openpty(
                &mut ours,
                &mut theirs,
                std::ptr::null_mut(),
                std::ptr::null(),
                std::ptr::null()
            ),
            0
        );
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    };
    keyboard.write_all(b"r\nwhat\na\ns\n").unwrap();
    let mut command = desk.command("repair");
    let ran = Ran::of(command.stdin(terminal.try_clone().unwrap()).stdout(terminal));
    ran.fails(1, "1 repaired, 1 rejected as regressions, 1 skipped");
    assert_eq!(read(&desk, "tests/all.rs"), tests([0, 3, 0]));
}
