use astgen_core::{
    Control, Difference, DifferenceKind, Failure, Inverse, Outcome, OutputChange, Refactoring,
    Structure, Symptom, Trial, Verdict,
};

use super::{JavaRefactoring, catalog};
use crate::syntax::samples::{case, program};

fn refactoring(request: &str) -> JavaRefactoring {
    catalog(|_| None).into_iter().find(|it| request.split(' ').next() == Some(it.name())).unwrap()
}

/// The request, the input, a sound result, a wrong result, and the objection to that.
#[rustfmt::skip]
const STRUCTURES: &[[&str; 5]] = &[
    ["encapsulate-field", "class A { int $0f; }", "class A { private int f; int getF() { return f; } }",
        "class A { int f; int getF() { return f; } }", "the field `f` is not private"],
    ["encapsulate-field", "class A { int $0f; int m() { return f; } }", "class A { private int f; int m() { return getF(); } }",
        "class A { private int f; int m() { return f; } }", "`m` still uses the field `f` without an accessor"],
    ["rename g", "class A { int $0f, h; int getF() { return f; } }", "class A { int g, h; int getG() { return this.g; } }",
        "class A { int g, g; int getG() { return g; } }", "`h` became `g`, which was not asked for"],
    ["rename-type Z", "class A { $0B b; }//- /B.java\nclass B {}//- /C.java\nclass C {}", "class A { Z b; }//- /Z.java\nclass Z {}//- /C.java\nclass C {}",
        "class A { B b; }//- /Z.java\nclass Z {}//- /C.java\nclass C {}", "the name at the target is `B`, not `Z`"],
    ["pull-up", "class A {} class B extends A { int $0f; }", "class A { protected int f; } class B extends A {}",
        "class A { int f; } class B extends A { int f; }", "`f` is still in `B`"],
    ["push-down", "class A { int $0f; } class B extends A {}", "class A {} class B extends A { int f; }",
        "class A {} class B extends A {}", "the subclass `B` has no member `f`"],
    ["change-signature swap", "class A { void $0m(int a, int b) {} }", "class A { void m(int b, int a) {} }",
        "class A { void m(int b) {} }", "the parameters are `b`, not `b, a`"],
    ["change-signature visibility=package", "class A { public void $0m() {} }", "class A { void m() {} }",
        "class A { private void m() {} }", "the visibility is `private`, not `package`"],
    ["member-to-top", "class A { class $0B {} }", "class A {}//- /B.java\nclass B {}",
        "class A { static class B {} }", "there is no top-level type `B`"],
    ["extract-method", "class A { int f = $01$0; }", "class A { int f = m(); int m() { return 1; } }",
        "class A { int f = m(); }", "there is no new method"],
    ["extract-variable", "class A { { m($01$0); } }", "class A { { int x = 1; m(x); } }",
        "class A { int x = 1; { m(x); } }", "there is no new local variable"],
    ["inline-method", "class A { int f = m(); int $0m() { return 1; } }", "class A { int f = 1; }",
        "class A { int f = 1; int m() { return 1; } }", "the method `m` is still there"],
    ["inline-method", "class A { { m(); } int $0m() { return 1; } }", "class A { { int m = 1; } }",
        "class A { { int x = 1; } int m() { return 1; } }", "the method `m` is still there"],
    ["inline-variable", "class A { { int $0x = 1; m(x); } }", "class A { { m(1); } }",
        "class A { { int x = 1; m(1); } }", "the variable `x` is still there"],
    ["move-method to=b", "class A { void $0m(B b) {} } class B {}", "class A {} class B { void m() {} }",
        "class A {} class B {}", "`B` has no new method `m`"],
];

#[test]
fn structure_tells_a_wrong_result_from_a_sound_one() {
    for [request, before, sound, wrong, objection] in STRUCTURES {
        let judge = |after| refactoring(request).structure(&case(request, before), &program(after));
        assert_eq!(judge(sound), Structure::Holds, "{before}");
        assert_eq!(judge(wrong), Structure::Wrong(objection.to_string()), "{before}");
        assert_eq!(judge("class {"), Structure::Holds);
    }
}

#[test]
fn no_target_or_rule_makes_a_rule_panic() {
    let text = "class A { int é; void m(int a) { m(é); } } class B extends A { class C {} }";
    for entry in catalog(|_| None) {
        for rule in ["swap", "remove=9", "add==", "to="] {
            for at in (0..text.len() + 2).step_by(3) {
                let mut case = case(&format!("{} {rule}", entry.name()), &format!("$0{text}"));
                case.request.target.range = at..at;
                assert_eq!(entry.inverse(&case, &program("")), None);
                entry.structure(&case, &case.program);
            }
        }
    }
}

