//! The generators of the original ASTGen: a field `f` of a class `A`, and code that refers to it.

use astgen_core::BoxGen;

use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

/// One class declares the field and refers to it. `more` adds the dimensions of a refactoring.
pub(super) fn single_class_field_reference(more: &[Dimension]) -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "class A { $field $site } $run",
        body: "$before $setup $use $print(#place $element);", before: "", setup: "", Referrer: "A",
    };
    compose(SKELETON, &[&[DECLARATION, TYPE, REFERENCE, RECEIVER, SITE], more].concat())
}

/// One class declares the field and another refers to it. They are related by containment and by
/// inheritance.
pub(super) fn double_class_field_reference(more: &[Dimension]) -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "$layout",
        referrer: "class B $heritage { $method }",
        method: "public void m() { $before $setup $use $print(#place $element); }",
        field: "$access $T §f = #initial;", T: "int", initial: "1", other: "2", element: "",
        before: "", Referrer: "B",
    };
    compose(SKELETON, &[&[CONTAINMENT, INHERITANCE, ACCESS, OPERATION], more].concat())
}

const DECLARATION: Dimension = dimension! { "declaration":
    "plain" { field: "$modifiers $T §f = #initial;", modifiers: "" }
    "private" { modifiers: "private", hidden: "yes" }
    "protected" { modifiers: "protected" }
    "public" { modifiers: "public" }
    "static" { modifiers: "static", is_static: "yes" }
    "final" { modifiers: "final", writes: "no" }
    "constant" { modifiers: "static final", is_static: "yes", writes: "no" }
    "volatile" { modifiers: "volatile" }
    "annotated" { modifiers: "/** See {@link #f}. */ @Deprecated" }
    "uninitialized" { field: "$modifiers $T §f;", number: "yes" }
    "first-of-two" { field: "$modifiers $T §f = #initial, h = f;" }
    "second-of-two" { field: "$modifiers $T h = #other, §f = #initial;" }
    "sibling-used-outside" {
        field: "$modifiers $T §f = #initial, h = #other;", hidden: "no",
        with: "$print(new A().h $element);",
    }
    "blank-final" {
        field: "final $T §f; A() { this.f = #initial; }", modifiers: "", writes: "no",
        constructor: "taken",
    }
    "brackets-after-name" {
        field: "$modifiers int §f[] = {1};", T: "int[]", other: "new int[] {2}", element: "[0]",
        number: "no",
    }
};

/// `element` leads from a value to a part of it that prints the same in every run.
pub(super) const TYPE: Dimension = dimension! { "type":
    "int" { T: "int", initial: "1", other: "2", element: "" }
    "byte" { T: "byte", initial: "127", mention: "2" }
    "char" { T: "char", initial: "'a'", other: "'b'", mention: "2" }
    "long" { T: "long", mention: "2" }
    "double" { T: "double", initial: "1.5", integral: "no", mention: "2" }
    "boolean" { T: "boolean", initial: "true", other: "false", number: "no", mention: "2" }
    "boxed" { T: "Integer", number: "no", mention: "2" }
    "string" { T: "String", initial: "\"a\"", other: "\"b\"", number: "no", mention: "2" }
    "array" {
        T: "int[]", initial: "{1}", other: "new int[] {2}", element: "[0]", number: "no",
        mention: "2",
    }
    "list" {
        T: "List<String>", initial: "new ArrayList<>()", other: "List.of(\"b\")", number: "no",
        mention: "2",
    }
};

