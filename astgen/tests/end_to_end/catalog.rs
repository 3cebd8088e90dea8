//! The catalog as a whole.

use astgen::{Gen, Language, Scope, rust::Rust};

use crate::{Desk, list, text};

#[test]
fn every_refactoring_compiles_and_applies() {
    let desk = Desk::new();
    let listed: serde_json::Value =
        serde_json::from_str(&desk.astgen("list --json").stdout).unwrap();
    let registry = astgen::registry();
    let generated = list(&listed["refactorings"]).iter().filter(|it| {
        let refactoring = registry.refactoring(text(&it["name"])).unwrap();
        !it["cases"].is_null()
            && refactoring.sweep().is_none()
            && refactoring.members().is_empty()
            && !refactoring.is_whole_program()
    });
    let names: Vec<_> = generated.map(|it| text(&it["name"])).collect();
    assert!(names.len() >= 40);

    desk.astgen(&format!(
        "run {} --scope small --oracles crash --engine rust-analyzer",
        names.join(" ")
    ));
    let summary = desk.json("astgen.out/summary.json");
    for row in list(&summary["refactorings"]) {
        let count = |key: &str| row["counts"][key].as_u64().unwrap();
        let due = count("generated") - row["meant_to_refuse"].as_u64().unwrap();
        assert!(
            2 * count("applied") >= due && 20 * count("invalid") <= count("generated"),
            "{row}"
        );
        assert!(row["coverage"] != "partial", "{row}");
    }
}

#[test]
fn a_sweep_tries_what_is_offered_under_its_own_contract() {
    let desk = Desk::new();
    desk.astgen("run sweep --where programs-of=invert-if --limit 1");
    let summary = desk.json("astgen.out/summary.json");
    assert!(summary["counts"]["applied"].as_u64() > Some(100));
    let findings = list(&summary["findings"]);
    assert!(
        findings.iter().any(|it| it["refactoring"] == "unwrap-branch" && it["class"] == "advisory")
    );
    assert!(findings.iter().all(|it| it["flaky"] == false && it["refactoring"] != "sweep"));
}

#[test]
fn a_lost_comment_is_a_structural_failure() {
    let fixture = |comment: &str| {
        format!(
            "// refactoring: merge-nested-if\nfn main() {{ $0if true {{ {comment} if false {{}} }} }}"
        )
    };
    let lines = Desk::new().check("--minicore", [fixture(""), fixture("/* why */")]);
    assert_eq!([&lines[0]["verdict"], &lines[1]["verdict"]], ["ok", "structure-wrong"]);
}

#[test]
#[rustfmt::skip]
fn a_remark_is_lost_even_if_its_like_is_left_elsewhere() {
    let fixture = |refactoring, body| format!("// refactoring: {refactoring}\nfn f() {{}} fn main() {{ {body} }}");
    let lines = Desk::new().check("", [
        fixture("convert-for-loop-with-for-each", "#[allow(unused)] $0for _ in 0..2 { #[allow(unused)] f(); }"),
        fixture("merge-nested-if", "$0if true { /* why */ if false { /* why */ f(); } }"),
        // Equal arms become one, and so do their remarks.
        fixture("merge-match-arms", "match 1 { $00 => { /* why */ #[allow(unused)] f(); } 1 => { /* why */ #[allow(unused)] f(); } _ => {} }"),
        fixture("merge-imports", "#[allow(unused)] use $0std::cmp::min; #[allow(unused)] use std::cmp::max;"),
    ]);
    let verdicts: Vec<_> = lines.iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["structure-wrong", "structure-wrong", "ok", "ok"]);
}

#[test]
fn an_inverse_is_held_to_its_own_structure() {
    // The way back swaps the values, which this program cannot see.
    let fixture = "// refactoring: convert-tuple-struct-to-named-struct\n\
                   struct $0S(u8, u8); fn main() { let _ = S { 1: 2, 0: 1 }; }";
    let lines = Desk::new().check("--minicore", [fixture.to_owned()]);
    assert_eq!([&lines[0]["verdict"], &lines[0]["class"]], ["structure-wrong", "defect"]);
}

#[test]
fn findings_are_few_small_and_replay() {
    let desk = Desk::new();
    desk.astgen("run inline-call inline-into-callers rename-local rename-function --scope small");
    let summary = desk.json("astgen.out/summary.json");
    let findings = list(&summary["findings"]);
    let with = |choice: &str| {
        let has = |cause: &serde_json::Value| list(&cause["choices"]).iter().any(|it| it == choice);
        findings
            .iter()
            .filter(|it| it["verdict"] != "empty-edit" && list(&it["causes"]).iter().any(has))
            .collect::<Vec<_>>()
    };
    // One missing pair of brackets, under two verdicts and several codes, in two refactorings.
    let [brackets] = with("position=left-operand")[..] else { panic!("{findings:#?}") };
    assert_eq!(
        (with("position=cast"), &brackets["verdict"]),
        (vec![brackets], &"behaviour-changed".into())
    );
    // The same code, for another cause.
    assert_ne!(with("body=final-return"), with("position=borrowed"));

    for finding in findings.iter().filter(|it| it["class"] == "defect") {
        let reproducer = std::fs::read_to_string(
            desk.path(&format!("astgen.out/{}", text(&finding["reproducer"]))),
        )
        .unwrap();
        assert!(
            reproducer.lines().filter(|line| !line.starts_with("//")).count() <= 14,
            "{reproducer}"
        );
    }
    let reproducers =
        findings.iter().map(|finding| format!("astgen.out/{}", text(&finding["reproducer"])));
    let replayed =
        desk.astgen(&format!("check --json {}", reproducers.collect::<Vec<_>>().join(" "))).lines();
    assert!(replayed.iter().map(|it| &it["verdict"]).eq(findings.iter().map(|it| &it["verdict"])));
}

#[test]
fn the_page_on_adding_a_refactoring_shows_the_real_file() {
    let page = include_str!("../../../docs/adding-a-refactoring.md");
    let file = include_str!("../../../generators/src/refactorings/pull_assignment_up.rs");
    assert!(page.contains(file));
}

#[test]
fn every_pair_of_choices_can_be_built() {
    for refactoring in astgen::registry()
        .refactorings()
        .filter(|it| it.sweep().is_none() && !it.is_whole_program())
    {
        let Some(cases) = refactoring.cases() else { continue };
        for index in Scope::Medium.indices(&cases, 0).unwrap() {
            let built = astgen::catch_crash(|| cases.nth(index).unwrap().is_some());
            assert_eq!(
                built,
                Ok(true),
                "{} {}",
                refactoring.name(),
                cases.choices(index).unwrap().id()
            );
            Rust.release();
        }
    }
}

#[test]
fn what_an_assist_does_on_purpose_is_advisory() {
    let fixtures = [
        ("flip-comma", "fn main() { let _ = (1$0, 1); }"),
        ("generate-derive", "#[derive(Clone)] struct $0S; fn main() {}"),
        ("convert-to-guarded-return", "fn main() { $0let a = Some(1); a.unwrap(); }"),
        ("invert-if", "fn main() { $0if f64::NAN < 1.0 { print!(\"a\") } else { print!(\"b\") } }"),
        (
            "destructure-struct-binding",
            "struct S { a: u8 } fn main() { let $0s = S { a: 1 }; drop(s); }",
        ),
    ];
    for line in Desk::new()
        .check("", fixtures.map(|(name, text)| format!("// refactoring: {name}\n{text}")))
    {
        assert_eq!(line["class"], "advisory", "{line}");
    }
}
