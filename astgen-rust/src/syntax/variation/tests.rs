//! A marked program and the engine's result in, and marked programs out.

use astgen_core::{Request, Target};

use super::*;

fn program(text: &str) -> Program {
    Program::new("main.rs", text.replace("$0", ""), "2021")
}

/// Each variation's aim and name, with its files. The target is marked.
fn varied(marked: &str, after: &str) -> Vec<(String, String)> {
    let start = marked.find("$0").unwrap();
    let end = marked.replacen("$0", "", 1).find("$0").unwrap_or(start);
    let case = Case::new(program(marked), Request::new("any", Target::new("main.rs", start..end)));
    let after = program(after);
    let all = alternatives(
        "aim",
        [("edit", directed(&case, &after)), ("near", near(&case, Some(&after)))],
    );
    let shown = |index| {
        let (case, choices) = all.nth_with_choices(index).unwrap().unwrap();
        let Target { file, range, .. } = &case.request.target;
        let texts = case.program.files().map(|(path, text)| {
            let mut text = text.to_owned();
            for offset in [range.end, range.start].into_iter().dedup().filter(|_| path == file) {
                text.insert_str(offset, "$0");
            }
            text
        });
        let name = format!("{} {}", choices.get("aim").unwrap(), choices.get("variation").unwrap());
        (name, texts.collect::<String>())
    };
    (0..all.count().unwrap().indices()).map(shown).collect()
}

#[track_caller]
fn check(marked: &str, after: &str, name: &str, expected: &str) {
    let all = varied(marked, after);
    let texts = all.iter().filter(|it| it.0 == name).map(|it| &it.1).collect_vec();
    assert!(texts.iter().any(|it| it.contains(expected)), "{texts:#?}");
}

#[test]
fn what_the_engine_copied_gets_an_effect() {
    let (before, after) =
        ("fn main() { $0pair(one()); rest(); }", "fn main() { (one(), one()); rest(); }");
    check(before, after, "edit effect/call", "$0pair(trace(\"effect\", one()))");
    let directed = varied(before, after).into_iter().filter(|it| it.0.starts_with("edit"));
    assert!(directed.into_iter().all(|it| it.1.contains("; rest();")));
}

#[test]
fn a_name_that_the_engine_moved_is_shadowed_where_it_went() {
    let before = "fn main() { let a = 1; let $0b = a; show(b); }";
    check(
        before,
        "fn main() { let a = 1; show(a); }",
        "edit clash/shadowed",
        "let a = 77;\nshow(b);",
    );
}

#[test]
fn a_name_of_the_prelude_that_the_engine_wrote_is_taken() {
    let (before, after) =
        ("fn f(_: Vec<u8>) { let $0v = g(); }", "fn f(_: Vec<u8>) { let v: Vec<u8> = g(); }");
    check(
        before,
        after,
        "edit clash/prelude",
        "fn f(_: std::vec::Vec<u8>) { let $0v = g(); }\nstruct Vec {}",
    );
}

#[test]
fn a_type_that_the_engine_copied_mentions_a_parameter() {
    let (before, after) = ("fn $0f(_: u8) {}", "type F = fn(u8); fn f(_: u8) {}");
    check(
        before,
        after,
        "edit generic/mentioned",
        "fn $0f<X>(_: <u8 as Ignoring<X>>::Own, extra: X)",
    );
}

#[test]
fn the_target_goes_with_its_text() {
    let (before, after) =
        ("fn f() { g($01 + 2$0); } fn main() {}", "fn f() { g(3); } fn main() {}");
    check(before, after, "near precedence/shift", "g($0(1 + 2) << 1$0)");
    check(before, after, "near macro/expression", "g(same!($01 + 2$0))");
    check(before, after, "near wrapped/brackets", "g($0(1) + 2$0)");
    check(
        before,
        after,
        "near file/imported",
        "use super::*;\npub(crate) fn f() { g($01 + 2$0); }",
    );
}

#[test]
fn a_new_parameter_gets_an_argument_at_each_call() {
    let (before, after) = ("fn f() { $0g(); } fn main() { f(); }", "fn f() {} fn main() { f(); }");
    check(
        before,
        after,
        "near generic/constant",
        "fn f<const X: usize>(extra: [u8; X]) { (&extra, $0g()).1; } fn main() { f([0]); }",
    );
}

#[test]
fn every_place_of_a_program_can_be_varied_and_keeps_one_target() {
    let text = "/// Dóc.\n#[derive(Clone)] struct É<T>(T); use std::{fmt::{self}, *}; enum E { A { b: u8 } }\n\
        impl<T> É<T> { fn m(&self, x: &u8) -> u8 { 'a: for _ in 0..*x { if let E::A { b } = e() { m!(b, \"é\") } } 1 } }";
    for (offset, _) in text.char_indices().step_by(7) {
        let all = varied(&format!("{}$0{}", &text[..offset], &text[offset..]), "struct S;");
        assert!(!all.is_empty() && all.iter().all(|it| it.1.matches("$0").count() == 1));
    }
}
