//! Members to pull up from `B` to its superclass `A`, and to push down from `A` to `B`.

use astgen_core::BoxGen;

use super::field::TYPE;
use super::mention::MENTION;
use super::method::{MODIFIERS, PARAMETERS};
use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

/// The first choice gives the roles of the classes, here and in [`DOWNWARD`].
const UPWARD: Dimension = dimension! { "hierarchy":
    "two-classes" {
        Home: "B", Away: "A", Base: "A", Root: "A", this: "this", super: "super",
        layout: "class A {} class B extends A { $member $user }",
    }
    "superclass-in-other-file" { with: "public class A {}" }
    "superclass-in-other-package" {
        layout: "class B extends A { $member $user } package q; class A {} package p;",
        base: "none", plain: "no",
    }
    "abstract-superclass" { with: "abstract class A {}", plain: "no" }
    "generic-superclass" {
        layout: "class A<Y> {} class B extends A<String> { $member $user }", base: "none",
    }
    "interface" {
        layout: "interface A {} class B implements A { $member $user }", base: "none", plain: "no",
    }
    "member-classes" {
        layout: "class Main { static class A {} static class B extends A { $member $user } }
            import p.Main.A; import p.Main.B;",
    }
    "subclass-inside-superclass" {
        layout: "class A { static class B extends A { $member $user } } import p.A.B;",
    }
    "outer-field" {
        layout: "class A {} class Main { static int j = 5;
                static class B extends A { $member $user } }",
        mention: "j",
    }
    "three-levels" { with: "class Top {} class A extends Top {}", base: "near" }
    "sibling" { with: "class C extends A {}" }
};

const DOWNWARD: Dimension = dimension! { "hierarchy":
    "two-classes" {
        Home: "A", Away: "B", Base: "Top", Root: "A", this: "this", super: "super",
        layout: "class A { $member } class B extends A { $user }",
    }
    "subclass-in-other-file" { with: "public class B {}" }
    "subclass-in-other-package" {
        layout: "class A { $member } package q; class B extends A { $user } package p;",
        modifiers: "protected", plain: "no",
    }
    "abstract-superclass" { with: "abstract class A {}", plain: "no" }
    "generic-superclass" {
        layout: "class A<X> { $member } class B extends A<String> { $user }",
        mention: "new ArrayList<X>().size()", instance: "yes",
    }
    "raw-superclass" {
        layout: "class A<X extends Number> { $member } class B extends A { $user }",
        mention: "((X) (Object) 2).intValue()", instance: "yes",
    }
    "member-classes" {
        layout: "class Main { static class A { $member } static class B extends A { $user } }
            import p.Main.A; import p.Main.B;",
    }
    "subclass-inside-superclass" {
        layout: "class A { $member static class B extends A { $user } } import p.A.B;",
        modifiers: "",
    }
    "outer-field" {
        layout: "class Main { static int j = 5; static class A { $member } }
            class B extends Main.A { $user }",
        mention: "j", plain: "no",
    }
    "two-subclasses" { with: "class C extends A {}" }
    "three-levels" { with: "class C extends B {} new C().test();" }
    "anonymous-subclass" { with: "new A() { $user }.test();", hidden: "no" }
    "local-subclass" {
        with: "class Main { static void local() $throws { class C extends A { $user }
                    new C().test(); } } local();",
        hidden: "no",
    }
};

const METHOD: Piece = piece! {
    with: "$layout new B().test();",
    member: "$modifiers $generics int §m($parameters) $throws { return #seen + #mention; }",
    user: "public void test() $throws { $use }", use: "$print(m($arguments));",
    twin: "$generics int m($parameters) { return 7; }",
};

const FIELD: Piece = piece! {
    with: "$layout new B().test();",
    member: "$modifiers $T §f = #initial;", initial: "#mention",
    user: "public void test() { $use }", use: "$print(f $element);", throws: "",
};

pub(super) fn methods_to_pull_up() -> BoxGen<Recipe> {
    compose(METHOD, &[UPWARD, MODIFIERS, PARAMETERS, MENTION, AROUND_PULLED_METHOD])
}

pub(super) fn methods_to_push_down() -> BoxGen<Recipe> {
    compose(METHOD, &[DOWNWARD, INHERITABLE, PARAMETERS, MENTION, AROUND_PUSHED_METHOD])
}

pub(super) fn fields_to_pull_up() -> BoxGen<Recipe> {
    compose(FIELD, &[UPWARD, FIELD_DECLARATION, TYPE, MENTION, AROUND_PULLED_FIELD])
}

pub(super) fn fields_to_push_down() -> BoxGen<Recipe> {
    compose(FIELD, &[DOWNWARD, FIELD_DECLARATION, TYPE, MENTION, AROUND_PUSHED_FIELD])
}

