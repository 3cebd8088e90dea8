use astgen_core::Program;
use itertools::Itertools;

use super::reductions;
use crate::syntax::{
    edit::edited,
    samples::program,
    tree::{Node, Tree},
};

fn words(program: &Program) -> Option<String> {
    Some(Tree::of(program)?.tokens().map(Node::text).join(" "))
}

fn results(text: &str) -> Vec<String> {
    let input = program(text);
    reductions(&input).iter().filter_map(|it| words(&edited(&input, it).unwrap())).collect()
}

fn is_proposed(text: &str, expected: &str) -> bool {
    results(text).contains(&words(&program(expected)).unwrap())
}

#[test]
fn the_first_cut_takes_all_that_main_does_not_need() {
    let text = "class A { int f, g; void m() { n(); } void n() { m(); } int k() { return f + g; } } class B { B b; }
        class Main { void main() { new A().k(); new A().k(); } }";
    let expected = "class A { int f, g; int k() { return f + g; } } class Main { void main() { new A().k(); new A().k(); } }";
    assert!(results(text)[..3].contains(&words(&program(expected)).unwrap()));
}

#[test]
fn declarations_shrink() {
    for (text, expected) in [
        ("package p; class A {}", "class A {}"),
        ("import java.util.List; class A {}", "class A {}"),
        ("class A { int f, g; }", "class A { int g; }"),
        ("class A { int f; void m() { f++; m(); } }", "class A { void m() { m(); } }"),
        ("class A { private final int f = 1; }", "class A { int f = 1; }"),
        ("class A { long f; }", "class A { int f; }"),
        ("class A {} class B extends A {}", "class A {} class B {}"),
        ("class A { B b; } class B extends A {}", "class A { A b; }"),
        ("class A<T> { T f; A<String> a; }", "class A { Object f; A a; }"),
        ("class A { void m(int a, int b) { m(1, b); } }", "class A { void m(int b) { m(b); } }"),
        ("class A { A(int a) { new A(1); } }", "class A { A() { new A(); } }"),
        ("class A { int m() { return n(); } }", "class A { void m() { n(); } }"),
        (
            "class A { private class B {} A.B b = this.new B(); }",
            "class A { B b = new B(); } class B {}",
        ),
        (
            "import q.B; class A { q.B b; }//- /q/B.java\npackage q; public class B {}",
            "class A { B b; } class B {}",
        ),
        (
            "class A { int f = m(1 + 2); int m(int x) { return x * 2; } }",
            "class A { int f = (1 + 2) * 2; }",
        ),
    ] {
        assert!(is_proposed(text, expected), "{text}: {:#?}", results(text));
    }
}

#[test]
fn code_shrinks() {
    let in_method = |code| format!("class A {{ int f; void m() {{ {code} }} }}");
    for (code, expected) in [
        ("a(); b(); c(); d();", "c(); d();"),
        ("if (x) { a(); } else b();", "b();"),
        ("try { a(); b(); } finally { c(); }", "a(); b();"),
        ("Runnable r = () -> f++; r.run();", "f++;"),
        ("new Object() { void n() { f++; } }.n();", "f++;"),
        ("see(f = 1);", "f = 1;"),
        ("int x = 1 + 2; see(x * 3);", "see((1 + 2) * 3);"),
        ("see((int) f);", "see(f);"),
        ("see(log(\"a\", f));", "see(f);"),
        ("String s = a() + b();", "String s = \"\";"),
        ("--f;", "f += 1;"),
        ("f <<= 2;", "f += 2;"),
        ("A.this.f = 2;", "f = 2;"),
    ] {
        assert!(is_proposed(&in_method(code), &in_method(expected)), "{code}");
    }
}

#[test]
fn what_plainly_cannot_compile_is_not_proposed() {
    for (text, unwanted) in [
        ("class A { int f; int m() { return f; } }", "class A { int m() { return f; } }"),
        ("class A { int m() { return 1; } }", "class A { int m() { } }"),
        ("class A { int m(int x) { return x; } }", "class A { int m() { return x; } }"),
        ("import a.List; class A { List f; }", "class A { List f; }"),
        ("class Main { static void main() {} }", "class Main { void main() {} }"),
    ] {
        assert!(!is_proposed(text, unwanted), "{text}");
    }
}

#[test]
fn cuts_come_to_an_end() {
    let text =
        "package p; interface I<T> { default T k(T t) { return t; } } enum E { X, Y; int é; }
        record R(int x) implements I<String> {}
        public class Main { static long f[] = {1, 2}; static int n(int a) { return a + a; }
            public static void main(String[] args) { for (int i = 0; i < 2; i++) switch (n(n(i))) {
                case 1 -> f[i]--; default -> { class L { int g = new R(1).x(); } } } } }";
    for takes_last in [false, true] {
        let step = |current: &Program| {
            let cuts = reductions(current).into_iter().filter_map(|it| edited(current, &it));
            let mut valid = cuts.filter(|it| words(it).is_some());
            if takes_last { valid.next_back() } else { valid.next() }
        };
        assert!(std::iter::successors(Some(program(text)), step).take(200).count() < 200);
    }
}
