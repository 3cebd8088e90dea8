//! Expressions over the `int`s `x` and `y`, the positions in which one can stand, and the code around.

use super::piece::{Dimension, dimension, piece};

/// `value` has the type `T`, or converts to it.
pub(super) const VALUE: Dimension = dimension! { "value":
    "sum" { value: "x + y", T: "int" }
    "literal" { value: "2" }
    "negation" { value: "-x" }
    "quotient" { value: "x / y" }
    "shift" { value: "x << y" }
    "conditional" { value: "x > y ? x : y" }
    "assignment" { value: "x = y", mutates: "yes" }
    "increment" { value: "x++", mutates: "yes" }
    "cast" { value: "(int) 2.5" }
    "effect" { value: "Log.tick(x)" }
    "field" { value: "f", with: "class A { static int f = 1; }" }
    "switch" { value: "switch (x) { case 6 -> 1; default -> { yield y; } }" }
    "anonymous-class" { value: "new Object() { int get() { return x; } }.get()", mutates: "no" }
    "checked-exception" { value: "Log.risky()", throws: "throws IOException", checked: "yes" }
    "comparison" { value: "x > y", T: "boolean" }
    "string" { value: "\"a\" + x", T: "String" }
    "character" { value: "x > y ? 'a' : 0", T: "char" }
    "null" { value: "null", T: "String", use: "String s = #it; $print(s);" }
    "widened" { value: "x", T: "double", use: "$print(#it / 4);" }
    "widened-before-overflow" { value: "x", T: "long", use: "$print(#it * 2000000000);" }
    "narrowed-constant" { value: "97", T: "char" }
    "boxed" { value: "x", T: "Integer", use: "Log.show(#it);" }
    "boxed-as-receiver" {
        value: "Integer.valueOf(x)", T: "Integer", use: "$print(#it.compareTo(y));",
    }
    "unboxed" {
        value: "Integer.valueOf(0)", T: "int",
        use: "List<Integer> all = new ArrayList<>(List.of(5, 0)); all.remove(#it); $print(all);",
    }
    "upcast" {
        value: "\"a\"", T: "Object", use: "$print(Pick.of(#it));",
        with: "class Pick { static int of(Object v) { return 1; }
                static int of(String v) { return 2; } }",
    }
    "lambda" {
        value: "() -> y", T: "IntSupplier", use: "IntSupplier s = #it; $print(s.getAsInt());",
    }
    "lambda-as-object" {
        value: "() -> y", T: "IntSupplier", use: "Object s = (IntSupplier) #it; $print(s != null);",
    }
    "method-reference" {
        value: "Math::abs", T: "IntUnaryOperator",
        use: "IntUnaryOperator s = #it; $print(s.applyAsInt(-x));",
    }
    "diamond" {
        value: "new ArrayList<>()", T: "List<String>", use: "List<String> all = #it; $print(all);",
    }
    "generic-call" {
        value: "List.of()", T: "List<String>", use: "$print(String.join(\"a\", #it));",
    }
    "wildcard" {
        value: "((List<? extends Number>) List.of(x)).get(0)", T: "Number",
        use: "$print(#it.intValue());",
    }
    "intersection" { value: "x > y ? 1 : \"a\"", T: "Object" }
    "array" { value: "new int[] {x, y}", T: "int[]", use: "$print(#it[1]);" }
    "array-as-varargs" {
        value: "new String[] {\"a\", \"b\"}", T: "Object[]", use: "$print(List.of(#it).size());",
    }
    "pattern" { value: "(Object) x instanceof Integer i && i > y", T: "boolean" }
};