const INHERITABLE: Dimension = dimension! { "modifiers":
    "none" { modifiers: "", throws: "" }
    "public" { modifiers: "public" }
    "protected" { modifiers: "protected" }
    "private" { modifiers: "private", use: "$print(1);", hidden: "yes", virtual: "no" }
    "final" { modifiers: "final", virtual: "no" }
    "synchronized" { modifiers: "synchronized" }
    "annotated" { modifiers: "/** Calls nothing. */ @Deprecated" }
    "throws" { throws: "throws IOException", checked: "yes" }
};

const FIELD_DECLARATION: Dimension = dimension! { "declaration":
    "plain" { modifiers: "" }
    "public" { modifiers: "public" }
    "protected" { modifiers: "protected" }
    "private" { modifiers: "private", use: "$print(1);", hidden: "yes" }
    "static" { modifiers: "static", instance: "no" }
    "final" { modifiers: "final", writes: "no" }
    "annotated" { modifiers: "/** A number. */ @Deprecated volatile" }
    "uninitialized" { member: "$modifiers $T §f;", number: "yes", mention: "2" }
    "first-of-two" {
        member: "$modifiers $T §f = #initial, h = #other;", with: "$print(new $Home().h $element);",
        plain: "yes",
    }
    "second-of-two" {
        member: "$modifiers $T h = #other, §f = #initial;", with: "$print(new $Home().h $element);",
        plain: "yes",
    }
    "brackets-after-name" {
        member: "$modifiers int §f[] = {#mention};", T: "int[]", element: "[0]",
    }
    "blank-final" {
        member: "final int §f; $Home() { f = #mention; }", T: "int", modifiers: "", writes: "no",
    }
    "set-by-initializer" { member: "$modifiers int §f; { f = #mention; }", T: "int" }
    "of-type-variable" {
        member: "$modifiers X §f;", with: "class $Home<X> {}", T: "X", instance: "yes",
        mention: "2",
    }
    "of-member-type" {
        member: "$modifiers Piece §f = new Piece();
            static class Piece { public int j = #mention; }",
        T: "Piece", element: ".j", instance: "no",
    }
};

const AROUND_PULLED_METHOD: Dimension = dimension! { "around":
    "nothing" {}
    "called-outside" { with: "$print(new B().m($arguments));", hidden: "no" }
    "recursive" {
        member: "$modifiers int §m(int x) $throws { return x > 0 ? this.m(x - 1) : #mention; }",
        parameters: "int x", instance: "yes",
    }
    "returns-this" {
        member: "$modifiers B §m() $throws { return this; }", use: "$print(m() == this);",
        parameters: "-", mention: "2", instance: "yes",
    }
    "same-in-superclass" {
        with: "class A { $twin } $print(new A().m($arguments));", virtual: "yes", plain: "yes",
    }
    "abstract-in-superclass" {
        with: "abstract class A { abstract $generics int m($parameters) $throws; }", virtual: "yes",
        plain: "yes",
    }
    "overrides-grandparent" {
        with: "class Top { $twin } class A extends Top {} $print(new A().m($arguments));",
        throws: "", virtual: "yes", plain: "yes", base: "near",
    }
    "calls-what-it-overrides" {
        with: "class Top { $twin } class A extends Top {}", mention: "super.m($arguments)",
        throws: "", virtual: "yes", plain: "yes",
    }
    "overridden-called-by-super" {
        with: "class Top { $twin } class A extends Top {}", use: "$print(super.m($arguments));",
        throws: "", virtual: "yes", plain: "yes", base: "near",
    }
    "overrides-default" {
        with: "interface I { default $twin } class A implements I {}
            $print(new A().m($arguments));",
        modifiers: "public", throws: "", plain: "yes",
    }
    "implements-interface" {
        with: "interface I { $generics int m($parameters) $throws; } class B implements I {}",
        modifiers: "@Override public",
    }
    "wider-overload-in-superclass" {
        with: "class A { int m(long x) { return 7; } } $print(new A().m(1));", parameters: "int x",
        plain: "yes",
    }
    "narrower-overload-in-superclass" {
        with: "class A { private int m(int x) { return 7; } }", parameters: "long x",
        seen: "(int) x",
    }
    "same-erasure-in-superclass" {
        with: "class A { private int m(List<String> x) { return 7; } }",
        parameters: "List<Integer> x", arguments: "List.of(1)", seen: "x.size()",
    }
    "same-in-sibling" { with: "class C extends A { $twin } $print(new C().m($arguments));" }
    "other-result-in-sibling" {
        with: "class C extends A { $generics long m($parameters) { return 7; } }",
    }
    "static-in-sibling" { with: "class C extends A { static $twin }" }
    "private-in-sibling" { with: "class C extends A { private $twin }" }
    "overload-in-sibling" {
        with: "class C extends A { int m(long x) { return 7; } } $print(new C().m(1));",
        parameters: "int x",
    }
    "default-of-sibling" {
        with: "interface I { default $twin } class C extends A implements I {}
            $print(new C().m($arguments));",
        modifiers: "public",
    }
    "outer-method-around-sibling" {
        with: "class D { $twin class C extends A { int call() { return m($arguments); } } }
            $print(new D().new C().call());",
    }
    "import-in-superclass" {
        with: "import static p.D.m; class D { static $twin }
            class A { int call() { return m($arguments); } } $print(new B().call());",
        plain: "yes",
    }
    "type-variable-passed-up" {
        layout: "class A<Y> {} class B<X> extends A<X> { $member $user }", parameters: "X x",
        arguments: "null", seen: "1", instance: "yes", base: "none", generic: "no",
    }
    "type-variable-meets-own" {
        layout: "class A<V> {} class B<X> extends A<X> { $member $user }", generics: "<V>",
        parameters: "V x, X y", arguments: "1, null",
        seen: "((Supplier<X>) () -> y).get() == x ? 0 : 1", instance: "yes", base: "none",
        generic: "no",
    }
    "locks-its-class" {
        modifiers: "static synchronized", mention: "Thread.holdsLock(B.class) ? 2 : 3",
        instance: "no", virtual: "no",
    }
};

const AROUND_PUSHED_METHOD: Dimension = dimension! { "around":
    "nothing" {}
    "called-outside" { with: "$print(new B().m($arguments));", hidden: "no", plain: "yes" }
    "called-through-superclass" {
        with: "A a = new B(); $print(a.m($arguments));", hidden: "no", plain: "yes",
    }
    "called-by-superclass" {
        with: "class A { int call() $throws { return m($arguments); } } $print(new B().call());",
        plain: "yes",
    }
    "called-by-super" { use: "$print(super.m($arguments));" }
    "called-through-cast" { use: "$print(((A) this).m($arguments));", plain: "yes" }
    "referred-to-through-superclass" {
        use: "Function<A, Integer> call = A::m; $print(call.apply(this));", parameters: "",
        arguments: "", seen: "1", checked: "no", plain: "yes",
    }
    "recursive" {
        member: "$modifiers int §m(int x) $throws { return x > 0 ? this.m(x - 1) : #mention; }",
        parameters: "int x",
    }
    "calls-itself-on-another" {
        member: "$modifiers int §m(int x) $throws { return x > 0 ? new A().m(x - 1) : #mention; }",
        parameters: "int x", plain: "yes",
    }
    "abstract" {
        with: "abstract class A {} class B { public $twin }",
        member: "abstract $generics int §m($parameters) $throws;", mention: "2", plain: "no",
        modifiers: "", hidden: "mixed",
    }
    "default-method" {
        layout: "interface A { $member } class B implements A { $user }", modifiers: "default",
        base: "none", plain: "no", mention: "2",
    }
    "to-interface" {
        layout: "interface A { $member } interface C extends A {} class B implements C { $user }",
        modifiers: "default", base: "none", plain: "no", mention: "2",
    }
    "overridden" { with: "class B { public $twin }", virtual: "yes", plain: "yes" }
    "overridden-below" {
        with: "class C extends B { @Override public $twin } new C().test();", virtual: "yes",
    }
    "overrides" {
        with: "class Top { $twin } class A extends Top {} Top top = new A();
            $print(top.m($arguments));",
        throws: "", virtual: "yes", plain: "yes", base: "near",
    }
    "calls-what-it-overrides" {
        with: "class Top { $twin } class A extends Top {}", mention: "super.m($arguments)",
        throws: "", virtual: "yes",
    }
    "implements" {
        with: "interface I { $generics int m($parameters) $throws; } class A implements I {}",
        modifiers: "public",
    }
    "implements-for-subclass" {
        with: "interface I { $generics int m($parameters) $throws; } class B implements I {}",
        modifiers: "public",
    }
    "overload-stays" { with: "class A { int m(long x) { return 7; } }", parameters: "int x" }
    "overload-in-subclass" {
        with: "class B { int m(long x) { return 7; } }", parameters: "int x", plain: "yes",
    }
    "type-variable-as-parameter" {
        layout: "class A<X> { $member } class B extends A<Integer> { $user }", parameters: "X x",
        seen: "x.hashCode()", generic: "no",
    }
    "type-variable-meets-own" {
        layout: "class A<X> { $member } class B<V> extends A<V> { $user }", generics: "<V>",
        parameters: "V x, X y", arguments: "1, null", seen: "1", generic: "no",
    }
    "type-variable-picks-overload" {
        layout: "class A<X> { $member } class B extends A<String> { $user }", parameters: "X x",
        arguments: "\"a\"", seen: "Choose.of(x)", generic: "no",
        with: "class Choose { public static int of(Object v) { return 7; }
                public static int of(String v) { return 8; } }",
    }
    "javadoc" { with: "class A { /** See {@link #m}. */ void documented() {} }" }
};

