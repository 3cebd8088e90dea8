use super::{Holes, Printed, Word, print};

fn printed(quotation: Word, fillings: &[(Word, Word)]) -> Printed {
    let mut holes = Holes::default();
    fillings.iter().for_each(|(hole, filling)| holes.fill(hole, filling));
    print(&holes.quote("p", quotation).units[0])
}

#[test]
fn brackets_follow_precedence() {
    for (outer, inner, expected) in [
        ("#e * 2", "a + b", "(a + b) * 2"),
        ("#e - 2", "a - b", "a - b - 2"),
        ("2 - #e", "a - b", "2 - (a - b)"),
        ("-#e", "-a", "-(-a)"),
        ("(Integer) #e", "-a", "(Integer) (-a)"),
        ("#e.f", "(A) a", "((A) a).f"),
        ("#e[0]", "new int[1]", "(new int[1])[0]"),
        ("#e ? 1 : 2", "a ? b : c", "(a ? b : c) ? 1 : 2"),
        ("a = #e", "b = c >> 1", "a = b = c >> 1"),
        ("!#e", "a instanceof B b", "!(a instanceof B b)"),
        ("#e + 1", "(a)", "(a) + 1"),
    ] {
        let text = printed("class A { int f = #outer; }", &[("outer", outer), ("e", inner)]).text;
        assert_eq!(text, format!("package p;\n\nclass A {{\n    int f = {expected};\n}}\n"));
    }
}

#[test]
fn tidy_code_is_printed_as_it_was_written() {
    let text = "package p;

import static q.B.*;

enum E implements I {
    X(1) {
    },
    Y;

    int[] f = {1}, g[];
    Map<K, List<? extends V>> h = new HashMap<>();

    @Override
    public <T extends A & I> void m(final T t, int... xs) throws X {
        outer:
        for (int i = 0; i < 2; i++) {
            if (i > 0)
                continue outer;
            else if (t instanceof R(int x)) {
                a.new B().<T>m(x -> x, A::new);
            }
        }
        try (R r = open()) {
            switch (t) {
                case A a when a.f > 0 -> m();
                default -> throw new X();
            }
        } catch (X | Y e) {
        } finally {
            return;
        }
    }
}
";
    assert_eq!(print(&Holes::default().quote("p", text).units[1]).text, text);
}

#[test]
fn a_mark_gives_the_bytes_of_its_node() {
    for (body, marked, following) in [
        ("int é, §x;", "", "x;"),
        ("f = 2 * «a + b»;", "a + b", ");"),
        ("a(); «b(); c();» d();", "b();\n        c();", "\n        d();"),
    ] {
        let Printed { text, mark, .. } =
            printed("class A { void m() { $body } }", &[("body", body)]);
        let mark = mark.unwrap();
        assert_eq!(&text[mark.clone()], marked);
        assert!(text[mark.end..].starts_with(following), "{text}");
    }
}

#[test]
fn parts_of_one_type_are_merged() {
    let mut whole = super::Fragment::default();
    whole.merge(
        Holes::default()
            .quote("p", "class A { void m(); } interface A extends B { int f = 1; void m(); }"),
    );
    let expected = "package p;\n\ninterface A extends B {\n    int f = 1;\n\n    void m();\n}\n";
    assert_eq!(print(&whole.units[0]).text, expected);
}