/// The request, the input, the result with the inverse's target, and the inverse, if there is one.
#[rustfmt::skip]
const INVERSES: &[[&str; 4]] = &[
    ["rename long_", "class A { int f; int g = $0f; }", "class A { int long_; int g = $0long_; }", "rename f"],
    ["rename n", "class A { void $0m() {} } class B extends A { void n() {} }", "class A { void $0n() {} } class B extends A { void n() {} }", ""],
    ["pull-up", "class A {} class B extends A { public void $0m() {} }", "class A { public void $0m() {} } class B extends A {}", "push-down-method"],
    ["pull-up", "class A {} class B extends A { void $0m() {} }", "class A { protected void $0m() {} } class B extends A {}", ""],
    ["push-down", "class A { public void $0m() {} } class B extends A {}", "class A {} class B extends A { public void $0m() {} }", "pull-up-method"],
    ["change-signature add=int b=0", "class A { void $0m(int a) {} }", "class A { void $0m(int a, int b) {} }", "change-signature remove=1"],
    ["extract-variable", "class A { { m($01 + 2$0); } }", "class A { { int $0x = 1 + 2; m(x); } }", "inline-variable"],
    ["extract-variable", "class A { { if (c) m($01$0); } }", "class A { { if (c) { int $0x = 1; m(x); } } }", ""],
    ["extract-method", "class A { int f = $01$0; }", "class A { int f = m(); int $0m() { return 1; } }", "inline-method"],
    ["extract-method", "class A { int f = 1 + ($02 + 3$0); }", "class A { int f = 1 + m(); int $0m() { return 2 + 3; } }", ""],
    ["extract-method", "class A { int f = 1 - ($02 - 3$0); }", "class A { int f = 1 - m(); int $0m() { return 2 - 3; } }", "inline-method"],
    ["move-method to=B", "class A { public static void $0m() {} } class B {}", "class A {} class B { public static void $0m() {} }", "move-method to=A"],
];

#[test]
fn an_inverse_is_asked_only_where_it_is_exact() {
    for [request, before, after, back] in INVERSES {
        let after = case(back, after);
        let expected = (!back.is_empty()).then_some(Inverse::Ask(after.request));
        assert_eq!(
            refactoring(request).inverse(&case(request, before), &after.program),
            expected,
            "{before}"
        );
    }
}

/// The controls of the excuse for a reordering of the output, if there is an excuse.
fn excuse(request: &str, members: &str) -> Option<Vec<Control>> {
    let case = case(request, &format!("class A {{ {members} }}"));
    let outcome = Outcome::applied(case.program.clone());
    let kind = DifferenceKind::Output { line: 1, change: OutputChange::Reordered };
    let failure = Failure::new(Verdict::BehaviourChanged, "")
        .observing(Symptom::Difference(Difference::new(None, kind)));
    let mut excuses =
        refactoring(request).contract().excuses(&Trial::new(&case, &outcome, None), &failure);
    excuses.pop().map(|it| it.controls)
}

#[test]
fn only_what_the_user_asked_for_is_excused() {
    for (request, members, is_excused) in [
        ("change-signature swap", "void $0m(int a, int b) { m(a(), b()); }", true),
        ("change-signature swap", "void $0m(int a, int b) { m(1, 2); }", false),
        ("change-signature visibility=private", "void $0m() {}", true),
        ("change-signature visibility=public", "void $0m() {}", false),
        ("extract-variable", "{ m(a(), $0b()$0); }", true),
        ("extract-variable", "{ m(c && $0b()$0); }", true),
        ("extract-variable", "{ System.out.println($0b()$0); }", false),
        ("inline-variable", "{ int $0x = f; f++; m(x); }", true),
        ("inline-variable", "{ int $0x = f + 1; m(x * 2); }", false),
        ("inline-method", "void $0m(int a, int b) {} { m(a(), b()); }", false),
        ("move-method to=b", "void $0m(B b) {} { a().m(b()); }", true),
        ("pull-up", "int $0f = m();", true),
        ("pull-up", "int $0f = 1;", false),
        ("rename Y", "enum E { $0X }", true),
        ("rename Y", "enum E { X } E e = E.$0X;", true),
        ("rename Y", "enum E { $0X } int Y;", false),
        ("rename g", "record R(int $0f) {}", true),
        ("rename g", "record R(int $0f) {} interface I { default int f() { return 1; } }", false),
        ("rename g", "int $0f;", false),
        ("rename start", "public static void $0main(String[] a) {}", true),
        ("rename n", "void $0m() {}", false),
    ] {
        assert_eq!(excuse(request, members).is_some(), is_excused, "{request}: {members}");
    }
}

#[test]
fn a_control_takes_the_effects_away() {
    let request = "change-signature remove=0";
    let expected = case(request, "class A { { m((long) 0, b()); } void $0m(long x, int y) {} }");
    let controls = excuse(request, "{ m(a(), b()); } void $0m(long x, int y) {}");
    assert_eq!(controls, Some(vec![Control::WithoutExcuse(expected)]));
}