const AROUND_PULLED_FIELD: Dimension = dimension! { "around":
    "nothing" {}
    "written" { use: "this.f = #other; $print(f $element);", writes: "yes" }
    "private-and-used" { modifiers: "private" }
    "used-outside" { with: "$print(new B().f $element);", hidden: "no" }
    "same-in-superclass" { with: "class A { int f = 7; } $print(new A().f);", plain: "yes" }
    "hides-grandparent" {
        with: "class Top { int f = 7; } class A extends Top {} $print(new A().f);", plain: "yes",
        base: "near",
    }
    "hidden-one-used-by-super" {
        with: "class Top { int f = 7; } class A extends Top {}", use: "$print(super.f);",
        plain: "yes", base: "near",
    }
    "hides-interface-constant" { with: "interface I { int f = 7; } class B implements I {}" }
    "constant-used-by-superclass" {
        with: "interface I { int f = 7; } class A implements I { int read() { return f; } }
            $print(new B().read());",
        plain: "yes",
    }
    "same-in-sibling" { with: "class C extends A { $T f = #other; } $print(new C().f $element);" }
    "other-type-in-sibling" { with: "class C extends A { float f = 7; } $print(new C().f);" }
    "constant-of-sibling" {
        with: "interface I { int f = 7; } class C extends A implements I {} $print(new C().f);",
    }
    "outer-field-around-sibling" {
        with: "class D { int f = 7; class C extends A { int read() { return f; } } }
            $print(new D().new C().read());",
    }
    "local-around-sibling" { with: "int f = 7; new A() { void run() { $print(f); } }.run();" }
    "initializer-with-effect" {
        with: "class A { A() { $print(7); } }", mention: "Log.tick(2)", plain: "yes",
    }
    "initialized-after-constructor" {
        with: "class A { int j; A() { j = 7; } }", mention: "j", plain: "yes", instance: "yes",
    }
    "read-during-construction" {
        with: "class A { A() { test(); } void test() {} }", element: "", plain: "yes",
    }
    "type-variable-passed-up" {
        layout: "class A<Y> {} class B<X> extends A<X> { $member $user }", T: "List<X>",
        initial: "new ArrayList<X>()", other: "null", instance: "yes", base: "none", mention: "2",
    }
};

