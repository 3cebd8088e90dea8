//! Expressions and statements to extract.

use astgen_core::{BoxGen, Gen};

use super::expression::{HOST, POSITION, VALUE};
use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};
use super::statement::{AROUND, SELECTED};

const EXPRESSION: Piece = piece! { with: "class A { $host } $run", body: "$use $print(x);", it: "«#value»", partial: "x / (y - 3)" };

pub(super) fn variables() -> BoxGen<Recipe> {
    compose(EXPRESSION, &[VALUE, POSITION, HOST, OCCURRENCE])
}

pub(super) fn methods() -> BoxGen<Recipe> {
    const STATEMENTS: Piece = piece! { with: "class A { $host } $run", body: "$around" };
    let statements =
        compose(STATEMENTS, &[SELECTED, AROUND, HOST]).labelled("selection", "statements");
    let expressions =
        compose(EXPRESSION, &[VALUE, POSITION, OCCURRENCE, HOST]).pinned("host", "method");
    statements.chain(expressions.labelled("selection", "expression")).boxed()
}

/// Other occurrences of the expression, and places that are not in a method's statements.
const OCCURRENCE: Dimension = dimension! { "occurrence":
    "once" {}
    "twice" { body: "$use $print(#value);" }
    "twice-around-write" { body: "$use x++; $print(#value);", mutates: "yes" }
    "twice-with-effect" { body: "$use $print(#value);", value: "Log.next()", T: "int" }
    "twice-around-element-write" {
        body: "int[] a = {1}, b = a; $use b[0]++; $print(#value);", value: "a[0]", T: "int",
    }
    "earlier-in-other-branch" {
        body: "if (y != 3) { $print(#value); } if (y != 3) { $use } $print(x);",
        value: "x / (y - 3)", T: "int",
    }
    "also-written" { body: "int[] a = {1}; $use a[0] = 2; $print(a[0]);", value: "a[0]", T: "int" }
    "written" { body: "int[] a = {1}; «a[0]»++; $print(a[0]);", use: "", value: "" }
    "middle-of-sum" { body: "$print(\"a\" + x + «y + 1»);", use: "", value: "" }
    "as-statement" { body: "«Log.tick(x)»;", use: "", value: "" }
    "pattern-used-later" {
        body: "if («(Object) x instanceof Integer i») { $print(i); }", use: "", value: "",
    }
    "uses-pattern" {
        body: "$print((Object) x instanceof Integer i && «i + 1» > y);", use: "", value: "",
    }
    "uses-lambda-parameter" {
        body: "IntUnaryOperator s = i -> «i + 1»; $print(s.applyAsInt(x));", use: "", value: "",
    }
    "uses-loop-counter" {
        body: "for (int i = 0; «i + 1» < 3; i++) { $print(i); }", use: "", value: "",
    }
    "of-anonymous-type" { body: "$print(«new Object() { int k = 1; }».k);", use: "", value: "" }
    "of-hidden-type" {
        body: "$print(«C.make()» != null);", use: "", value: "",
        with: "class C { private record Secret() {}
                static Secret make() { return new Secret(); } }",
    }
    "narrowed-constant" { body: "byte b = «1 + 2»; $print(b);", use: "", value: "" }
    "case-label" { body: "switch (x) { case «2 * 3»: $print(1); }", use: "", value: "" }
    "constructor-argument" {
        body: "new C(x);", use: "", value: "",
        with: "class C { C(int v) { this(«v + 1», 2); } C(int v, int w) { $print(v); } }",
    }
    "field-initializer" {
        body: "$print(new C().w);", use: "", value: "",
        with: "class C { int v = 1; int w = «v + 1»; }",
    }
    "named-as-field" {
        body: "$print(«getSize()» + size);", use: "", value: "",
        with: "class A { static int size = 1; static int getSize() { return 2; } }",
    }
};
