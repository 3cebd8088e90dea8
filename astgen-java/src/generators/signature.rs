//! Methods whose signature is to change, among methods that have the new one.
//!
//! No argument that is moved or dropped has a side effect: the user asks for that change in behaviour.

use astgen_core::BoxGen;

use super::call::CALL;
use super::method::{MODIFIERS, OVERRIDING};
use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

pub(super) fn recipes() -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "class A { $modifiers $generics int $name($parameters) $throws {
                    $first return #seen; } void test() $throws { $before $call } } new A().test();",
        name: "§m", generics: "", parameters: "int x, $rest", rest: "long y", arguments: "1, 2", seen: "x", first: "", before: "",
    };
    compose(SKELETON, &[CHANGE, MODIFIERS, CALL, OVERRIDING])
}

const CHANGE: Dimension = dimension! { "change":
    "swap" { rule: "swap" }
    "swap-same-types" { rule: "swap", rest: "int y", seen: "x - y" }
    "swap-before-varargs" {
        rule: "swap", rest: "long y, int... z", arguments: "1, 2, 3, 4", seen: "x + z.length",
    }
    "swap-varargs" { rule: "swap", rest: "int... y", arguments: "1, 2, 3", seen: "x + y.length" }
    "swap-brackets-after-name" {
        rule: "swap", rest: "int y[]", arguments: "1, new int[2]", seen: "x + y.length",
    }
    "swap-annotated" { rule: "swap", rest: "@Deprecated final long y" }
    "swap-generic" { rule: "swap", generics: "<V>", rest: "V y", parameters: "int x, $rest" }
    "swap-in-recursion" { rule: "swap", first: "if (x > 0) { return m(x - 1, y) + 7; }" }
    "swap-in-nested-call" { rule: "swap", before: "$print(m(m(3, 4), 5));" }
    "swap-meets-sibling" {
        rule: "swap", with: "class A { int m(long y, int x) { return 8; } }", arguments: "1, 2L",
        parameters: "int x, $rest", refuse: "the class has a method with the new signature",
    }
    "swap-meets-inherited" {
        rule: "swap",
        with: "class Top { int m(long y, int x) { return 8; } } class A extends Top {}",
        arguments: "1, 2L", before: "$print(m(1L, 2));",
    }
    "swap-meets-subclass" {
        rule: "swap",
        with: "class G extends A { int m(long y, int x) { return 8; } } new G().test();",
        arguments: "1, 2L",
    }
    "swap-captures-call" {
        rule: "swap", with: "class A { int m(double y, int x) { return 8; } }", arguments: "1, 2L",
        before: "$print(m(1L, 2));",
    }
    "swap-in-functional-interface" {
        rule: "swap", name: "m",
        with: "interface J { int §k(int x, int y); } J j = (x, y) -> x - y; $print(j.k(1, 2));",
    }
    "swap-in-constructor" {
        rule: "swap", name: "m",
        with: "class G { §G(int x, long y) { $print(x); } G() { this(3, 4); } } new G();
            new G(5, 6) {};",
    }
    "swap-in-enum-constructor" {
        rule: "swap", name: "m",
        with: "enum G { ONE(3, 4) {}; §G(int x, long y) { $print(x); } } G.values();",
    }
    "swap-in-canonical-constructor" {
        rule: "swap", name: "m",
        with: "record G(int x, int y) { §G(int x, int y) { this.x = x; this.y = y; } }
            $print(new G(3, 4).x());",
    }
    "add-to-implicit-super-call" {
        rule: "add=int z=3", name: "m",
        with: "class G { §G() { $print(8); } } class H extends G {} new H(); Supplier<G> s = G::new;
            s.get();",
    }
    "remove" { rule: "remove=1" }
    "remove-first" { rule: "remove=0", seen: "(int) y" }
    "remove-used" { rule: "remove=0", seen: "x" }
    "remove-used-beside-field" {
        rule: "remove=0", seen: "x", with: "class A { static int x = 8; }",
    }
    "remove-used-in-lambda" { rule: "remove=0", seen: "((IntSupplier) () -> x).getAsInt()" }
    "remove-used-by-override" {
        rule: "remove=1",
        with: "class G extends A { public int m(int x, long z) { return (int) z; } }
            new G().test();",
        virtual: "yes", parameters: "int x, $rest",
    }
    "remove-varargs" { rule: "remove=1", rest: "int... y", arguments: "1, 2, 3" }
    "remove-infers-type" {
        rule: "remove=1", generics: "<V>", rest: "List<V> y", arguments: "1, List.of()",
        parameters: "int x, $rest",
    }
    "remove-meets-inherited" {
        rule: "remove=1", with: "class Top { int m(int x) { return 8; } } class A extends Top {}",
        before: "$print(m(1));",
    }
    "remove-captures-call" {
        rule: "remove=1", with: "class A { int m(long x) { return 8; } }", before: "$print(m(1));",
    }
    "remove-loses-call" {
        rule: "remove=1", with: "class A { int m(int x) { return 8; } }",
        parameters: "long x, $rest", seen: "(int) x",
    }
    "add" { rule: "add=int z=3" }
    "add-null" { rule: "add=String z=null" }
    "add-library-type" { rule: "add=java.util.List<String> z=null" }
    "add-varargs" { rule: "add=int... z=3" }
    "add-after-varargs" { rule: "add=int z=3", rest: "int... y" }
    "add-in-recursion" { rule: "add=int z=3", first: "if (x > 0) { return m(x - 1, y) + 7; }" }
    "add-named-as-parameter" { rule: "add=int x=3", refuse: "the method has a parameter `x`" }
    "add-named-as-local" { rule: "add=int z=3", first: "int z = 8; $print(z);" }
    "add-named-as-field" {
        rule: "add=int z=3", first: "$print(z);", with: "class A { static int z = 8; }",
    }
    "add-named-as-local-of-override" {
        rule: "add=int z=3",
        with: "class G extends A { $twin { int z = 8; return z; } } new G().test();",
        virtual: "yes",
    }
    "add-meets-subclass" {
        rule: "add=int z=3",
        with: "class G extends A { int m(int x, long y, int z) { return 8; } } new G().test();",
    }
    "add-loses-call" {
        rule: "add=long z=3", with: "class A { int m(int x, long y, int z) { return 8; } }",
    }
    "add-makes-call-ambiguous" {
        rule: "add=String z=null",
        with: "class A { int m(int x, long y, Integer z) { return 8; } }",
    }
    "make-public" { rule: "visibility=public" }
    "make-protected" { rule: "visibility=protected" }
    "make-private" { rule: "visibility=private" }
    "make-private-while-used" {
        rule: "visibility=private", with: "$print(new A().m($arguments));", hidden: "no",
    }
    "make-private-loses-call" {
        rule: "visibility=private",
        with: "class A { int m(double x, double y) { return 8; } } $print(new A().m(1, 2));",
    }
    "make-private-while-overridden" {
        rule: "visibility=private",
        with: "class G extends A { $twin { return 8; } } new G().test();", virtual: "yes",
    }
    "make-package-while-used" {
        rule: "visibility=package", modifiers: "public",
        with: "$print(G.call()); package q;
            class G { public static int call() $throws { return new A().m($arguments); } }",
    }
    "make-public-captures-call" {
        rule: "visibility=public", modifiers: "private", hidden: "yes", virtual: "no",
        with: "class A { int m(double x, double y) { return 8; } } $print(new A().m(1, 2));",
    }
    "make-public-gains-override" {
        rule: "visibility=public", modifiers: "private", hidden: "yes", virtual: "no",
        with: "class G extends A { $twin { return 8; } } new G().test();",
    }
    "make-public-gains-foreign-override" {
        rule: "visibility=public", modifiers: "",
        with: "A g = new G(); g.test(); package q; class G extends A { $twin { return 8; } }",
    }
    "return-long" { rule: "return=long" }
    "return-boxed" { rule: "return=Integer" }
};
