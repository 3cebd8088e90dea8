//! How a method `m` of the class `$Home` is declared, and the methods that it overrides or that
//! override it.

use super::piece::{Dimension, dimension, piece};

/// `argument` is a value that `parameters` takes, and `seen` is an `int` made from them.
pub(super) const PARAMETERS: Dimension = dimension! { "parameters":
    "int" { generics: "", parameters: "int x", arguments: "1", seen: "x" }
    "none" { parameters: "", arguments: "", seen: "1" }
    "long" { parameters: "long x", seen: "(int) x" }
    "object" { parameters: "Object x", arguments: "\"a\"", seen: "x.hashCode()" }
    "varargs" { parameters: "int... x", arguments: "1, 2", seen: "x.length" }
    "brackets-after-name" { parameters: "int x[]", arguments: "new int[2]", seen: "x.length" }
    "wildcard" { parameters: "List<? extends Number> x", arguments: "List.of(1)", seen: "x.size()" }
    "generic" { generics: "<V extends Number>", parameters: "V x", seen: "x.intValue()" }
};

pub(super) const MODIFIERS: Dimension = dimension! { "modifiers":
    "none" { modifiers: "", throws: "" }
    "public" { modifiers: "public" }
    "protected" { modifiers: "protected" }
    "private" { modifiers: "private", hidden: "yes", virtual: "no" }
    "static" { modifiers: "static", instance: "no", virtual: "no" }
    "final" { modifiers: "final", virtual: "no" }
    "synchronized" { modifiers: "synchronized" }
    "annotated" { modifiers: "/** Calls nothing. */ @Deprecated" }
    "throws" { throws: "throws IOException", checked: "yes" }
};

/// Relatives of `A.m`, whose signature is `$generics int m($parameters)`.
pub(super) const OVERRIDING: Dimension = dimension! { "overriding":
    "none" { twin: "public $generics int m($parameters)" }
    "overridden" {
        with: "class C extends A { @Override $twin { return 7; } } A c = new C();
            $print(c.m($arguments));",
        virtual: "yes",
    }
    "overridden-with-super-call" {
        with: "class C extends A { $twin $throws { return super.m($arguments) + 7; } }
            $print(new C().m($arguments));",
        virtual: "yes",
    }
    "overridden-anonymously" {
        with: "A c = new A() { $twin { return 7; } }; $print(c.m($arguments));", virtual: "yes",
    }
    "overridden-in-other-package" {
        with: "A c = new C(); $print(c.m($arguments)); package q;
            class C extends A { $twin { return 7; } }",
        modifiers: "protected",
    }
    "twin-in-other-package" {
        with: "A c = new C(); $print(c.m($arguments)); package q;
            class C extends A { $twin { return 7; } }",
        modifiers: "",
    }
    "overrides" {
        with: "class Top { $generics int m($parameters) $throws { return 7; } }
            class A extends Top {} Top top = new A(); $print(top.m($arguments));",
        virtual: "yes",
    }
    "implements" {
        with: "interface I { $twin $throws; } class A implements I {} I i = new A();
            $print(i.m($arguments));",
        modifiers: "public",
    }
    "implements-for-subclass" {
        with: "interface I { $twin $throws; } class C extends A implements I {} I i = new C();
            $print(i.m($arguments));",
        modifiers: "public",
    }
    "implements-generic" {
        with: "interface I<V> { int m(V x, $rest); } class A implements I<Integer> {}
            I<Integer> i = new A(); $print(i.m($arguments));",
        modifiers: "public", parameters: "Integer x, $rest", throws: "",
    }
    "overrides-default" {
        with: "interface I { default $twin $throws { return 7; } } class A implements I {}
            I i = new A(); $print(i.m($arguments));",
        modifiers: "public",
    }
    "hidden" {
        with: "class C extends A { static $generics int m($parameters) { return 7; } }
            $print(C.m($arguments));",
        modifiers: "static", instance: "no", virtual: "no",
    }
    "private-twin-in-superclass" {
        with: "class Top { private $generics int m($parameters) { return 7; }
                int call() { return m($arguments); } } class A extends Top {}
            $print(new A().call());",
    }
};
