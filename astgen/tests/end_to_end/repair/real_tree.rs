//! Only the user's real tree says whether a test is broken, and whether it is mended.

use std::fs;

use super::{cargo_test_passes, package, read, repairs, side};
use crate::{Desk, Ran, list, text};

const SIZE: &str =
    "pub fn size(path: &str) -> usize { std::fs::read(path).map_or(0, |it| it.len()) }";

/// A package with a file that its copy lacks.
fn with_history(tests: &str) -> Desk {
    let desk = package(&side(tests, false));
    desk.write("src/lib.rs", SIZE);
    desk.write(".git/words", "abc");
    desk
}

#[test]
fn a_test_that_reads_outside_the_workspace_is_left_alone() {
    let (desk, tests) = (Desk::new(), r#"#[test] fn a() { assert_eq!(c::size("../words"), 3); }"#);
    desk.write("words", "abc");
    desk.write("c/Cargo.toml", "[package]\nname = 'c'\nedition = '2021'");
    desk.write("c/src/lib.rs", SIZE);
    desk.write("c/tests/all.rs", tests);
    desk.astgen("repair --apply --manifest-path c/Cargo.toml").fails(0, "1 pass, 0 fail");
    assert_eq!(read(&desk, "c/tests/all.rs"), tests);
}

#[test]
fn no_edit_comes_from_a_value_that_only_the_copy_sees() {
    let tests = r#"
        use product::size;
        #[test] fn broken() { assert_eq!(size("absent"), «1|0»); }
        #[test] fn passing() { assert_eq!(size(".git/words"), 3); }
        #[test] fn later_assertion() { assert_eq!(size("absent"), 1); assert_eq!(size(".git/words"), 3); }
        #[test] fn only_really() { assert_eq!(size(".git/words"), 0); }
        #[test] fn other_branch() {
            assert_eq!(size("absent"), 1);
            if size(".git/words") == 0 { assert_eq!(size("absent"), 7); }
        }
        #[test] fn other_value() { assert_eq!(size(".git/words"), 2); }
        #[test] fn own_builds() { assert_eq!(env!("CARGO_TARGET_TMPDIR").to_owned(), "target/tmp"); }
        #[test] fn own_path() { assert_eq!(env!("CARGO_MANIFEST_DIR").len(), 1); }
    "#;
    let desk = with_history(tests);
    let ran = desk.astgen("repair --apply --weak --suspect --json");
    let report: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(read(&desk, "tests/all.rs"), side(tests, true));
    ran.fails(1, "left alone: passing\n  it passes in the real tree, and fails only in a copy");
    assert_eq!(text(&report["left_alone"][0]["name"]), "passing");
    let reasons = [
        ("later_assertion", "still fails in the real tree"),
        ("only_really", "it passes in the copy"),
        ("other_branch", "it sees other values in a copy"),
        ("other_value", "still fails in the real tree"),
        ("own_builds", "depends on the folder that it is built in"),
        ("own_path", "still fails in the real tree"),
    ];
    assert_eq!(list(&report["declined"]).len(), reasons.len(), "{}", ran.stderr);
    for (declined, (name, reason)) in list(&report["declined"]).iter().zip(reasons) {
        assert!(
            declined["name"] == name && text(&declined["reason"]).contains(reason),
            "{declined}"
        );
    }
}

#[test]
fn a_flaky_test_is_not_rewritten() {
    // Each fails on one run only: `early` on its first, and `late` on its second.
    let tests = r#"
        fn count(name: &str) -> usize {
            let count = product::size(name);
            std::fs::write(name, "x".repeat(count + 1)).unwrap();
            count
        }
        #[test] fn early() { assert_eq!(count("early").min(1), 1); }
        #[test] fn late() { assert_ne!(count("late"), 1); }
        #[test] fn broken() { assert_eq!(product::size("absent"), «1|0»); }
    "#;
    let ran = repairs(&with_history(tests), tests);
    ran.fails(1, "not repaired: early\n  it passes when it is run again");
    ran.fails(1, "1 pass, 2 fail, 1 repaired");
}

#[test]
fn a_repair_that_fails_another_test_once_written_is_taken_back() {
    let tests = "#[test] fn broken() { assert_eq!(product::size(\"absent\"), 100); }";
    let desk = with_history(tests);
    let tidy = format!(
        "#[test] fn tidy() {{ assert_eq!(product::size(\"tests/all.rs\"), {}); }}",
        tests.len()
    );
    desk.write("tests/tidy.rs", &tidy);
    repairs(&desk, tests).fails(1, "the repairs were taken back, since with them `tidy` fails");
}

#[test]
fn the_build_folder_is_used_if_it_is_there_and_the_lock_file_is_put_back() {
    let tests = r#"
        #[test] fn in_target() { assert!(std::env::current_exe().unwrap().starts_with(env!("CARGO_MANIFEST_DIR"))); }
        #[test] fn broken() { assert_eq!(product::size("absent"), «1|0»); }
    "#;
    let desk = with_history(tests);
    assert!(!cargo_test_passes(&desk));
    let outdated = read(&desk, "Cargo.lock").replace("0.0.0", "0.0.1");
    fs::write(desk.path("Cargo.lock"), &outdated).unwrap();
    repairs(&desk, tests).fails(0, "1 pass, 1 fail, 1 repaired");
    assert!(desk.path("target/debug").is_dir());
    assert_eq!(read(&desk, "Cargo.lock"), outdated);
    assert!(cargo_test_passes(&desk));
}

#[test]
fn a_test_that_looks_in_the_build_folder_passes_on_a_fresh_checkout() {
    let tests = r#"
        #[test] fn tool() {
            let builds = std::env::var("CARGO_TARGET_DIR").unwrap_or("target".into());
            assert_eq!(product::size(&format!("{builds}/debug/tool")).min(1), 1);
        }
        #[test] fn broken() { assert_eq!(product::size("absent"), «1|0»); }
    "#;
    let outside = Desk::new();
    for builds in [None, Some(outside.path("builds"))] {
        let desk = with_history(tests);
        desk.write("src/bin/tool.rs", "fn main() {}");
        let mut command = desk.command("repair --apply --weak --suspect");
        command.envs(builds.map(|it| ("CARGO_TARGET_DIR", it)));
        Ran::of(&mut command).fails(0, "1 pass, 1 fail, 1 repaired");
        assert_eq!(read(&desk, "tests/all.rs"), side(tests, true));
        assert!(!desk.path("target").exists());
    }
    assert!(outside.path("builds/debug/tool").exists());
}