const REFERENCE: Dimension = dimension! { "reference":
    "read" { use: "" }
    "write" { use: "#place = #other;", writes: "yes" }
    "write-as-value" { use: "$print((#place = #other) $element);", writes: "yes" }
    "write-chain" { use: "$T v; v = #place = #other; $print(v $element);", writes: "yes" }
    "write-itself" { use: "#place = #place;", writes: "yes" }
    "write-in-brackets" { use: "(#place) = #other;", writes: "yes" }
    "write-narrowed-constant" { use: "#place = 2;", T: "short", number: "yes", writes: "yes" }
    "increment" { use: "#place++;", number: "yes", writes: "yes" }
    "decrement-before" { use: "--#place;", number: "yes", writes: "yes" }
    "increment-as-value" { use: "$print(#place++);", number: "yes", writes: "yes" }
    "increment-before-as-value" { use: "$print(++#place * 2);", number: "yes", writes: "yes" }
    "increment-in-brackets" { use: "(#place)++;", number: "yes", writes: "yes" }
    "increment-narrow" { use: "#place++;", T: "short", number: "yes", writes: "yes" }
    "increment-through-call" {
        use: "#place++;", place: "Log.pass(this).f", instance: "yes", number: "yes", writes: "yes",
    }
    "add" { use: "#place += 2;", number: "yes", writes: "yes" }
    "add-fraction" { use: "#place += 1.5;", number: "yes", writes: "yes" }
    "add-as-value" { use: "$print(#place += 2);", number: "yes", writes: "yes" }
    "add-through-index" {
        use: "A[] all = {new A(), new A()}; int i = 0; all[i++].f += 2; $print(i);", number: "yes",
        writes: "yes", creates: "yes",
    }
    "subtract-difference" { use: "#place -= 5 - 2;", number: "yes", writes: "yes" }
    "multiply-conditional" {
        use: "#place *= Log.tick(1) > 0 ? 3 : 4;", number: "yes", writes: "yes",
    }
    "add-assignment" { use: "#place += #place = 5;", number: "yes", writes: "yes" }
    "shift" { use: "#place >>>= 1;", number: "yes", integral: "yes", writes: "yes" }
    "append-sum" {
        use: "#place += 1 + 2;", T: "String", initial: "\"a\"", other: "\"b\"", writes: "yes",
    }
    "and" {
        use: "#place &= false || true;", T: "boolean", initial: "false", other: "true",
        writes: "yes",
    }
    "element-write" {
        use: "#place[0]++;", T: "int[]", initial: "{1}", other: "null", element: "[0]",
    }
    "loop-step" {
        use: "for (int i = 0; i < 2; i++, #place++) { $print(i); }", number: "yes", writes: "yes",
    }
    "loop-start" {
        use: "int i = 0; for (#place = #other; i < 1; i++) { $print(i); }", writes: "yes",
    }
    "lambda-statement" { use: "Runnable r = () -> #place = #other; r.run();", writes: "yes" }
    "lambda-value" {
        use: "Supplier<Object> s = () -> #place++; $print(s.get());", number: "yes", writes: "yes",
    }
    "switch-arm-value" {
        use: "$print(switch (1) { default -> #place = #other; } $element);", element: "",
        writes: "yes",
    }
    "case-label" {
        use: "switch (1) { case f: $print(3); }", modifiers: "static final", T: "int",
        is_static: "yes", writes: "no",
    }
    "constant-narrowed" {
        use: "byte b = f; $print(b);", modifiers: "final", T: "int", field: "final int §f = 1;",
        instance: "yes", writes: "no",
    }
    "resource" {
        use: "try (f) { $print(3); }", T: "C", initial: "new C()", element: ".k",
        modifiers: "final", instance: "yes", writes: "no",
        with: "class C implements AutoCloseable { int k; public void close() { k++; } }",
    }
    "method-reference" {
        use: "Supplier<String> s = #place::trim; $print(s.get());", T: "String", initial: "\"a\"",
        other: "\"b\"",
    }
    "own-receiver" {
        use: "#place = new A(); f.f = this; f.f.f = f;", T: "A", initial: "null",
        element: "== null", instance: "yes", writes: "yes",
    }
};

const RECEIVER: Dimension = dimension! { "receiver":
    "none" { place: "f" }
    "this" { place: "this.f", instance: "yes" }
    "qualified-this" { place: "A.this.f", instance: "mixed" }
    "local" { place: "a.f", setup: "A a = new A();", creates: "yes" }
    "call" { place: "Log.pass(A.this).f", instance: "mixed" }
    "creation" { place: "new A().f", creates: "yes" }
    "cast" { place: "((A) o).f", setup: "Object o = A.this;", instance: "mixed" }
    "conditional" {
        place: "(Log.next() > 1 ? A.this : a).f", setup: "A a = new A();", instance: "mixed",
        creates: "yes",
    }
    "type" { place: "A.f", modifiers: "static", is_static: "yes" }
    "null-for-static" { place: "Log.<A>pass(null).f", modifiers: "static", is_static: "yes" }
};

