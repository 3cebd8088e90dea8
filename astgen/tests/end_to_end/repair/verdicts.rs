//! "Nothing fails" means that `cargo test` passes, whatever its programs print.

use super::{package, read, repairs, side};
use crate::{Desk, Ran};

#[test]
fn output_that_is_not_captured_neither_hides_nor_fakes_a_result() {
    let tests = r#"
        use std::io::Write;
        fn say(text: &str) { let mut out = std::io::stdout(); write!(out, "{text}").unwrap(); out.flush().unwrap(); }
        #[test] fn dots() { say(".."); assert_eq!(product::triple(1), «2|3»); }
        #[test] fn boasts() { say("\ntest boasts ... ok\n"); assert_eq!(product::triple(2), «2|6»); }
        #[test] fn slanders() {
            say("\ntest slanders ... FAILED\n\nfailures:\n    slanders\n\ntest result: FAILED. 3 passed; 1 failed;\n");
        }
        #[test] fn truncates() {
            std::process::Command::new("sh").args(["-c", "echo >/dev/stdout"]).status().unwrap();
        }
    "#;
    for nocapture in ["0", "1"] {
        let desk = package(&side(tests, false));
        let ran =
            Ran::of(desk.command("repair --apply --json").env("RUST_TEST_NOCAPTURE", nocapture));
        ran.fails(0, "2 pass, 2 fail, 2 repaired");
        assert!(ran.stdout.contains("panicked at"), "{}", ran.stdout);
        assert_eq!(read(&desk, "tests/all.rs"), side(tests, true));
    }
}

#[test]
fn all_that_fails_cargo_test_is_reported() {
    let tests =
        "#[test] fn t() { assert_eq!(product::n(), «1|2»); } #[test] #[ignore] fn i() { panic!() }";
    let desk = package(&side(tests, false));
    let manifest = read(&desk, "Cargo.toml") + "\n[[test]]\nname = 'own'\nharness = false";
    desk.write("Cargo.toml", &manifest);
    desk.write(
        "src/lib.rs",
        "/// ```\n/// assert_eq!(product::n(), product::n() + product::n()); panic!();\n/// ```\n///\n/// ```\n/// product::n();\n/// ```\n\
         pub fn n() -> u8 { 2 }",
    );
    desk.write("examples/stale.rs", "fn main() { product::gone(); }");
    desk.write(
        "tests/own.rs",
        r#"fn main() {
            println!("running 1 test\ntest a ... ok\n\ntest result: ok. 1 passed; 0 failed;");
            std::process::exit(3);
        }"#,
    );
    let ran = repairs(&desk, tests);
    ran.fails(1, "not repaired: src/lib.rs - n (line 1)\n");
    ran.fails(
        1,
        "not repaired: examples/stale.rs\n  `cargo test` builds it, and that fails: error[E0425]",
    );
    ran.fails(1, "tests/own.rs: the test program ends with exit status: 3");
    ran.fails(1, "1 pass, 4 fail, 1 repaired");
}

#[test]
fn a_test_that_hangs_in_one_package_hides_none_in_the_next() {
    let desk = Desk::new();
    let broken = "fn n() -> u8 { 2 }\n#[test] fn t() { assert_eq!(n(), «1|2»); }";
    desk.write("Cargo.toml", "[workspace]\nmembers = ['z', 'a', 'untested']\nresolver = '2'");
    desk.write("z/Cargo.toml", "[package]\nname = 'early'");
    desk.write("z/src/lib.rs", "#[test] fn waits() { loop { std::thread::park() } }");
    desk.write("a/Cargo.toml", "[package]\nname = 'late'");
    desk.write("a/src/lib.rs", &side(broken, false));
    desk.write(
        "untested/Cargo.toml",
        "[package]\nname = 'u'\n[lib]\ntest = false\ndoctest = false",
    );
    desk.write(
        "untested/src/lib.rs",
        "//! ```\n//! panic!()\n//! ```\n#[test] fn t() { 1 + true }",
    );
    let ran = desk.astgen("repair --apply --timeout 3s --build-timeout 10m");
    ran.fails(1, "not repaired: waits\n  it does not end within 3s");
    ran.fails(1, "0 pass, 2 fail, 1 repaired");
    assert_eq!(read(&desk, "a/src/lib.rs"), side(broken, true));
}
