//! Fields to rename from `f` to `g`, among other things of those names.

use astgen_core::{BoxGen, Gen};

use super::field::{double_class_field_reference, single_class_field_reference};
use super::piece::{Dimension, Recipe, dimension, piece};

pub(super) fn recipes() -> BoxGen<Recipe> {
    // A rename treats all operators alike, so the budget goes to the clashes.
    let single = single_class_field_reference(&[CLASH, NEW_NAME])
        .pinned("reference", "read")
        .pinned("type", "int");
    let double = double_class_field_reference(&[REFERRER_CLASH]);
    single.labelled("program", "single").chain(double.labelled("program", "double")).boxed()
}

const NEW_NAME: Dimension = dimension! { "new-name":
    "g" { new_name: "g" }
    "keyword" { new_name: "int", refuse: "`int` is a keyword" }
    "contextual-keyword" { new_name: "yield" }
    "non-ascii" { new_name: "größe" }
    "used-type" { new_name: "System" }
    "own-type" { new_name: "A" }
    "used-package" { new_name: "java", before: "$print(java.lang.Math.abs(3));" }
};

const CLASH: Dimension = dimension! { "clash":
    "none" {}
    "sibling" { with: "class A { int g = 7; }", new_name: "g", refuse: "the class has a field `g`" }
    "method" { with: "class A { static int g() { return 7; } }", before: "$print(g());" }
    "local" { before: "int g = 7; $print(g);" }
    "later-local" {
        with: "class A { void n() { $print(f); int g = f; $print(g); } } new A().n();",
        creates: "yes",
    }
    "parameter" {
        with: "class A { void n(int g) { $print(f + g); } } new A().n(7);", creates: "yes",
    }
    "parameter-assigned-to-it" {
        with: "class A { void n(int g) { f = g; $print(this.f); } } new A().n(7);", creates: "yes",
        writes: "yes",
    }
    "lambda-parameter" {
        before: "IntConsumer c = g -> $print(#place + g); c.accept(7);", setup: "",
    }
    "pattern-variable" {
        before: "Object p = 7; if (!(p instanceof Integer g)) { throw new Error(); }",
    }
    "inherited-and-used" {
        with: "class Top { static int g = 7; } class A extends Top {}", before: "$print(g);",
        creates: "yes",
    }
    "inherited-and-used-outside" {
        with: "class Top { int g = 7; } class A extends Top {} $print(new A().g);", creates: "yes",
    }
    "interface-constant" {
        with: "interface I { int g = 7; } class A implements I {}", before: "$print(g);",
    }
    "interface-of-subclass" {
        with: "interface I { int g = 7; } class C extends A implements I { int n() { return g; } }
            $print(new C().n());",
        creates: "yes",
    }
    "subclass-field" {
        with: "class C extends A { int g = 7; int n() { return f + g; } } $print(new C().n());",
        creates: "yes", hidden: "no",
    }
    "inner-field" {
        with: "class A { class C { int g = 7; int n() { return f; } } }
            $print(new A().new C().n());",
        creates: "yes",
    }
    "inner-inherited-field" {
        with: "class D { int g = 7; } class A { class C extends D { int n() { return f; } } }
            $print(new A().new C().n());",
        creates: "yes",
    }
    "local-around-subclass" {
        with: "int g = 7; new A() { void n() { $print(g); } }.n();", creates: "yes",
    }
    "outer-field-around-subclass" {
        with: "class C { int g = 7; class D extends A { int n() { return g; } } }
            $print(new C().new D().n());",
        creates: "yes",
    }
    "static-import" {
        with: "import static p.C.g; class C { static int g = 7; }", before: "$print(g);",
    }
    "both-imported" {
        with: "import static p.A.*; import static p.C.*; class C { static int g = 7; }
            $print(f + g);",
        modifiers: "static",
    }
    "type-as-qualifier" { with: "class g { static int k = 7; }", before: "$print(g.k);" }
    "enum-constant-in-switch" {
        with: "enum E { f, g }",
        before: "switch (E.f) { case f -> $print(7); case g -> $print(8); }",
    }
    "getter" {
        with: "class A { int getF() { return f; } } $print(new A().getF());", creates: "yes",
    }
    "getter-that-implements" {
        with: "interface I { int getF(); } class A implements I { public int getF() { return f; } }
            I i = new A(); $print(i.getF());",
        creates: "yes",
    }
    "getter-of-new-name-inherited" {
        with: "class Top { int getG() { return 7; } }
            class A extends Top { int getF() { return f; } } $print(new A().getG());",
        creates: "yes",
    }
    "at-use" { field: "$modifiers $T f = #initial;", place: "§f" }
    "record-component" {
        field: "", with: "record A(int §f) {} $print(new A(2).f());", run: "new A(1).m();",
        modifiers: "", site: "void m() { $body }", creates: "no",
    }
    "record-with-accessor" {
        field: "",
        with: "record A(int §f) { public int f() { return f + 1; } } $print(new A(2).f());",
        run: "new A(1).m();", modifiers: "", site: "void m() { $body }", creates: "no",
    }
    "record-with-compact-constructor" {
        field: "", with: "record A(int §f) { A { f = f + 1; } }", run: "new A(1).m();",
        modifiers: "", site: "void m() { $body }", creates: "no",
    }
    "record-with-canonical-constructor" {
        field: "", with: "record A(int §f) { A(int f) { this.f = f + 1; } }", run: "new A(1).m();",
        modifiers: "", site: "void m() { $body }", creates: "no",
    }
    "record-that-implements" {
        field: "",
        with: "interface I { int f(); } record A(int §f) implements I {} I i = new A(2);
            $print(i.f());",
        run: "new A(1).m();", modifiers: "", site: "void m() { $body }", creates: "no",
    }
    "record-with-method-of-new-name" {
        field: "", with: "record A(int §f) { public int g() { return 7; } } $print(new A(2).f());",
        run: "new A(1).m();", modifiers: "", site: "void m() { $body }", creates: "no",
    }
    "record-accessor-reference" {
        field: "",
        with: "record A(int §f) {} Function<A, Integer> read = A::f; $print(read.apply(new A(2)));",
        run: "new A(1).m();", modifiers: "", site: "void m() { $body }", creates: "no",
    }
    "enum-constant" {
        field: "$modifiers $T f = #initial;",
        with: "enum E { §ONE, TWO }
            switch (E.ONE) { case ONE -> $print(7); default -> $print(8); }",
    }
};

const REFERRER_CLASH: Dimension = dimension! { "clash":
    "none" { new_name: "g" }
    "referrer-field" { with: "class B { int g = 7; }", before: "$print(g);", named: "yes" }
    "local" { before: "int g = 7; $print(g);" }
    "field-beside-import" {
        with: "import static p.A.f; class B { int g = 7; }", setup: "", place: "f",
        access: "static", named: "yes",
    }
    "constant-of-subclass" {
        with: "interface I { int g = 7; }", heritage: "extends A implements I", setup: "",
        place: "f", named: "yes", inherited: "yes",
    }
};
