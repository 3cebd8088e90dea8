//! Member types `B` to move out of `A`.

use astgen_core::BoxGen;

use super::mention::MENTION;
use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

pub(super) fn recipes() -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "class A { $nest void test() { $use } } new A().test();",
        nest: "$declared", members: "$more int get() { $first return #mention; }", more: "", first: "", arguments: "",
        Home: "A", Away: "B", Base: "Top", Root: "A", this: "A.this", super: "A.super", away_type: "A.B",
        // An inner class cannot name the `super` of an interface of its outer class.
        defaults: "A.this",
    };
    compose(SKELETON, &[KIND, MENTION, USE])
}

const KIND: Dimension = dimension! { "kind":
    "inner" { declared: "class §B { $members }" }
    "static" { declared: "static class §B { $members }", instance: "no" }
    "private" { declared: "private class §B { $members }", hidden: "yes" }
    "protected-final" { declared: "protected final class §B { $members }", extended: "no" }
    "generic" { declared: "class §B<Y> { Y kept; $members }" }
    "type-variable-hides-outer" {
        declared: "class §B<X> { X kept; $members }", with: "class A<X> {}",
    }
    "bounded-outer-type-variable" {
        more: "X kept;", with: "class A<X extends Number & Comparable<X>> {}", instance: "yes",
        generic: "bounded",
    }
    "interface" {
        declared: "interface §B { default int get() { return #mention; } }",
        use: "$print(new B() {}.get());", instance: "no", more: "",
    }
    "enum" { declared: "enum §B { ONE; $members }", use: "$print(B.ONE.get());", instance: "no" }
    "record" { declared: "record §B() { $members }", instance: "no", extended: "no" }
    "extends-outer" { declared: "class §B extends A { $members }" }
    "extends-sibling" {
        declared: "class S { int s = j; } class §B extends S { $members }", first: "$print(s);",
        with: "class A { int j = 5; }",
    }
    "permitted" {
        declared: "sealed interface S {} final class §B implements S { $members }", extended: "no",
    }
    "sealed" { declared: "sealed class §B { $members } final class S extends B {}", extended: "no" }
    "two-deep" {
        nest: "int j = 5; class M { int i = 6; $declared }", first: "$print(i + j);",
        use: "$print(new M().new B().get());", instance: "yes",
    }
    "with-constructor" {
        more: "B(int x) { $print(x + j); }", arguments: "4", with: "class A { int j = 5; }",
        instance: "yes",
    }
    "with-chained-constructors" {
        more: "B() { this(4); } B(int x) { $print(x + j); }", with: "class A { int j = 5; }",
        instance: "yes",
    }
    "with-varargs-constructor" {
        more: "B(int... x) { $print(x.length + j); }", arguments: "4, 5",
        with: "class A { int j = 5; }", instance: "yes",
    }
    "with-private-constructor" { more: "private B() {}", hidden: "yes" }
    "outer-in-field-initializer" {
        more: "int kept = j;", first: "$print(kept);", with: "class A { int j = 5; }",
        instance: "yes",
    }
    "outer-in-super-call" {
        declared: "class §B extends S { B() { super(j); } $members }", more: "", instance: "yes",
        with: "class S { S(int x) { $print(x); } } class A { int j = 5; }",
    }
    "outer-during-construction" {
        declared: "class §B extends S { void early() { $print(j); } $members }", instance: "yes",
        with: "class S { S() { early(); } void early() {} } class A { int j = 5; }",
    }
    "field-named-as-outer" {
        more: "int a = 4;", first: "$print(a + j);", with: "class A { int j = 5; }",
        instance: "yes",
    }
    "local-named-as-outer" {
        first: "int a = 4; $print(a + j);", with: "class A { int j = 5; }", instance: "yes",
    }
    "parameter-named-as-outer" {
        more: "B(int a) { $print(a + j); }", arguments: "4", with: "class A { int j = 5; }",
        instance: "yes",
    }
    "with-member-class" {
        more: "class M { int i = j; }", first: "$print(new M().i);", with: "class A { int j = 5; }",
        instance: "yes",
    }
    "name-taken" {
        nest: "class M { static $declared }", use: "$print(new M.B().get());",
        with: "package q; class B { public static int i = 6; }", first: "$print(q.B.i);",
        instance: "no", declared: "class §B { $members }",
    }
};

const USE: Dimension = dimension! { "use":
    "creation" { use: "$print(new B($arguments).get());" }
    "qualified-type" { use: "A.B b = new B($arguments); $print(b.get());" }
    "creation-by-this" { use: "$print(this.new B($arguments).get());", instance: "yes" }
    "creation-outside" {
        with: "$print(Log.pass(new A()).new B($arguments).get());", instance: "yes", hidden: "no",
        nest: "$declared",
    }
    "creation-by-null" {
        use: "A a = null; try { a.new B($arguments); $print(7); }
            catch (NullPointerException e) { $print(8); }",
        instance: "yes",
    }
    "creation-in-subclass" {
        with: "class C extends A { int call() { return new B($arguments).get(); } }
            $print(new C().call());",
        instance: "yes", hidden: "no", nest: "$declared",
    }
    "creation-in-anonymous-class" {
        use: "new Object() { void run() { $print(new B($arguments).get()); } }.run();",
    }
    "anonymous-subclass" { use: "$print(new B($arguments) {}.get());", extended: "yes" }
    "inner-subclass" {
        use: "$print(new C().get());", with: "class A { class C extends B {} }", extended: "yes",
        arguments: "",
    }
    "subclass-outside" {
        with: "class C extends A.B { C(A a) { a.super($arguments); } }
            $print(new C(new A()).get());",
        extended: "yes", instance: "yes", hidden: "no", nest: "$declared",
    }
    "constructor-reference" { use: "Supplier<B> s = B::new; $print(s.get().get());", arguments: "" }
    "constructor-reference-with-outer" {
        use: "Supplier<B> s = B::new; $print(s.get().get());", arguments: "", first: "$print(j);",
        with: "class A { int j = 5; }", instance: "yes",
    }
    "array" { use: "B[] all = new B[1]; $print(all[0] instanceof A.B);" }
    "private-member" { use: "$print(new B($arguments).secret);", more: "private int secret = 7;" }
    "private-method" {
        use: "$print(new B($arguments).secret());", more: "private int secret() { return 7; }",
    }
    "import" {
        with: "import p.A.B; B b = null; $print(b == null);", hidden: "no", nest: "$declared",
    }
    "static-import" {
        with: "import static p.A.B.shared; $print(shared);", more: "static int shared = 7;",
        hidden: "no", nest: "$declared",
    }
    "other-package" {
        with: "$print(C.call()); package q;
            class C { public static boolean call() { A.B b = null; return b == null; } }",
        declared: "public static class §B { $members }", instance: "no", nest: "$declared",
    }
    "parameterized-outer" {
        use: "A<String>.B b = new A<String>().new B($arguments); $print(b.get());",
        with: "class A<X> {}", instance: "yes", generic: "yes",
        declared: "class §B { X kept; $members }",
    }
};
