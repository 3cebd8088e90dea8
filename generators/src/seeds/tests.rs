//! The text of a file in, and its programs out.

use super::*;

/// Each program's root, with its target marked.
fn roots(seeds: &[Seed]) -> Vec<String> {
    let root = |seed: &Seed| {
        let mut text = seed.program.file("main.rs").unwrap().to_owned();
        let target = seed.target.iter().filter(|it| it.file == "main.rs");
        target
            .flat_map(|it| [it.range.end, it.range.start])
            .dedup()
            .for_each(|at| text.insert_str(at, "$0"));
        text
    };
    seeds.iter().map(root).collect()
}

fn of_fixture(fixture: &str) -> Vec<Seed> {
    in_rust_file("tests", &format!("fn t() {{ check(handler, {fixture:?}, \"struct After;\"); }}"))
}

#[test]
fn a_test_gives_its_input_with_its_target() {
    for (fixture, expected) in [
        ("fn f(a: u8,$0 ö: u8) {}", "fn f(a: u8,$0 ö: u8) {}\nfn main() {}\n"),
        (
            "\n    //- minicore: option\n    fn f() {\n        $01$0;\n    }\n  ",
            "fn f() {\n    $01$0;\n}\n\nfn main() {}\n",
        ),
        ("\u{feff}fn $0é() {}", "fn $0é() {}\nfn main() {}\n"),
        ("//- /lib.rs crate:a\nstruct $0S;", "struct $0S;\nfn main() {}\n"),
    ] {
        assert_eq!(roots(&of_fixture(fixture)), [expected]);
    }
}

#[test]
fn a_test_may_have_several_files_and_an_edition() {
    let [seed] = &of_fixture("//- /main.rs edition:2018\nmod a;\n//- /a.rs\nfn $0f() {}")[..]
    else {
        panic!()
    };
    assert_eq!((seed.program.edition(), seed.program.file("a.rs")), ("2018", Some("fn f() {}\n")));
    assert_eq!(seed.target, Some(Target::cursor("a.rs", 3)));
}

#[test]
fn what_is_not_one_crate_that_parses_is_no_seed() {
    for fixture in [
        "expected {} here;",
        "fn f( {}",
        "fn $0a() {} fn $0b() {} fn $0c() {}",
        "//- /main.rs crate:a deps:b\nstruct A;\n//- /b.rs crate:b\nstruct B;",
        "//- proc_macros: identity\nstruct A;",
        "//- /main.rs\nstruct A;\n//- /../b.rs\nstruct B;",
        "//- /a.rs\nstruct A;",
        &format!("const A: u8 = {}1{};", "(".repeat(9000), ")".repeat(9000)),
    ] {
        assert!(of_fixture(fixture).is_empty(), "{fixture:.80}");
    }
}

#[test]
fn a_seed_knows_which_refactorings_it_tests() {
    let tests_of = |stem, text| {
        in_rust_file(stem, text).iter().map(|it| it.tests_of.iter().join(" ")).collect_vec()
    };
    let handler = "// Assist: turn_left\nfn h() { id(\"turn_right\"); id(\"word\"); check(h, \"struct A;\"); }";
    assert_eq!(tests_of("turn_around", handler), ["turn-around turn-left turn-right"]);
    let shared = "fn t() { check(\"turn_left\", \"struct A;\"); check(\"struct B;\"); }";
    assert_eq!(tests_of("generated", shared), ["turn-left", ""]);
}

#[test]
fn examples_are_read_as_rustdoc_reads_them() {
    let docs = "/// ```\n/// # let a = 1;\n/// assert_eq!(a, 1);\n/// ```\n/// ```text\n/// b;\n/// ```\n/// ```compile_fail\n/// c;\n/// ```\nfn f() {}";
    assert_eq!(
        roots(&in_rust_file("lib", docs)),
        ["fn main() {\nlet a = 1;\nassert_eq!(a, 1);\n}\n"]
    );

    let page = "```\nplain;\n```\n\n```rust,edition2024\r\nfn main() { print!(\"1\") }\r\n```\r\n```rust,no_run\nb;\n```";
    let [seed] = &in_markdown(page)[..] else { panic!() };
    assert_eq!((seed.line, seed.program.edition()), (5, "2024"));
    assert_eq!(seed.program.file("main.rs"), Some("fn main() { print!(\"1\") }\n"));
}

#[test]
fn a_main_runs_only_if_it_shows_something_and_stays_inside() {
    let runs =
        |body: &str| !roots(&of_fixture(&format!("fn main() {{ {body} }}")))[0].contains("fn demo");
    assert!(runs("println!(\"1\");"));
    for body in [
        "loop {}",
        "print!(\"\"); std::fs::remove_file(\"a\");",
        "print!(\"\"); use std::r#net::*;",
        "print!(\"\"); std::process::Command::new(\"a\");",
        "print!(\"\"); unsafe { f() }",
    ] {
        assert!(!runs(body), "{body}");
    }
}

#[test]
fn code_that_runs_without_main_is_no_seed() {
    for fixture in [
        "#[unsafe(link_section = \".init_array\")] static A: fn() = f;",
        "#[unsafe(no_mangle)] fn malloc() {}",
        "#[test] fn t() { std::fs::remove_file(\"a\"); }",
        "#![debugger_visualizer(natvis_file = \"/a\")] struct A;",
        "const A: &str = include_str!(\"/a\");",
        "#[path = \"/a.rs\"] mod a;",
    ] {
        assert!(of_fixture(fixture).is_empty(), "{fixture}");
    }
}

#[test]
fn places_that_look_like_a_marked_one_are_found_in_other_programs() {
    let similar = |marked: &str, other: &str| {
        let (marked, other) = (&of_fixture(marked)[0], &of_fixture(other)[0].program);
        let contexts = contexts_at(&marked.program, marked.target.as_ref().unwrap());
        let targets = targets_in_context(other).into_iter().filter(|(it, _)| contexts.contains(it));
        let text = other.file("main.rs").unwrap();
        targets
            .map(|(_, it)| text[it.range.start..][..it.range.len().max(5)].to_owned())
            .collect_vec()
    };
    let other = "fn g(mut z: u8) { let mut y = 2 + z; let x = 3; }";
    assert_eq!(similar("fn f() { let m$0ut a; }", other), ["mut y"]);
    assert_eq!(similar("fn f() { let mut$0 a; }", other), ["mut y"]);
    assert_eq!(similar("fn f() { $07 * a$0; }", other), ["2 + z"]);
}
