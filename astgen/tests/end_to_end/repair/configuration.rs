//! Tests get from cargo what they get under a plain `cargo test`.

use std::{fs, os::unix::fs::PermissionsExt};

use super::{cargo_test_passes, package, read, repairs, side};
use crate::{Desk, Ran};

#[test]
fn a_test_that_passes_by_cargos_configuration_stays_and_a_broken_one_is_mended() {
    let desk = Desk::new();
    desk.write(".cargo/config.toml", "[env]\nREGION = 'eu'\n[term]\nquiet = true");
    desk.write(
        "c/.cargo/config.toml",
        "[build]\nrustflags = '--cfg flagged'\n[target.'cfg(unix)']\nrunner = 'env RUNNER=yes'\n\
         [env]\nRUST_TEST_THREADS = '1'",
    );
    desk.write(
        "c/Cargo.toml",
        "[package]\nname = 'c'\nversion = '0.1.0'\nedition = '2021'\n[features]\nextra = []\n\
         [profile.test]\ndebug-assertions = false\n\
         [[test]]\nname = 'extra'\nrequired-features = ['extra']",
    );
    desk.write("c/build.rs", r#"fn main() { println!("cargo:rustc-env=BUILT=here"); }"#);
    desk.write("c/src/bin/my-tool.rs", "fn main() {}");
    desk.write("c/tests/extra.rs", "#[test] fn t() { panic!() }");
    desk.write(
        "c/src/lib.rs",
        "pub fn var(name: &str) -> String { std::env::var(name).unwrap_or_default() }\n\
         pub fn flags() -> [bool; 2] { [cfg!(flagged), cfg!(debug_assertions)] }",
    );
    let tests = r#"
        #[test] fn region() { assert_eq!(c::var("REGION"), "eu"); }
        #[test] fn version() { assert_eq!(c::var("CARGO_PKG_VERSION"), "0.1.0"); }
        #[test] fn runner() { assert_eq!(c::var("RUNNER"), "yes"); }
        #[test] fn build_script() { assert_eq!(c::var("BUILT"), "here"); assert!(!c::var("OUT_DIR").is_empty()); }
        #[test] fn flags() { assert_eq!(c::flags(), [true, false]); }
        #[test] fn tool() { assert!(std::path::Path::new(env!("CARGO_BIN_EXE_my-tool")).exists()); }
        #[test] fn broken() { assert_eq!(c::var("REGION") + &c::var("RUNNER"), «"us"|"euyes"»); }
    "#;
    desk.write("c/tests/all.rs", &side(tests, false));
    let ran = desk.astgen("repair --apply --weak --manifest-path c/Cargo.toml");
    ran.fails(0, "6 pass, 1 fail, 1 repaired");
    assert_eq!(read(&desk, "c/tests/all.rs"), side(tests, true));
}

#[test]
fn rustflags_for_a_target_are_kept_and_denied_lints_do_not_stop_the_recording() {
    let tests = "#[cfg(flagged)] #[test] fn t() { assert_eq!(product::triple(1), «2|3»); }";
    let desk = package(&side(tests, false));
    let config = "[target.'cfg(unix)']\nrustflags = ['--cfg=flagged', '-Funused']";
    desk.write(".cargo/config.toml", config);
    desk.write("src/lib.rs", "pub fn triple(n: i32) -> i32 { 3 * n }");
    repairs(&desk, tests).fails(0, "1 repaired");
}

#[test]
fn a_repair_that_trips_a_denied_lint_is_not_made() {
    // Without its assertion, which is nondeterministic, the variable would be unused.
    let tests =
        "#![deny(warnings)]\n#[test] fn t() {\nlet id = std::process::id();\nassert_eq!(id, 0);\n}";
    let desk = package(tests);
    repairs(&desk, tests).fails(1, "0 repaired");
}

#[test]
fn packages_get_the_features_that_cargo_test_gives_them() {
    let desk = Desk::new();
    let manifest = |name: &str, more: &str| {
        format!("[package]\nname = '{name}'\nedition = '2021'\n[features]\nbig = []\n{more}")
    };
    let size = "pub fn size() -> u8 { if cfg!(feature = \"big\") { 9 } else { 1 } }\n";
    // A plain `cargo test` leaves out `c`, which would make the top big, and takes `b`, which makes `a` big.
    let top = format!("{size}#[test] fn t() {{ assert_eq!(size(), 1); }}");
    let a = format!("{size}#[test] fn t() {{ assert_eq!(size(), 9); }}");
    let broken = "fn n() -> u8 { 2 }\n#[test] fn t() { assert_eq!(n(), «1|2»); }";
    let workspace = "[workspace]\nmembers = ['a', 'b', 'c']\ndefault-members = ['.', 'a', 'b']";
    desk.write("Cargo.toml", &manifest("top", workspace));
    desk.write("a/Cargo.toml", &manifest("a", ""));
    desk.write(
        "b/Cargo.toml",
        &manifest("b", "[dependencies]\na = { path = '../a', features = ['big'] }"),
    );
    desk.write(
        "c/Cargo.toml",
        &manifest("c", "[dependencies]\ntop = { path = '..', features = ['big'] }"),
    );
    let files = [("src", &*top), ("a/src", &a), ("b/src", broken), ("c/src", broken)];
    let files = files.map(|(folder, text)| (format!("{folder}/lib.rs"), text));
    files.iter().for_each(|(path, text)| desk.write(path, &side(text, false)));
    desk.astgen("repair --apply").fails(0, "2 pass, 2 fail, 2 repaired");
    files.iter().for_each(|(path, text)| assert_eq!(read(&desk, path), side(text, true)));
    assert!(cargo_test_passes(&desk));
}

#[test]
fn the_users_own_wrapper_of_rustc_still_runs() {
    let tests = "#[cfg(wrapped)] #[test] fn t() { assert_eq!(product::triple(1), «2|3»); }";
    let desk = package(&side(tests, false));
    desk.write("wrap", "#!/bin/sh\nexec \"$@\" --cfg wrapped");
    fs::set_permissions(desk.path("wrap"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = desk.command("repair --apply");
    Ran::of(command.env("RUSTC_WORKSPACE_WRAPPER", desk.path("wrap"))).fails(0, "1 repaired");
    assert_eq!(read(&desk, "tests/all.rs"), side(tests, true));
}

#[test]
fn a_test_that_passes_by_the_working_folders_configuration_stays() {
    let desk = package(r#"#[test] fn t() { assert_eq!(product::region(), "eu"); }"#);
    desk.write(
        "src/lib.rs",
        r#"pub fn region() -> String { std::env::var("REGION").unwrap_or_default() }"#,
    );
    desk.write("top/.cargo/config.toml", "[env]\nREGION = 'eu'");
    let before = read(&desk, "tests/all.rs");
    let mut repair = desk.command("repair --apply --manifest-path ../Cargo.toml");
    Ran::of(repair.current_dir(desk.path("top")))
        .fails(0, "the working folder's cargo configuration");
    assert_eq!(read(&desk, "tests/all.rs"), before);
}

#[test]
fn a_test_that_passes_with_the_default_features_stays() {
    let tests = r#"
        #[test] fn both() { assert_eq!(product::size(), 1); }
        #[test] #[cfg(feature = "big")] fn big() { assert_eq!(product::size(), «3|2»); }
    "#;
    let desk = package(&side(tests, false));
    desk.write("Cargo.toml", "[package]\nname = 'product'\nedition = '2024'\n[features]\nbig = []");
    desk.write("src/lib.rs", r#"pub fn size() -> u8 { 1 + u8::from(cfg!(feature = "big")) }"#);
    desk.astgen("repair --apply --features big").fails(1, "it passes with the default features");
    assert_eq!(read(&desk, "tests/all.rs"), side(tests, true));
}

#[test]
fn what_a_test_shares_that_was_not_run_is_only_weakly_repaired() {
    let tests = r#"
        mod common;
        const DIRECT: u8 = 1; const THROUGH_HELPER: u8 = 1; const OWN: u8 = «1|2»;
        #[test] fn e() { assert_eq!(product::two(), common::TIMED); }
        fn helper() -> u8 { THROUGH_HELPER }
        #[test] fn a() { assert_eq!(product::two(), DIRECT); }
        #[test] fn b() { assert_eq!(product::two(), THROUGH_HELPER); }
        #[test] fn c() { assert_eq!(product::two(), common::SHARED); }
        #[test] fn d() { assert_eq!(product::two(), OWN); }
        #[test] #[ignore] fn slow() { assert_eq!(1, DIRECT); }
        #[cfg(feature = "extra")] mod gated { #[test] fn t() { assert_eq!(1, super::helper()); } }
    "#;
    let (desk, common) =
        (package(&side(tests, false)), "pub const SHARED: u8 = 1; pub const TIMED: u8 = 1;");
    desk.write(
        "Cargo.toml",
        "[package]\nname = 'product'\nedition = '2024'\n[features]\nextra = []\n\
         [[test]]\nname = 'extra'\nrequired-features = ['extra']",
    );
    desk.write("src/lib.rs", "pub fn two() -> u8 { 2 }");
    desk.write("tests/common/mod.rs", common);
    desk.write(
        "tests/extra.rs",
        "mod common; #[test] fn other() { assert_eq!(1, common::SHARED); }",
    );
    desk.write(
        "benches/b.rs",
        "#[path = \"../tests/common/mod.rs\"] mod common; #[test] fn timed() { assert_eq!(1, common::TIMED); }",
    );
    let ran = desk.astgen("repair --apply");
    for user in ["slow", "gated::t", "other", "timed"] {
        ran.fails(1, &format!("`{user}` uses it too, and was not run"));
    }
    assert_eq!(read(&desk, "tests/all.rs"), side(tests, true));
    assert_eq!(read(&desk, "tests/common/mod.rs"), common);
}

#[test]
fn a_test_that_another_ones_repair_mends_is_not_left_failing() {
    let tests = r#"
        #[test] fn a() { assert_eq!(product::two(), «1|2»); assert_eq!(product::next(), 0); }
        #[test] fn b() { assert_eq!(product::next(), 1); }
    "#;
    let desk = package(&side(tests, false));
    desk.write(".cargo/config.toml", "[env]\nRUST_TEST_THREADS = '1'");
    desk.write(
        "src/lib.rs",
        "use std::sync::atomic::*; static N: AtomicU8 = AtomicU8::new(0);\n\
         pub fn next() -> u8 { N.fetch_add(1, Ordering::SeqCst) } pub fn two() -> u8 { 2 }",
    );
    assert_eq!(repairs(&desk, tests).status, 0);
    assert!(cargo_test_passes(&desk));
}

#[test]
fn a_test_has_the_users_temporary_folder() {
    let tests = r#"
        #[test] fn kept() { assert_eq!(product::size("words"), 3); }
        #[test] fn broken() { assert_eq!(product::size("words"), «4|3»); }
    "#;
    let (desk, temporary) = (package(&side(tests, false)), Desk::new());
    desk.write("src/lib.rs", "pub fn size(name: &str) -> usize { std::fs::read(std::env::temp_dir().join(name)).map_or(0, |it| it.len()) }");
    temporary.write("words", "abc");
    Ran::of(desk.command("repair --apply").env("TMPDIR", temporary.path("")))
        .fails(0, "1 repaired");
    assert_eq!(read(&desk, "tests/all.rs"), side(tests, true));
}

#[test]
fn a_member_that_passes_alone_is_not_mended_for_anothers_features() {
    let (desk, test) = (Desk::new(), "#[test] fn t() { assert_eq!(b::size(), 1); }");
    desk.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['a', 'b', 'c']\ndefault-members = ['a']",
    );
    for (name, more) in [
        ("a", ""),
        ("b", "[features]\nbig = []"),
        ("c", "[dependencies]\nb = { path = '../b', features = ['big'] }"),
    ] {
        desk.write(
            &format!("{name}/Cargo.toml"),
            &format!("[package]\nname = '{name}'\nedition = '2021'\n{more}"),
        );
        desk.write(&format!("{name}/src/lib.rs"), "");
    }
    desk.write("b/src/lib.rs", r#"pub fn size() -> u8 { 1 + u8::from(cfg!(feature = "big")) }"#);
    desk.write("b/tests/all.rs", test);
    desk.astgen("repair --apply").fails(0, "its package is tested alone");
    assert_eq!(read(&desk, "b/tests/all.rs"), test);
}

#[test]
fn a_manifest_may_change_while_the_tests_run() {
    let desk = package(
        r#"#[test] fn t() {
        std::fs::write("Cargo.toml", "[package]\nname = 'product'\nedition = '2024'\nversion = '0.2.0'").unwrap();
        assert_eq!(product::two(), 1);
    }"#,
    );
    desk.write("src/lib.rs", "pub fn two() -> u8 { 2 }");
    desk.astgen("repair --diff").fails(1, "0 pass, 1 fail");
}