const AROUND_PUSHED_FIELD: Dimension = dimension! { "around":
    "nothing" {}
    "written" { use: "this.f = #other; $print(f $element);", writes: "yes" }
    "used-outside" { with: "$print(new B().f $element);", hidden: "no", plain: "yes" }
    "used-through-superclass" {
        with: "A a = new B(); $print(a.f $element);", hidden: "no", plain: "yes",
    }
    "used-by-super" { use: "$print(super.f $element);" }
    "used-through-cast" { use: "$print(((A) this).f $element);", plain: "yes" }
    "used-by-superclass" {
        with: "class A { Object read() { return f $element; } } $print(new B().read());",
        plain: "yes",
    }
    "used-by-earlier-field" {
        with: "class B { Object kept = f $element; } $print(new B().kept);", hidden: "no",
        plain: "yes",
    }
    "used-by-initializer" {
        with: "class B { { $print(this.f $element); } }", hidden: "no", plain: "yes",
    }
    "same-in-subclass" { with: "class B { $T f = #other; }", plain: "yes" }
    "hidden-below" {
        with: "class C extends B { int f = 7; Object read() { return super.f $element; } }
            $print(new C().read());",
        hidden: "no", plain: "yes",
    }
    "hides-grandparent" {
        with: "class Top { int f = 7; } class A extends Top {}", use: "$print(super.f $element);",
        base: "near",
    }
    "unused-beside-constant" {
        with: "interface I { int f = 7; } class B implements I {}", use: "$print(f);",
        modifiers: "private", hidden: "yes", plain: "yes",
    }
    "unused-beside-outer-field" {
        with: "class D { int f = 7; class C extends A { int read() { return f; } } }
            $print(new D().new C().read());",
        use: "$print(1);", modifiers: "private", hidden: "yes", plain: "yes",
    }
    "initializer-with-effect" {
        with: "class A { A() { $print(7); } }", mention: "Log.tick(2)", plain: "yes",
    }
    "initialized-before-constructor" {
        with: "class A { int j; A() { j = 7; } }", mention: "this.j", plain: "yes", instance: "yes",
    }
    "read-during-construction" {
        with: "class A { A() { test(); } void test() {} }", element: "", plain: "yes",
    }
    "type-variable-bound-by-subclass" {
        layout: "class A<X> { $member } class B extends A<String> { $user }", T: "List<X>",
        initial: "new ArrayList<X>()", other: "null", instance: "yes", mention: "2",
    }
};
