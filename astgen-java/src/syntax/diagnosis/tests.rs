use astgen_core::{
    CompileError, Diagnosis, Difference, DifferenceKind, OutputChange, Place, Probe, Symptom,
};

use super::diagnose;
use crate::{
    files::ROOT,
    syntax::{
        edit::edited,
        samples::{case, program},
    },
};

fn of_difference(request: &str, before: &str, after: &str) -> Diagnosis {
    let kind = DifferenceKind::Output { line: 1, change: OutputChange::OtherValues };
    let symptom = Symptom::Difference(Difference::new(None, kind));
    diagnose(&case(request, before), Some(&program(after)), &symptom)
}

/// `$0` marks the place of the error in `after`.
fn of_error(request: &str, before: &str, after: &str, key: &str) -> Diagnosis {
    let after = case(request, after);
    let mut place = Place::new(ROOT, 1);
    place.bytes = Some(after.request.target.range);
    let error =
        CompileError::new(Some(format!("compiler.err.{key}")), String::new(), String::new());
    diagnose(
        &case(request, before),
        Some(&after.program),
        &Symptom::Rejection(error.at(Some(place))),
    )
}

#[test]
fn an_error_has_words_and_a_site() {
    let before = "class A { short $0v() { return 1; } Object o = v(); int g = k(); }";
    let written = of_error(
        "inline-method",
        before,
        "class A { Object o = $01 + 1$0; int g = k(); }",
        "prob.found.req",
    );
    assert_eq!(written.fault, "writes a value of the wrong type");
    assert_eq!(written.circumstance, "when the code has a `byte`, `short` or `char`");
    assert_eq!((written.site.as_str(), written.is_in_written_code), ("an operation", true));
    let kept = of_error(
        "inline-method",
        before,
        "class A { Object o = 1; int g = $0k$0(); }",
        "cant.resolve.location",
    );
    assert_eq!((kept.site.as_str(), kept.is_in_written_code), ("a name in a method call", false));
}

#[test]
fn constructs_come_rarest_first() {
    for (request, text, expected) in [
        (
            "inline-method",
            "class Main { int $0m() { return 1; } public static void main(String[] args) {} }",
            &[][..],
        ),
        (
            "pull-up",
            "class A { void m(int x) {} } class B extends A { private void $0m() {} }",
            &["an overloaded method", "a private member"],
        ),
        (
            "rename g",
            "class A { static int $0f; void m(int g) {} }",
            &["a parameter with the new name", "a static member"],
        ),
    ] {
        assert_eq!(diagnose(&case(request, text), None, &Symptom::Other).constructs, expected);
    }
}

#[test]
fn a_probe_puts_back_the_brackets() {
    let after = "class A { int m() { return 1 + 2 * 3; } }";
    let diagnosis = of_difference(
        "inline-variable",
        "class A { int m() { int $0x = 1 + 2; return x * 3; } }",
        after,
    );
    let Some(Probe::Result(probe)) = &diagnosis.suspects[0].probe else { panic!("{diagnosis:?}") };
    assert_eq!(
        edited(&program(after), probe),
        Some(program("class A { int m() { return (1 + 2) * 3; } }"))
    );
}

#[test]
fn a_probe_renames_a_variable_that_may_capture() {
    let before =
        "class A { int f; int $0m() { return f; } int n(int f) { return m() + f + this.f; } }";
    let diagnosis = of_difference("inline-method", before, "class A {}");
    let Some(Probe::Input(probe)) = &diagnosis.suspects[0].probe else { panic!("{diagnosis:?}") };
    let expected =
        "class A { int f; int m() { return f; } int n(int f1) { return m() + f1 + this.f; } }";
    assert_eq!(edited(&case("inline-method", before).program, probe), Some(program(expected)));
}

#[test]
fn copies_of_an_effect_are_counted() {
    let before = "class A { int $0m(int x) { return x + x; } int f = a().m(b()); }";
    for (after, expected) in [
        ("class A { int f = b() + b(); }", Some("drops the evaluation of the receiver")),
        ("class A { A r = a(); int f = b() + b(); }", Some("evaluates an argument more than once")),
        ("class A { A r = a(); int x = b(), f = x + x; }", None),
    ] {
        let suspects = of_difference("inline-method", before, after).suspects;
        assert_eq!(
            suspects.iter().find(|it| it.probe.is_none()).map(|it| it.cause.as_str()),
            expected
        );
    }
}