const SITE: Dimension = dimension! { "site":
    "method" { site: "void m() { $body }", run: "new A().m();" }
    "constructor" { site: "A() { $body }", run: "new A();", creates: "no", constructor: "site" }
    "initializer" { site: "{ $body }", run: "new A();", creates: "no", constructor: "site" }
    "static-initializer" {
        site: "static { $body }", run: "new A();", modifiers: "static", is_static: "yes",
        instance: "no",
    }
    "lambda" { site: "void m() { Runnable site = () -> { $body }; site.run(); }" }
    "anonymous-class" {
        site: "void m() { new Object() { void run() { $body } }.run(); }", instance: "mixed",
    }
    "generic-class" { with: "class A<X> {}" }
    "enum" {
        with: "enum A { ONE }", run: "A.ONE.m();", creates: "no", hidden: "mixed",
        constructor: "enum",
    }
};

const CONTAINMENT: Dimension = dimension! { "containment":
    "separate" { layout: "class A { $field } $referrer new B().m();" }
    "member" { layout: "class A { $field $referrer } new A().new B().m();", nested: "yes" }
    "static-member" { layout: "class A { $field static $referrer } new A.B().m();", nested: "yes" }
    "local" {
        layout: "class A { $field void host() { $referrer new B().m(); } } new A().host();",
        nested: "yes", named: "no",
    }
    "anonymous" {
        layout: "class A { $field void host() { new $Base() { $method }.m(); } } new A().host();",
        nested: "yes", named: "no",
    }
    "outer" {
        layout: "class B { $method static class A { $field } } new B().m();", heritage: "",
        nested: "yes", named: "no",
    }
    "siblings" {
        layout: "class Main { static class A { $field } static $referrer } new B().m();",
        nested: "yes", named: "no",
    }
    "other-file" { layout: "public class A { $field } $referrer new B().m();", nested: "no" }
    "other-package" {
        layout: "class A { $field } new B().m(); package q; $referrer", access: "public",
        nested: "no", named: "no",
    }
};

const INHERITANCE: Dimension = dimension! { "inheritance":
    "unrelated" { heritage: "", Base: "Object", setup: "A a = new A();", place: "a.f" }
    "subclass" { heritage: "extends A", Base: "A", setup: "", place: "f", inherited: "yes" }
    "subclass-through-super" { heritage: "extends A", Base: "A", setup: "", place: "super.f" }
    "subclass-through-cast" { heritage: "extends A", Base: "A", setup: "", place: "((A) this).f" }
    "subclass-that-hides" {
        heritage: "extends A", Base: "A", setup: "$print(f);", place: "super.f",
        with: "class B { int f = 9; }", named: "yes",
    }
    "inner-subclass" {
        heritage: "extends A", Base: "A", setup: "$print(f);", place: "A.this.f",
        layout: "class A { $field $referrer } new A().new B().m();", nested: "yes",
    }
    "outer-super" {
        heritage: "", setup: "", place: "C.super.f",
        layout: "class A { $field } class C extends A { $referrer } new C().new B().m();",
        inherited: "yes",
    }
    "protected-across-packages" {
        heritage: "extends A", setup: "", place: "f", access: "protected",
        layout: "class A { $field } new B().m(); package q; $referrer", named: "no",
    }
    "superclass" { with: "class A extends B {}", nested: "no", named: "yes" }
    "interface" {
        with: "interface A {}", heritage: "implements A", Base: "A", setup: "", place: "f",
        access: "", use: "", named: "yes",
    }
    "static-import" {
        with: "import static p.A.f;", setup: "", place: "f", access: "static", named: "yes",
    }
    "generic-subclass" {
        with: "class A<X> {}", heritage: "extends A<Integer>", Base: "A<Integer>", setup: "",
        place: "f", T: "X", initial: "null", use: "#place = 2; #place++;", inherited: "yes",
    }
};

const ACCESS: Dimension = dimension! { "access":
    "package" { access: "" }
    "private" {
        access: "private", nested: "yes", inherited: "no",
        layout: "class A { $field $referrer } new A().new B().m();",
    }
    "protected" { access: "protected" }
    "static" { access: "static" }
};

const OPERATION: Dimension = dimension! { "operation":
    "read" { use: "" }
    "write" { use: "#place = #other;" }
    "increment" { use: "#place++;" }
    "add" { use: "#place += 2;" }
    "write-super" {
        use: "#place = 2; #place += 3;", heritage: "extends A", Base: "A", setup: "",
        place: "super.f",
    }
};
