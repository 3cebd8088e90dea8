use astgen_core::{
    Case, CompileError, Diagnosis, Language, Place, Program, Request, Symptom, Target,
};

use crate::Rust;

/// Of an edit from `before` to `after`, where rustc gives `code` at the `¤` of `after`.
fn diagnose(before: &str, after: &str, code: Option<&str>) -> Diagnosis {
    let case = Case::new(
        Program::new("main.rs", before, "2021"),
        Request::new("sample", Target::cursor("main.rs", 3)),
    );
    let symptom = after.find('¤').map_or(Symptom::Other, |at| {
        let rendered = format!("error\n --> main.rs:1:{}\n", at + 1);
        let error =
            CompileError::new(code.map(str::to_owned), "expected more".to_owned(), rendered);
        Symptom::Rejection(error.at(Some(Place::new("main.rs", 1))))
    });
    Rust.diagnose(&case, Some(&Program::new("main.rs", after.replace('¤', ""), "2021")), &symptom)
}

fn causes(diagnosis: &Diagnosis) -> Vec<&str> {
    diagnosis.suspects.iter().map(|it| it.cause.as_str()).collect()
}

#[test]
fn brackets_are_tried_around_what_the_engine_copied() {
    let diagnosis = diagnose("fn f() { let x = a - b; -x; }", "fn f() { -a - b; }", None);
    let suspect = &diagnosis.suspects[0];
    assert_eq!(suspect.cause, "leaves out the brackets around an expression");
    assert_eq!(suspect.circumstance, "in a unary operation");
}

#[test]
fn missing_punctuation_is_tried_where_the_result_does_not_parse() {
    let diagnosis = diagnose("fn f() { { g() } h(); }", "fn f() { g() ¤h(); }", None);
    assert!(causes(&diagnosis).contains(&"leaves out a `;`"), "{diagnosis:?}");
    assert_eq!(diagnosis.fault, "writes code that does not parse");
}

#[test]
fn only_a_type_that_the_input_does_not_spell_is_the_printers_fault() {
    let is_shared = |before| {
        let diagnosis = diagnose(before, "type A = dyn ¤Tr; fn f(x: &A) {}", Some("E0405"));
        diagnosis.suspects.iter().any(|it| it.is_shared && it.probe.is_none())
    };
    assert!(is_shared("fn f(x: &dyn m::Tr) {}"));
    assert!(!is_shared("fn f(x: &dyn Tr) {}"));
}

#[test]
fn a_use_in_a_macros_body_differs_from_one_in_its_arguments() {
    let in_body = "fn g() {} macro_rules! m { ($e:expr) => { g() } } fn main() { m!(1); }";
    let in_arguments = "fn g() {} macro_rules! m { ($e:expr) => { $e } } fn main() { m!(g()); }";
    let [in_body, in_arguments] =
        [in_body, in_arguments].map(|it| diagnose(it, &it.replacen("fn g", "fn h", 1), None));
    assert!(causes(&in_body).contains(&"misses a use in the body of a macro"));
    assert!(causes(&in_arguments).contains(&"mishandles a use in a macro's arguments"));
}

#[test]
fn a_method_does_not_take_the_name_of_a_field() {
    let is_taken = |before: &str| {
        let after = format!("{before} impl S {{ fn size() {{}} }}");
        causes(&diagnose(before, &after, None)).contains(&"declares a name that is taken already")
    };
    assert!(is_taken("struct S; impl S { fn size() {} }"));
    assert!(!is_taken("struct S { size: u8 }"));
}

#[test]
fn rare_constructs_come_first_and_make_a_program_odd() {
    let of = |code: &str| diagnose(code, code, None);
    let (plain, odd) = (of("fn f() { let x = 1; }"), of("fn f() { 'a: { || 1; } }"));
    assert_eq!((plain.oddness, plain.constructs.len()), (0, 0));
    assert_eq!(odd.constructs, ["a label", "a closure"]);
    assert_eq!(odd.circumstance, "when the code has a label and a closure");
    assert!(odd.oddness > 2);
}

#[test]
fn common_expressions_are_odd_in_some_places() {
    let oddness = |body: &str| {
        let code = format!("fn f() {{ {body} }}");
        diagnose(&code, &code, None).oddness
    };
    for (plain, odd) in [
        ("let x = (1 + 2) * 3;", "let x = (1 + 2);"),
        ("for _ in y {}", "g(for _ in y {});"),
        ("match y { 0 => {} _ => {} }", "match y { _ => {} 0 => {} }"),
        ("y.1;", "(0, y).1;"),
        ("S { a: 1 };", "S { 0: 1 };"),
        ("let x0 = 1;", "let _0 = 1;"),
    ] {
        assert_eq!(oddness(plain), 0, "{plain}");
        assert!(oddness(odd) >= 2, "{odd}");
    }
}
