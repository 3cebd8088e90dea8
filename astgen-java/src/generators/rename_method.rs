//! Methods to rename from `m` to `n`, among other methods of those names.

use astgen_core::BoxGen;

use super::call::CALL;
use super::method::{MODIFIERS, OVERRIDING, PARAMETERS};
use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

pub(super) fn recipes() -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "class A { $modifiers $generics int $name($parameters) $throws { return #seen; }
                void test() $throws { $before $call } } new A().test();",
        name: "§m", before: "", rest: "",
    };
    compose(SKELETON, &[MODIFIERS, PARAMETERS, CALL, OVERRIDING, CLASH, NEW_NAME])
}

const NEW_NAME: Dimension = dimension! { "new-name":
    "n" { new_name: "n" }
    "keyword" { new_name: "new", refuse: "`new` is a keyword" }
    "contextual-keyword" { new_name: "yield" }
    "own-type" { new_name: "A" }
    "method-of-object" { new_name: "hashCode", parameters: "", arguments: "", seen: "1" }
    "final-method-of-object" { new_name: "wait", parameters: "long x", seen: "(int) x" }
    "overload-of-equals" { new_name: "equals", before: "$print(equals(1));" }
};

const CLASH: Dimension = dimension! { "clash":
    "none" { other: "$generics int n($parameters) { return 8; }" }
    "sibling" {
        with: "class A { $other }", new_name: "n",
        refuse: "the class has a method `n` with these parameters",
    }
    "same-erasure" {
        with: "class A { int n(List<String> x) { return 8; } }", parameters: "List<Integer> x",
        arguments: "List.of(1)", seen: "x.size()",
    }
    "wider-overload" {
        with: "class A { int n(long x) { return 8; } }", before: "$print(n(1));",
        parameters: "int x",
    }
    "narrower-overload" {
        with: "class A { int n(int x) { return 8; } }", parameters: "long x", seen: "(int) x",
    }
    "boxing-overload" {
        with: "class A { int n(Integer x) { return 8; } }", before: "$print(n(1));",
        parameters: "int x",
    }
    "varargs-overload" {
        with: "class A { int n(int... x) { return 8; } }", before: "$print(n(1));",
        parameters: "int x",
    }
    "ambiguous-overload" {
        with: "class A { int n(String x) { return 8; } }", parameters: "Integer x",
        arguments: "null", seen: "1",
    }
    "overload-of-old-name" {
        with: "class A { int m(String x) { return 8; } }", before: "$print(m(\"b\"));",
        parameters: "int x",
    }
    "overload-makes-reference-inexact" {
        with: "class A { int n(String x) { return 8; }
                static <V> int take(Function<V, Integer> f) { return 9; } }",
        before: "$print(take(this::m));", parameters: "Integer x", instance: "yes", checked: "no",
    }
    "inherited" {
        with: "class Top { $other } class A extends Top {}", before: "$print(n($arguments));",
    }
    "inherited-wider-overload" {
        with: "class Top { int n(double x) { return 8; } } class A extends Top {}",
        before: "$print(n(1));",
    }
    "inherited-static" {
        with: "class Top { static $other } class A extends Top {}",
        before: "$print(n($arguments));", modifiers: "static", instance: "no", virtual: "no",
    }
    "inherited-by-private" {
        with: "class Top { $other } class A extends Top {}", before: "$print(n($arguments));",
        modifiers: "private", hidden: "yes", virtual: "no",
    }
    "default-method" {
        with: "interface J { default $other } class A implements J {}",
        before: "$print(n($arguments));",
    }
    "default-method-of-subclass" {
        with: "interface J { default $other } class G extends A implements J {}
            $print(new G().n($arguments));",
        modifiers: "public",
    }
    "in-subclass" { with: "class G extends A { $other } new G().test();" }
    "overload-in-subclass" {
        with: "class G extends A { int n(int x) { return 8; } } $print(new G().m(1));",
        parameters: "long x", seen: "(int) x", hidden: "no",
    }
    "in-anonymous-subclass" { with: "new A() { $other }.test();" }
    "in-inner-class" {
        with: "class A { class G { $other int call() $throws { return m($arguments); } } }
            $print(new A().new G().call());",
    }
    "other-arity-in-inner-class" {
        with: "class A { class G { void n(char a, char b, char c) {}
                    int call() $throws { return m($arguments); } } }
            $print(new A().new G().call());",
    }
    "inherited-by-inner-class" {
        with: "class H { $other }
            class A { class G extends H { int call() $throws { return m($arguments); } } }
            $print(new A().new G().call());",
    }
    "around-subclass" {
        with: "class G { $other class H extends A { int call() { return n($arguments); } } }
            $print(new G().new H().call());",
    }
    "imported" {
        with: "import static p.G.n; class G { static $other }", before: "$print(n($arguments));",
    }
    "beside-import" {
        with: "import static p.A.m; class Main { static $other } $print(m($arguments));",
        modifiers: "static", instance: "no", virtual: "no",
    }
    "import-shared-with-field" {
        with: "import static p.A.m; class A { static int m = 8; } $print(m($arguments) + m);",
        modifiers: "static", instance: "no", virtual: "no",
    }
    "import-shared-with-overload" {
        with: "import static p.A.m; class A { static int m(char a, char b) { return 8; } }
            $print(m($arguments) + m('a', 'b'));",
        modifiers: "static", instance: "no", virtual: "no",
    }
    "field" { with: "class A { int n = 8; }", before: "$print(n);" }
    "at-call" { name: "m", before: "$print(§m($arguments));" }
    "functional-interface" {
        name: "m", with: "interface J { int §k(int x); } J j = x -> x + 8; $print(j.k(1));",
    }
    "annotation-element" { name: "m", with: "@interface J { int §value(); } @J(8) class G {}" }
    "enum-constant-body" {
        name: "m",
        with: "enum G { ONE { int k() { return 8; } }; abstract int §k(); } $print(G.ONE.k());",
    }
    "record-accessor" {
        name: "m",
        with: "record G(int k) { public int §k() { return k + 8; } } $print(new G(1).k());",
    }
    "implemented-by-record" {
        name: "m",
        with: "interface J { int §k(); } record G(int k) implements J {} J j = new G(8);
            $print(j.k());",
    }
    "record-component" {
        name: "m", with: "record G(int n) { public int §k() { return 8; } } $print(new G(1).n());",
    }
    "implements-library" {
        name: "m",
        with: "class G implements Runnable { public void §run() { $print(8); } }
            Runnable r = new G(); r.run();",
    }
    "two-interfaces-of-lambda" {
        name: "m",
        with: "interface J { int §k(); } interface K { int k(); } interface L extends J, K {}
            L l = () -> 8; $print(l.k());",
    }
    "intersection-bound" {
        name: "m",
        with: "interface J { int §k(); } interface K { int k(); } K k = (J & K) () -> 8;
            $print(k.k());",
    }
};
