//! Variables and methods to inline.

use astgen_core::{BoxGen, Gen};

use super::expression::{HOST, POSITION, VALUE};
use super::mention::MENTION;
use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

pub(super) fn variables() -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "class A { $host } $run", body: "$before $declaration $between $use $print(x);", it: "v", before: "", between: "",
        // A variable is evaluated even where its use is guarded, so its value must not throw.
        partial: "x / y",
    };
    compose(SKELETON, &[VALUE, POSITION, VARIABLE, HOST])
}

pub(super) fn methods() -> BoxGen<Recipe> {
    const NEAR: Piece = piece! {
        with: "class A { $modifiers $generics $T $name($parameters) $throws { $callee }
                void m(int x, int y) $throws { $before $use $print(x); } } new A().m(6, 3);",
        name: "§n", it: "n($arguments)", parameters: "int x, int y", arguments: "x, y", modifiers: "", generics: "", throws: "", before: "",
        partial: "x / (y - 3)",
    };
    const FAR: Piece = piece! {
        with: "class A { $modifiers int §n() { return #mention; } }
            class B { void m() { $before $print(#receiver.n()); } } new B().m();",
        Home: "A", Away: "B", Base: "Top", Root: "A", this: "this", super: "super",
    };
    let near = compose(NEAR, &[VALUE, POSITION, CALLEE]).labelled("caller", "same-class");
    near.chain(compose(FAR, &[MENTION, RECEIVER]).labelled("caller", "other-class")).boxed()
}

const VARIABLE: Dimension = dimension! { "variable":
    "plain" { declaration: "$final $T §v = #value;", final: "" }
    "final" { final: "final" }
    "var" { declaration: "var §v = #value;", T: "int" }
    "first-of-two" { declaration: "$final $T §v = #value, other = v; $print(other != v);" }
    "second-of-two" { declaration: "int first = x++, §v = #value;", T: "int", mutates: "yes" }
    "array-initializer" { declaration: "int[] §v = {x, y};", use: "$print(v[1]);", value: "" }
    "brackets-after-name" { declaration: "int §v[] = {x, y};", use: "$print(v.length);", value: "" }
    "lambda-as-receiver" {
        declaration: "IntSupplier §v = () -> y;", use: "$print(v.getAsInt());", value: "",
    }
    "diamond-as-receiver" {
        declaration: "List<String> §v = new ArrayList<>(List.of());",
        use: "for (String s : v) { $print(s); }", value: "",
    }
    "generic-call-as-receiver" {
        declaration: "List<String> §v = List.of();",
        use: "$print(v.stream().map(s -> s.length()).count());", value: "",
    }
    "boxed-literal-as-receiver" {
        declaration: "Integer §v = 2;", use: "$print(v.hashCode());", value: "",
    }
    "null-as-receiver" {
        declaration: "String §v = null;", use: "$print(v == null ? 0 : v.length());", value: "",
    }
    "null-as-varargs" {
        declaration: "String §v = null;", use: "$print(java.util.Arrays.asList(v));", value: "",
    }
    "upcast-picks-field" {
        declaration: "C §v = new D();", use: "$print(v.k);", value: "",
        with: "class C { int k = 1; } class D extends C { int k = 2; }",
    }
    "upcast-allows-cast" {
        declaration: "Object §v = \"a\";", use: "$print(v instanceof Integer);", value: "",
    }
    "becomes-constant" { declaration: "int §v = 97;", use: "$print(x > y ? v : 'b');", value: "" }
    "becomes-interned" {
        declaration: "String §v = \"a\";", use: "$print(v + \"b\" == \"ab\");", value: "",
    }
    "makes-code-unreachable" {
        declaration: "boolean §v = false;", use: "while (v) { $print(1); }", value: "",
    }
    "case-label" {
        declaration: "final int §v = 2 * 3;", use: "switch (x) { case v: $print(1); }", value: "",
    }
    "used-as-resource" {
        declaration: "C §v = new C();", use: "try (v) { $print(1); }", value: "",
        with: "class C implements AutoCloseable { public void close() { $print(2); } }",
    }
    "is-resource" {
        declaration: "", use: "try (C §v = new C()) { $print(v != null); }", value: "",
        with: "class C implements AutoCloseable { public void close() { $print(2); } }",
    }
    "in-for-start" {
        declaration: "", use: "for (int §v = y, i = 0; i < v; i++) { $print(i); }", value: "",
    }
    "unused-with-effect" { use: "", value: "Log.tick(x)", T: "int" }
    "used-twice" { between: "$print(v == v);" }
    "used-twice-with-effect" { between: "$print(v);", value: "Log.next()", T: "int" }
    "object-used-twice" {
        declaration: "int[] §v = new int[1];", use: "v[0] = 1; $print(v[0]);", value: "",
    }
    "operand-written-between" { between: "x++;", mutates: "yes" }
    "operand-hidden-at-use" {
        between: "int f = 7; $print(f);", value: "f", T: "int",
        with: "class A { static int f = 1; }",
    }
    "operand-hidden-in-anonymous-class" {
        use: "new Object() { int y = 7; void run() { $print(v); } }.run();", T: "int",
        mutates: "no", checked: "no",
    }
    "this-in-anonymous-class" {
        declaration: "Object §v = this;",
        use: "new Object() { void run() { $print(v == this); } }.run();", value: "",
        instance: "yes",
    }
    "mutable-operand-in-lambda" {
        before: "x++;", use: "IntSupplier s = () -> v; $print(s.getAsInt());", T: "int",
        mutates: "yes",
    }
    "lambda-parameter-meets-local" {
        declaration: "IntUnaryOperator §v = i -> i + 1;",
        use: "int i = 2; IntUnaryOperator s = v; $print(s.applyAsInt(i));", value: "",
    }
    "reassigned" { between: "v = 1;", T: "int", final: "", use: "$print(v);" }
    "assigned-later" { declaration: "$T §v; v = #value;", final: "" }
};

const CALLEE: Dimension = dimension! { "callee":
    "expression" { callee: "return #value;" }
    "at-call" { name: "n", it: "§n($arguments)" }
    "static" { modifiers: "static" }
    "two-statements" { callee: "$print(0); return #value;" }
    "statements-in-operand" {
        callee: "$print(0); return #value;", use: "$print(Log.tick(1) + #it);", T: "int",
    }
    "statements-in-loop-condition" {
        callee: "$print(0); return #value;", use: "for (int i = 7; i < #it; i++) { $print(i); }",
        T: "int", value: "x + y",
    }
    "statements-guarded" {
        callee: "$print(0); return #value;", use: "$print(x < y && #it > 0);", T: "int",
    }
    "statements-in-lambda" {
        callee: "$print(0); return #value;",
        use: "IntSupplier s = () -> #it; $print(1); $print(s.getAsInt());", T: "int", checked: "no",
    }
    "statements-in-switch-arm" {
        callee: "$print(0); return #value;",
        use: "$print(switch (x) { case 6 -> #it; default -> 0; });", T: "int",
    }
    "two-returns" { callee: "if (x > y) { return #value; } return #value;" }
    "early-return" {
        T: "void", value: "", callee: "if (x > y) { return; } $print(0);", use: "#it;",
    }
    "dangling-else" {
        T: "void", value: "", callee: "if (x < y) $print(0);",
        use: "if (x > 0) #it; else $print(1);",
    }
    "result-unused" { use: "#it;", value: "Log.tick(x) + y", T: "int" }
    "return-in-try" { callee: "try { return #value; } finally { $print(0); }" }
    "synchronized" { modifiers: "synchronized", value: "Thread.holdsLock(this)", T: "boolean" }
    "local-meets-local" {
        callee: "int k = 1; $print(k); return #value;", before: "int k = 2; $print(k);",
    }
    "local-hides-field" {
        callee: "int f = 7; $print(f); return #value;", use: "$print(#it); $print(f);",
        with: "class A { static int f = 1; }",
    }
    "field-hidden-by-local" {
        value: "f", T: "int", before: "int f = 7; $print(f);",
        with: "class A { static int f = 1; }",
    }
    "lambda-parameter-meets-local" {
        value: "((IntUnaryOperator) k -> k + 1).applyAsInt(x)", T: "int",
        before: "int k = 2; $print(k);",
    }
    "pattern-meets-local" {
        value: "(Object) x instanceof Integer k ? k : 0", T: "int", before: "int k = 2; $print(k);",
    }
    "label-meets-label" {
        T: "void", value: "", callee: "done: while (true) { break done; }",
        use: "done: while (true) { #it; break done; }",
    }
    "local-class-twice" {
        T: "void", value: "", callee: "class L {} $print(new L() != null);", use: "#it; #it;",
    }
    "arguments-swapped" { arguments: "y, x", value: "x - y", T: "int" }
    "argument-is-sum" { arguments: "x + 1, y", value: "x * y", T: "int" }
    "arguments-used-backwards" { arguments: "Log.tick(1), Log.tick(2)", value: "y - x", T: "int" }
    "argument-used-twice" { arguments: "Log.next(), y", value: "x + x", T: "int" }
    "argument-unused" { arguments: "Log.tick(1), y", value: "y", T: "int" }
    "argument-used-sometimes" { arguments: "Log.tick(1), y", value: "y > 5 ? x : 0", T: "int" }
    "argument-is-increment" { arguments: "x++, x", value: "y - x", T: "int", mutates: "yes" }
    "argument-is-written-field" {
        arguments: "f, y", callee: "f++; return x;", value: "", T: "int",
        with: "class A { static int f = 1; }",
    }
    "argument-is-captured" {
        before: "x++;", value: "((IntSupplier) () -> x).getAsInt()", T: "int", mutates: "yes",
    }
    "argument-widened" { parameters: "double x, int y", value: "x / 4", T: "double" }
    "argument-boxed" { parameters: "Integer x, int y", value: "x.compareTo(y)", T: "int" }
    "argument-picks-overload" {
        parameters: "Object x, int y", T: "void", value: "", callee: "Log.show(x);", use: "#it;",
    }
    "argument-is-lambda" {
        parameters: "IntSupplier x", arguments: "() -> y", value: "x.getAsInt()", T: "int",
    }
    "argument-is-null" {
        parameters: "String x", arguments: "null", value: "x == null ? 0 : x.length()", T: "int",
    }
    "varargs" { parameters: "int... x", value: "x.length", T: "int" }
    "varargs-given-array" {
        parameters: "int... x", arguments: "new int[3]", value: "x.length", T: "int",
    }
    "generic-varargs" {
        generics: "<V>", parameters: "V... x", arguments: "List.of(1), List.of(2)",
        value: "x.length", T: "int",
    }
    "generic" {
        generics: "<V>", parameters: "V x", arguments: "\"a\"", callee: "V kept = x; return kept;",
        value: "", T: "V", use: "$print(#it.length());",
    }
    "recursive" { value: "x > 0 ? n(x - 1, y) : y", T: "int" }
    "nested-calls" { arguments: "n(x, y), y", T: "int" }
    "overridden" {
        with: "class C extends A { int n(int x, int y) { return 7; } } new C().m(6, 3);", T: "int",
        parameters: "int x, int y", modifiers: "",
    }
    "implements" {
        with: "interface I { int n(int x, int y) $throws; } class A implements I {}", T: "int",
        parameters: "int x, int y", modifiers: "public",
    }
    "method-reference" {
        use: "IntBinaryOperator s = this::n; $print(s.applyAsInt(x, y));", T: "int", checked: "no",
    }
    "in-field-initializer" {
        with: "class A { int kept = n(1, 2); } $print(new A().kept);", T: "int", checked: "no",
    }
};

const RECEIVER: Dimension = dimension! { "receiver":
    "local" { receiver: "a", before: "A a = new A();", modifiers: "" }
    "creation" { receiver: "new A()", before: "" }
    "with-effect" { receiver: "Log.pass(a)" }
    "with-effect-used-twice" {
        receiver: "Log.pass(a)", mention: "k + k", with: "class A { int k = 2; }",
    }
    "conditional" { receiver: "Log.next() > 0 ? a : null" }
    "subclass-that-hides" {
        receiver: "new C()", mention: "k",
        with: "class A { int k = 2; } class C extends A { int k = 3; }",
    }
    "type" { receiver: "A", before: "", modifiers: "static", instance: "no" }
    "effect-before-static" { receiver: "Log.pass(a)", modifiers: "static", instance: "no" }
    "super" { receiver: "super", before: "", with: "class B extends A {}" }
    "other-file" { with: "public class A {}" }
};
