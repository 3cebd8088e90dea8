//! Fields to encapsulate, among methods that have the names of their accessors.

use astgen_core::{BoxGen, Gen};

use super::field::{double_class_field_reference, single_class_field_reference};
use super::piece::{Dimension, Recipe, dimension, piece};

pub(super) fn fields() -> BoxGen<Recipe> {
    let single = single_class_field_reference(&[OWN_ACCESSOR]).labelled("program", "single");
    single
        .chain(double_class_field_reference(&[OTHER_ACCESSOR]).labelled("program", "double"))
        .boxed()
}

const OWN_ACCESSOR: Dimension = dimension! { "accessor":
    "none" {}
    "getter" { with: "class A { $T getF() { Log.tick(7); return f; } }" }
    "setter" {
        with: "class A { void setF($T value) { Log.tick(7); } }", use: "#place = #other;",
        writes: "yes",
    }
    "setter-overload" {
        with: "class A { void setF(long value) { $print(7); } } new A().setF(3);", T: "int",
        creates: "yes",
    }
    "inherited-getter" {
        with: "class Top { public int getF() { return 7; } } class A extends Top {}
            $print(new A().getF());",
        T: "int", creates: "yes", is_static: "no",
    }
    "default-getter" {
        with: "interface I { default int getF() { return 7; } } class A implements I {}
            $print(new A().getF());",
        T: "int", creates: "yes", is_static: "no",
    }
    "getter-in-subclass" {
        with: "class C extends A { public int getF() { return 7; } }", run: "new C().m();",
        site: "void m() { $body }", creates: "yes",
    }
    "getter-in-anonymous-class" {
        site: "void m() { new Object() { int getF() { return 7; } void run() { $body } }.run(); }",
        instance: "mixed",
    }
    "imported-getter" {
        with: "import static p.C.getF; class C { static int getF() { return 7; } }",
        before: "$print(getF());",
    }
};

const OTHER_ACCESSOR: Dimension = dimension! { "accessor":
    "none" {}
    "getter-in-referrer" { with: "class B { public int getF() { return 7; } }", named: "yes" }
    "setter-in-subclass" {
        with: "class B { public void setF(int value) { $print(7); } }", named: "yes",
        heritage: "extends A", setup: "", place: "f", use: "#place = 2;", inherited: "yes",
    }
    "getter-of-outer-class" {
        layout: "class A { $field } class C { int getF() { return 7; } $referrer }
            new C().new B().m();",
        heritage: "extends A", before: "$print(getF());",
    }
};
