//! Methods to move from `A` to `B`.

use astgen_core::BoxGen;

use super::mention::MENTION;
use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

pub(super) fn recipes() -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "class A { $modifiers $generics int §m($parameters) $throws {
                    $first return #own + #mention; } void test() $throws { $call } }
            $destination new A().test();",
        destination: "class B { int t = 1; }", generics: "", throws: "", first: "", call: "$print(m($arguments));",
        Home: "A", Away: "B", Base: "Top", Root: "A", this: "this", super: "super",
    };
    compose(SKELETON, &[ROUTE, BODY, MENTION, CALLER, DESTINATION])
}

/// `to` is the `B` that receives the method, and `own` is an `int` that the method gets from it.
const ROUTE: Dimension = dimension! { "route":
    "parameter" {
        rule: "to=b", modifiers: "", parameters: "B b", arguments: "#to", to: "new B()", own: "b.t",
    }
    "second-parameter" { parameters: "int x, B b", arguments: "5, #to" }
    "before-varargs" { parameters: "B b, int... x", arguments: "#to, 5, 6" }
    "field" { parameters: "", arguments: "", with: "class A { B b = #to; }", instance: "yes" }
    "private-field" {
        parameters: "", arguments: "",
        with: "class A { private final B b = #to; } $print(new A().m());", instance: "yes",
    }
    "field-of-this" {
        parameters: "", arguments: "", own: "this.b.t", with: "class A { B b = #to; }",
        instance: "yes",
    }
    "field-reassigned" {
        parameters: "", arguments: "", first: "b = new B();", with: "class A { B b = #to; }",
        instance: "yes",
    }
    "static" {
        rule: "to=B", modifiers: "static", instance: "no",
        destination: "public class B { int t = 1; }",
    }
    "static-using-static-field" {
        rule: "to=B", modifiers: "static", instance: "no",
        destination: "public class B { int t = 1; }", first: "$print(s);",
        with: "class A { private static int s = 5; } class B { static int s = 6; }",
    }
    "static-imported" {
        rule: "to=B", modifiers: "static", instance: "no",
        destination: "public class B { int t = 1; }",
        with: "import static p.A.m; $print(m($arguments));",
    }
    "static-by-instance" {
        rule: "to=B", modifiers: "static", instance: "no",
        destination: "public class B { int t = 1; }", call: "$print(Log.pass(this).m($arguments));",
    }
    "static-to-other-package" {
        rule: "to=B", modifiers: "static", instance: "no", plain: "no",
        destination: "package q; class B { public int t = 1; } package p;",
    }
    "static-meets-overload" {
        rule: "to=B", modifiers: "static", instance: "no",
        destination: "public class B { int t = 1; }",
        with: "class B { static int m(Object o) { return 7; } } $print(B.m(new B()));",
        parameters: "B b",
    }
    "static-initializes-class" {
        rule: "to=B", modifiers: "static", instance: "no",
        destination: "public class B { int t = 1; }", parameters: "", arguments: "", own: "1",
        with: "class B { static { $print(7); } }",
    }
};

const BODY: Dimension = dimension! { "body":
    "plain" {}
    "private" { modifiers: "private" }
    "synchronized" {
        modifiers: "synchronized", first: "$print(Thread.holdsLock(this));", instance: "yes",
    }
    "throws" { throws: "throws IOException", first: "Log.risky();" }
    "generic" { generics: "<V>", first: "List<V> all = new ArrayList<>(); $print(all);" }
    "receiver-as-value" { first: "$print(b instanceof B);" }
    "receiver-assigned" { first: "b = new B();", parameters: "B b" }
    "receiver-checked-for-null" { first: "if (b == null) { return 7; }", to: "null" }
    "receiver-in-lambda" { first: "IntSupplier s = () -> b.t; $print(s.getAsInt());" }
    "receiver-in-anonymous-class" {
        first: "new Object() { int t = 7; void run() { $print(b.t); $print(b != null); } }.run();",
    }
    "receiver-of-method-reference" {
        first: "IntSupplier s = b::get; $print(s.getAsInt());",
        with: "class B { int get() { return t; } }", plain: "yes",
    }
    "receiver-creates-inner" {
        first: "$print(b.new Inner().j);", with: "class B { class Inner { int j = 7; } }",
        plain: "yes",
    }
    "local-named-as-field" { first: "int t = 7; $print(t);" }
    "local-named-as-source" {
        first: "int a = 7; $print(a + j);", with: "class A { int j = 8; }", instance: "yes",
    }
    "recursive" { first: "if (Log.next() < 2) { return m($arguments); }" }
};

const CALLER: Dimension = dimension! { "caller":
    "same-class" {}
    "outside" { with: "$print(new A().m($arguments));", modifiers: "" }
    "receiver-with-effect" { call: "$print(Log.pass(this).m($arguments));" }
    "arguments-with-effects" { parameters: "int x, B b", arguments: "Log.tick(5), Log.pass(#to)" }
    "conditional-argument" { to: "Log.next() > 0 ? new B() : null" }
    "cast-argument" { to: "(B) (Object) new B()" }
    "null-argument" { to: "null", own: "1" }
    "method-reference" {
        call: "Function<B, Integer> f = this::m; $print(f.apply(#to));", parameters: "B b",
        instance: "yes", throws: "",
    }
    "inner-class" {
        call: "new Object() { void run() $throws { $print(m($arguments)); } }.run();",
        first: "$print(this != null);", instance: "yes",
    }
    "subclass-by-super" {
        with: "class C extends A { int call() $throws { return super.m($arguments); } }
            $print(new C().call());",
        modifiers: "",
    }
    "overridden" {
        with: "class C extends A { $generics int m($parameters) { return 7; } } new C().test();",
        modifiers: "",
    }
    "implements" {
        with: "interface I { $generics int m($parameters) $throws; } class A implements I {}",
        modifiers: "public",
    }
};

const DESTINATION: Dimension = dimension! { "destination":
    "same-file" {}
    "other-file" { with: "public class B {}", plain: "yes" }
    "other-package" {
        destination: "package q; class B { public int t = 1; } package p;", plain: "no",
    }
    "member" { destination: "class Main { static class B { int t = 1; } } import p.Main.B;" }
    "generic" { destination: "class B<Y> { int t = 1; }", parameters: "B<String> b" }
    "interface" { destination: "interface B { int t = 1; }", to: "new B() {}", plain: "no" }
    "enum" { destination: "enum B { ONE; int t = 1; }", to: "B.ONE", plain: "no" }
    "record" { destination: "record B(int t) {}", to: "new B(1)", own: "b.t()", plain: "no" }
    "has-the-method" {
        with: "class B { int m() { return 7; } } $print(new B().m());", plain: "yes",
    }
    "inherits-the-method" {
        with: "class D { int m() { return 7; } } class B extends D {} $print(new B().m());",
        plain: "yes",
    }
    "subclass-has-the-method" {
        with: "class D extends B { int m() { return 7; } }", to: "new D()", plain: "yes",
    }
    "has-an-overload" {
        with: "class B { int m(long x) { return 7; } } $print(new B().m(5));",
        parameters: "int x, B b", arguments: "5, #to", plain: "yes",
    }
};
