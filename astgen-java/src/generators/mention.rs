//! What code mentions that is about to move from the class `$Home` to `$Away`.
//!
//! Each `mention` is an `int`. It may have to be written differently, or mean something else, in its
//! new place. `$Base` is the superclass of `$Home`, and `$Root` is the one of them that has no
//! superclass yet. `$this` and `$super` are those of `$Home`.

use super::piece::{Dimension, dimension, piece};

pub(super) const MENTION: Dimension = dimension! { "mention":
    "nothing" { mention: "2", defaults: "Defaults.super", away_type: "$Away" }
    "field" { mention: "k", with: "class $Home { int k = 2; }", instance: "yes" }
    "field-of-this" { mention: "$this.k", with: "class $Home { int k = 2; }", instance: "yes" }
    "method-of-qualified-this" {
        mention: "$Home.this.k()", with: "class $Home { int k() { return 2; } }", instance: "yes",
    }
    "field-written" { mention: "++k", with: "class $Home { int k = 2; }", instance: "yes" }
    "private-field" { mention: "k", with: "class $Home { private int k = 2; }", instance: "yes" }
    "static-field" { mention: "k", with: "class $Home { static int k = 2; }" }
    "private-static-field" { mention: "$Home.k", with: "class $Home { private static int k = 2; }" }
    "method" { mention: "k()", with: "class $Home { int k() { return 2; } }", instance: "yes" }
    "private-method" {
        mention: "k()", with: "class $Home { private int k() { return 2; } }", instance: "yes",
    }
    "static-method" { mention: "k()", with: "class $Home { static int k() { return 2; } }" }
    "generic-static-method" {
        mention: "$Home.<Integer>k(2)",
        with: "class $Home { private static <V> V k(V v) { return v; } }",
    }
    "inherited-field" {
        mention: "k", with: "class $Base { int k = 2; } class $Home extends $Base {}", base: "near",
        instance: "yes",
    }
    "inherited-method" {
        mention: "k()", with: "class $Base { int k() { return 2; } } class $Home extends $Base {}",
        base: "near", instance: "yes",
    }
    "inherited-static-method" {
        mention: "k()",
        with: "class $Base { static int k() { return 2; } } class $Home extends $Base {}",
        base: "near",
    }
    "interface-constant" {
        mention: "K",
        with: "interface Constants { int K = 2; } class $Home implements Constants {}",
    }
    "super-field" {
        mention: "$super.k",
        with: "class $Base { int k = 2; } class $Home extends $Base { int k = 3; }", base: "near",
        instance: "yes",
    }
    "super-method" {
        mention: "$super.k()",
        with: "class $Base { int k() { return 2; } }
            class $Home extends $Base { int k() { return 3; } }",
        base: "near", instance: "yes",
    }
    "super-method-reference" {
        mention: "((IntSupplier) $super::k).getAsInt()", instance: "yes",
        with: "class $Base { int k() { return 2; } }
            class $Home extends $Base { int k() { return 3; } }",
        base: "near",
    }
    "interface-super" {
        mention: "$defaults.k()", instance: "yes",
        with: "interface Defaults { default int k() { return 2; } }
            class $Home implements Defaults { public int k() { return 3; } }",
    }
    "field-that-hides" {
        mention: "k", with: "class $Base { int k = 2; } class $Home extends $Base { int k = 3; }",
        base: "near", instance: "yes",
    }
    "overload-of-inherited" {
        mention: "k(1)", instance: "yes",
        with: "class $Base { int k(long v) { return 2; } }
            class $Home extends $Base { int k(int v) { return 3; } }",
        base: "near",
    }
    "this-as-argument" {
        mention: "Pick.of($this)", with: "class Pick { static int of($Home v) { return 2; } }",
        instance: "yes",
    }
    "this-picks-overload" {
        mention: "Pick.of($this)", instance: "yes",
        with: "class Pick { static int of(Object v) { return 2; }
                static int of($Home v) { return 3; } static int of($away_type v) { return 4; } }",
    }
    "method-reference" {
        mention: "((IntSupplier) $this::k).getAsInt()",
        with: "class $Home { int k() { return 2; } }", instance: "yes",
    }
    "field-in-lambda" {
        mention: "((IntSupplier) () -> k).getAsInt()", with: "class $Home { int k = 2; }",
        instance: "yes",
    }
    "field-in-anonymous-class" {
        mention: "new Object() { int get() { return k; } }.get()",
        with: "class $Home { int k = 2; }", instance: "yes",
    }
    "this-of-anonymous-class" {
        mention: "new Object() { int j = 2; int get() { return this.j + j; } }.get()",
    }
    "inner-class" {
        mention: "new Part().j", with: "class $Home { class Part { int j = 2; } }", instance: "yes",
    }
    "static-member-class" {
        mention: "new Part().j", with: "class $Home { static class Part { int j = 2; } }",
    }
    "private-member-class" {
        mention: "new Part().j",
        with: "class $Home { private static class Part { private int j = 2; } }",
    }
    "member-enum" {
        mention: "switch (Part.ONE) { case ONE -> 2; }", with: "class $Home { enum Part { ONE } }",
    }
    "type-variable" {
        mention: "new ArrayList<X>().size()", with: "class $Home<X> {}", instance: "yes",
        generic: "yes",
    }
    "library-type" { mention: "List.of(2).size()" }
    "static-import" { mention: "abs(-2)", with: "import static java.lang.Math.abs;" }
    "field-also-in-destination" {
        mention: "k", with: "class $Home { int k = 2; } class $Away { int k = 3; }",
        instance: "yes",
    }
    "static-field-also-in-destination" {
        mention: "k", with: "class $Home { static int k = 2; } class $Away { static int k = 3; }",
    }
    "static-method-also-in-destination" {
        mention: "k()",
        with: "class $Home { static int k() { return 2; } }
            class $Away { static int k() { return 3; } }",
    }
    "overload-in-destination" {
        mention: "k(1)", instance: "yes",
        with: "class $Home { int k(long v) { return 2; } }
            class $Away { int k(int v) { return 3; } }",
    }
    "import-hidden-in-destination" {
        mention: "abs(-2)",
        with: "import static java.lang.Math.abs;
            class $Away { private static int abs(int v) { return 3; } }",
    }
    "type-hidden-in-destination" {
        mention: "Part.j",
        with: "class Part { static int j = 2; }
            class $Away { private static class Part { static int j = 3; } }",
    }
    "protected-in-other-package" {
        mention: "k()", instance: "yes", base: "far",
        with: "class $Root extends Far {} package q; class Far { protected int k() { return 2; } }",
    }
};
