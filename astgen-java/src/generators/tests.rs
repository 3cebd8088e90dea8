use std::collections::BTreeSet;

use astgen_core::{Case, Expectation, Gen};

use super::{REFACTORINGS, cases, programs};

/// The simplest cases and those with one departure, each with its index and id.
fn small_scope(refactoring: &str) -> Vec<(u128, String, Case)> {
    let cases = cases(refactoring).unwrap();
    let indices = cases.tier(0).chain(cases.tier(1));
    let built = indices.filter_map(|index| Some((index, cases.nth_with_choices(index).unwrap()?)));
    built.map(|(index, (case, choices))| (index, choices.id(), case)).collect()
}

/// The text of the target, and the text from its start.
fn target(case: &Case) -> (&str, &str) {
    let target = &case.request.target;
    let text = case.program.file(&target.file).unwrap();
    (&text[target.range.clone()], &text[target.range.start..])
}

#[test]
fn each_choice_has_an_id_and_a_case_of_its_own() {
    for (refactoring, _) in REFACTORINGS {
        let (all, small) = (cases(refactoring).unwrap(), small_scope(refactoring));
        assert!(small.len() >= 50, "{refactoring} has only {}", small.len());
        let mut seen = std::collections::HashMap::new();
        for (index, id, case) in &small {
            assert_eq!(all.find(id), Some(*index), "{refactoring} {id}");
            assert!(!id.contains(' '), "{refactoring} {id}");
            let files: Vec<_> = case.program.files().collect();
            if let Some(twin) = seen.insert((files, &case.request), id) {
                panic!("{refactoring}: `{id}` is the same case as `{twin}`");
            }
        }
    }
}

#[test]
fn targets_lie_on_names_or_on_whole_nodes() {
    for (refactoring, _) in REFACTORINGS {
        for (_, id, case) in small_scope(refactoring) {
            let (selected, onward) = target(&case);
            if refactoring.starts_with("extract") {
                let count = |brackets: [char; 2]| selected.matches(brackets).count();
                assert!(!selected.is_empty() && selected == selected.trim(), "{refactoring} {id}");
                assert_eq!(count(['(', '{']), count([')', '}']), "{refactoring} {id}");
                assert!(!id.contains("=statements") || selected.ends_with([';', '}']), "{id}");
            } else {
                let name = onward.split(|next: char| !next.is_alphanumeric()).next().unwrap();
                let expected: &[&str] = match refactoring {
                    "rename-type" | "member-to-top" => &["B", "X"],
                    "rename-local" | "inline-variable" => &["v"],
                    "inline-method" => &["n"],
                    _ if refactoring.ends_with("field") => &["f", "ONE"],
                    _ => &["m", "k", "G", "value", "run"],
                };
                assert!(
                    selected.is_empty() && expected.contains(&name),
                    "{refactoring} {id}: {name}"
                );
            }
        }
    }
}

#[test]
fn pairs_can_be_built_and_found() {
    for (refactoring, _) in REFACTORINGS {
        let all = cases(refactoring).unwrap();
        let pairs = all
            .tier(2)
            .step_by(23)
            .filter_map(|index| Some((index, all.nth_with_choices(index).unwrap()?)));
        let found = pairs
            .inspect(|(index, (_, choices))| assert_eq!(all.find(&choices.id()), Some(*index)));
        assert!(found.count() > 20, "{refactoring}");
    }
}

#[test]
fn a_case_is_a_whole_program_and_a_request() {
    let all = cases("rename-field").unwrap();
    let case = |id| all.nth(all.find(id).unwrap()).unwrap().unwrap();
    let simplest = case("program=single");
    let expected = "package p;

class A {
    int f = 1;

    void m() {
        System.out.println(f);
    }
}

public class Main {
    public static void main(String[] args) {
        new A().m();
    }
}
";
    assert_eq!(simplest.program.files().collect::<Vec<_>>(), [("Main.java", expected)]);
    assert!(target(&simplest).1.starts_with("f = 1;"));
    assert_eq!(simplest.request.new_name.as_deref(), Some("g"));
    assert_eq!(simplest.expectation, Expectation::Apply);
    assert!(matches!(case("program=single,clash=sibling").expectation, Expectation::Refuse(_)));

    let apart = case("program=double,containment=other-package");
    let paths: BTreeSet<_> = apart.program.files().map(|(path, _)| path).collect();
    assert_eq!(paths, BTreeSet::from(["A.java", "Main.java", "q/B.java"]));
    assert_eq!(apart.request.target.file, "A.java");
    assert!(apart.program.file("q/B.java").unwrap().contains("import p.A;"));
}

#[test]
fn choices_that_contradict_each_other_make_no_case() {
    let all = cases("encapsulate-field").unwrap();
    let exists = |id| all.find(id).is_some_and(|index| all.nth(index).unwrap().is_some());
    assert!(exists("program=single,declaration=static,reference=write"));
    assert!(!exists("program=single,declaration=final,reference=write"));
}

#[test]
fn only_specific_refactorings_have_cases() {
    assert!(cases("rename").is_none());
}

#[test]
fn the_original_generators_give_programs() {
    for (name, programs) in programs() {
        let simplest = programs.nth(0).unwrap().unwrap();
        assert_eq!(
            simplest.file("Main.java").unwrap().contains("class B"),
            name.starts_with("double")
        );
    }
}