/// `use` is statements around the expression `it`. `partial` is a value that may throw.
pub(super) const POSITION: Dimension = dimension! { "position":
    "argument" { use: "$print(#it);" }
    "initializer" { use: "var u = #it; $print(u);" }
    "brackets" { use: "$print((#it));" }
    "factor" { use: "$print(2 * #it);", T: "int" }
    "subtrahend" { use: "$print(20 - #it);", T: "int" }
    "negated" { use: "$print(-#it);", T: "int" }
    "negated-negation" { use: "$print(-#it);", value: "-x", T: "int" }
    "factor-that-is-quotient" { use: "$print(5 * #it);", value: "x / 4", T: "int" }
    "cast" { use: "$print((double) #it / 4);", T: "int" }
    "concatenated" { use: "$print(\"a\" + #it);" }
    "fraction-added" { use: "$print(0.1 + #it);", value: "0.2 + 0.3", T: "double" }
    "index" { use: "int[] all = new int[99]; all[#it & 7] = 1; $print(all[1]);", T: "int" }
    "compound-assignment" { use: "int u = 2; u *= #it; $print(u);", T: "int" }
    "after-effect" { use: "$print(Log.tick(1) + #it);", value: "Log.tick(2)", T: "int" }
    "after-write" { use: "$print(++x + #it);", T: "int", mutates: "yes" }
    "after-field-write" {
        use: "$print(bump() + #it);", value: "f", T: "int",
        with: "class A { static int f = 1; static int bump() { return f++; } }",
    }
    "guarded-by-and" { use: "$print(y != 3 && #it > 0);", value: "#partial", T: "int" }
    "guarded-by-conditional" { use: "$print(x < y ? #it : 0);", value: "Log.tick(x)", T: "int" }
    "if-condition" { use: "if (#it > 0) { $print(1); }", T: "int" }
    "else-if-condition" {
        use: "if (x > y) { $print(1); } else if (#it > 0) { $print(2); }", value: "Log.tick(x)",
        T: "int",
    }
    "branch-without-braces" { use: "if (x < y) $print(#it); else $print(0);" }
    "while-condition" {
        use: "int i = 0; while (#it > 7 && i++ < 3) { x--; } $print(i);", T: "int", mutates: "yes",
    }
    "do-condition" {
        use: "int i = 0; do { x--; } while (#it > 6 && i++ < 3); $print(i);", T: "int",
        mutates: "yes",
    }
    "for-start" { use: "for (int i = #it, j = 0; j < 1; j++) { $print(i); }", T: "int" }
    "for-step" { use: "for (int i = 0; i < 2; i++, $print(#it)) { x++; }", mutates: "yes" }
    "lambda-body" {
        use: "Supplier<Object> s = () -> #it; $print(0); $print(s.get());", mutates: "no",
        checked: "no",
    }
    "switch-subject" {
        use: "switch (#it) { case 9 -> $print(1); default -> $print(2); }", T: "int",
    }
    "switch-arm" { use: "$print(switch (x) { case 6 -> #it; default -> 0; });", T: "int" }
    "switch-group" { use: "switch (x) { case 6: $print(#it); default: $print(0); }" }
    "case-guard" {
        use: "switch ((Object) y) { case Integer j when #it > j -> $print(1);
                default -> $print(2); }",
        T: "int", mutates: "no",
    }
    "labelled-loop" {
        use: "again: for (int i = #it, j = 0; j < 2; j++) { $print(i); continue again; }", T: "int",
    }
    "assertion" { use: "assert #it > 0;", value: "Log.tick(x)", T: "int" }
    "in-try" {
        use: "try { $print(#it); } catch (ArithmeticException e) { $print(0); }", value: "#partial",
        T: "int",
    }
    "resource" {
        use: "try (Open a = new Open(1); Open b = new Open(#it)) { $print(0); }",
        value: "Log.tick(x)", T: "int",
        with: "class Open implements AutoCloseable { Open(int v) { $print(v); }
                public void close() {} }",
    }
    "second-declarator" { use: "int u = x++, w = #it; $print(u + w);", T: "int", mutates: "yes" }
    "array-element" { use: "Object[] all = {x, #it}; $print(all[1]);" }
};

/// What holds `body`, with `x` as 6 and `y` as 3.
pub(super) const HOST: Dimension = dimension! { "host":
    "method" { host: "void m(int x, int y) $throws { $body }", run: "new A().m(6, 3);", throws: "" }
    "static-method" { host: "static void m(int x, int y) $throws { $body }", instance: "no" }
    "generic-method" { host: "<V> void m(int x, int y) $throws { $body }" }
    "constructor" { host: "A(int x, int y) $throws { $body }", run: "new A(6, 3);", creates: "no" }
    "initializer" {
        host: "{ int x = 6, y = 3; $body }", run: "new A();", checked: "no", returns: "no",
        creates: "no",
    }
    "lambda-in-field" {
        host: "IntBinaryOperator m = (x, y) -> { $body return 0; };",
        run: "new A().m.applyAsInt(6, 3);", checked: "no", returns: "no",
    }
    "anonymous-class" {
        host: "void m() $throws {
                new Object() { void run(int x, int y) $throws { $body } }.run(6, 3); }",
        run: "new A().m();",
    }
    "default-method" {
        host: "default void m(int x, int y) $throws { $body }", with: "interface A {}",
        run: "new A() {}.m(6, 3);", creates: "no", owner: "interface",
    }
    "enum" { with: "enum A { ONE }", run: "A.ONE.m(6, 3);", creates: "no" }
};
