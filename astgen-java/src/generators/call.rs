//! Where and how the method `m` of `A` is called.

use super::piece::{Dimension, dimension, piece};

/// `call` is the statements of `A.test`. `functional` is an interface that `m` fits.
pub(super) const CALL: Dimension = dimension! { "call":
    "plain" {
        call: "$print(m($arguments));",
        functional: "interface F { $generics int call($parameters) $throws; }",
    }
    "this" { call: "$print(this.m($arguments));" }
    "receiver-with-effect" { call: "$print(Log.pass(this).m($arguments));" }
    "twice" { call: "$print(m($arguments) + m($arguments));" }
    "outside" { with: "$print(new A().m($arguments));", hidden: "no" }
    "through-subclass" {
        with: "class D extends A { int call() $throws { return super.m($arguments); } }
            $print(new D().call());",
        hidden: "no",
    }
    "lambda" { call: "IntSupplier s = () -> m($arguments); $print(s.getAsInt());", checked: "no" }
    "method-reference" {
        call: "F f = this::m; $print(f.call($arguments));", with: "$functional", instance: "yes",
    }
    "static-method-reference" {
        call: "F f = A::m; $print(f.call($arguments));", with: "$functional", modifiers: "static",
        instance: "no", virtual: "no",
    }
    "super-method-reference" {
        with: "$functional class D extends A { F f = super::m; }
            $print(new D().f.call($arguments));",
        instance: "yes", hidden: "no",
    }
    "anonymous-class" {
        call: "new Object() { void run() $throws { $print(m($arguments)); } }.run();",
    }
    "inner-class" {
        with: "class A { class D { int call() $throws { return A.this.m($arguments); } } }
            $print(new A().new D().call());",
    }
    "field-initializer" {
        with: "class A { int kept = m($arguments); } $print(new A().kept);", checked: "no",
    }
    "static-import" {
        with: "import static p.A.m; $print(m($arguments));", modifiers: "static", instance: "no",
        virtual: "no",
    }
    "other-package" {
        with: "$print(D.call()); package q;
            class D { public static int call() $throws { return new A().m($arguments); } }",
        modifiers: "public",
    }
    "enum-constant" {
        with: "enum E { ONE(new A().m($arguments)); final int k; E(int k) { this.k = k; } }
            $print(E.ONE.k);",
        checked: "no", hidden: "no",
    }
    "javadoc" { with: "class A { /** See {@link #m}. */ void documented() {} }" }
};
