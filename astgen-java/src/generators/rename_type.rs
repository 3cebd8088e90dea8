//! Types to rename from `B` to `N`, among other things of those names.

use astgen_core::BoxGen;

use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

pub(super) fn recipes() -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "$layout class A { void test() { $before $use } } new A().test();",
        declared: "class $name { static int k = 1; $members }", name: "§B", members: "", before: "",
        other: "class N { static int k = 7; }",
    };
    compose(SKELETON, &[PLACE, KIND, USE, CLASH, NEW_NAME])
}

const PLACE: Dimension = dimension! { "place":
    "top-level" { layout: "$declared" }
    "own-file" { layout: "public $declared" }
    "static-member" { layout: "class A { static $declared }", reach: "inside" }
    "inner" { layout: "class A { $declared }", reach: "inside", is_static: "no" }
    "private-member" { layout: "class A { private static $declared }", reach: "inside" }
    "inherited-member" {
        layout: "class Top { static $declared } class A extends Top {}", reach: "inside",
    }
    "imported-member" {
        layout: "import p.Top.B; class Top { static $declared }", reach: "imported",
    }
    "statically-imported-member" {
        layout: "import static p.Top.B; class Top { static $declared }", reach: "imported",
    }
    "local" { layout: "", before: "$declared", reach: "local", is_static: "no" }
    "other-package" {
        layout: "package q; class §B { public static int k = 1; } package p;", declared: "",
        members: "", reach: "imported",
    }
};

const KIND: Dimension = dimension! { "kind":
    "class" {}
    "with-constructors" { members: "B() { this(2); } B(int x) { $print(x); }", use: "new B();" }
    "mentions-itself" { members: "B self() { return B.this; }", use: "$print(new B().self().k);" }
    "interface" { declared: "interface $name { int k = 1; $members }", creates: "no" }
    "enum" { declared: "enum $name { ONE(); static int k = 1; B() {} $members }", creates: "no" }
    "record" { declared: "record $name() { static int k = 1; B {} $members }", extends: "no" }
    "annotation" {
        declared: "@interface $name { int k = 1; }", use: "@B int v = B.k; $print(v);", members: "",
    }
    "generic" { declared: "class $name<X extends B<X>> { static int k = 1; $members }" }
    "sealed" {
        declared: "sealed class $name permits C { static int k = 1; $members }
            final class C extends B {}",
        layout: "$declared", extends: "no",
    }
    "permitted" {
        declared: "sealed interface S permits B {}
            final class $name implements S { static int k = 1; $members }",
        layout: "$declared", extends: "no",
    }
};

const USE: Dimension = dimension! { "use":
    "qualifier" { use: "$print(B.k);" }
    "creation" { use: "B b = new B(); $print(b.k);", creates: "yes" }
    "anonymous-subclass" { use: "$print(new B() {}.k);", creates: "yes", extends: "yes" }
    "superclass" { use: "class D extends B {} $print(D.k);", creates: "yes", extends: "yes" }
    "array" { use: "B[] all = new B[2]; $print(all.length);" }
    "cast" { use: "Object o = null; $print(o instanceof B ? 2 : ((B) o).k);" }
    "pattern" {
        use: "Object o = new B(); switch (o) { case B b -> $print(b.k); default -> $print(2); }",
        creates: "yes",
    }
    "type-argument" { use: "List<? extends B> all = List.<B>of(); $print(all.size());" }
    "class-literal" { use: "$print(B.class.isInstance(2));" }
    "constructor-reference" { use: "Supplier<B> s = B::new; $print(s.get().k);", creates: "yes" }
    "qualified" { use: "$print(p.B.k);", reach: "package" }
    "qualified-creation" {
        use: "$print(this.new B().k);", layout: "class A { $declared }", reach: "inside",
        creates: "yes",
    }
    "static-import" { use: "$print(k);", with: "import static p.B.k;", reach: "package" }
    "member-type" { use: "$print(new B.D().j);", members: "static class D { int j = 2; }" }
    "javadoc" { with: "class A { /** See {@link B#k}. */ void documented() {} }" }
    "string" { use: "$print(\"B\" + B.k);" }
    "variable-of-same-name" { use: "B B = null; $print(B.k);" }
    "at-use" { name: "B", use: "$print(§B.k);", reach: "package" }
    "at-constructor" { name: "B", members: "§B() { $print(2); }", use: "new B();", creates: "yes" }
};

const CLASH: Dimension = dimension! { "clash":
    "none" {}
    "sibling" {
        with: "$other", layout: "$declared", new_name: "N", refuse: "the package has a type `N`",
    }
    "sibling-in-other-file" { with: "public $other $print(N.k);" }
    "member-of-user" { with: "class A { static $other }" }
    "inherited-by-user" { with: "class Top { static $other } class A extends Top {}" }
    "own-member" { members: "static $other" }
    "local-class" { before: "$other $print(N.k);" }
    "type-variable-of-user" { with: "class A<N> {}" }
    "type-variable-of-method" {
        with: "class A { <N> boolean is(Object o) { return o instanceof B; } }
            $print(new A().is(2));",
        reach: "package",
    }
    "hides-type-variable" {
        layout: "class A<N> { $declared N kept; } A<String> a = new A<>(); a.kept = \"a\";",
        reach: "inside",
    }
    "hides-top-level" {
        layout: "$other class A { static $declared }", before: "$print(N.k);", reach: "inside",
    }
    "hides-inherited" {
        layout: "class Top { static $other } class A extends Top { static $declared }",
        before: "$print(N.k);", reach: "inside",
    }
    "hides-for-subclass" {
        layout: "$other class A { static $declared } class G extends A { int j = N.k; }
            $print(new G().j);",
        reach: "inside",
    }
    "local-hides-top-level" { layout: "$other", before: "$declared $print(N.k);", reach: "local" }
    "field" { with: "class G { int k = 7; } class A { G N = new G(); }" }
    "local-variable" { before: "int N = 7; $print(N);" }
    "imported" { with: "package q; class N { public static int k = 7; }", before: "$print(N.k);" }
    "imported-on-demand" {
        with: "import java.util.*;", before: "$print(Objects.hashCode(7));", new_name: "Objects",
    }
    "imported-from-library" { before: "$print(List.of(7));", new_name: "List" }
    "type-variable" {
        name: "B",
        with: "class G<§X> { X kept; <N> X first(X x, N n) { return x; } }
            $print(new G<String>().first(\"a\", 7));",
        reach: "package",
    }
    "type-variable-hides-type" {
        name: "B", with: "$other class G<§X> { N kept = new N(); } $print(new G<String>().kept.k);",
        reach: "package",
    }
    "type-variable-of-record" {
        name: "B",
        with: "record G<§X>(X kept) { G(X kept) { this.kept = kept; } } $print(new G<>(7).kept());",
        reach: "package",
    }
};

const NEW_NAME: Dimension = dimension! { "new-name":
    "N" { new_name: "N" }
    "keyword" { new_name: "class", refuse: "`class` is a keyword" }
    "var" { new_name: "var" }
    "record" { new_name: "record" }
    "used-library-type" { new_name: "System" }
    "string" { new_name: "String" }
    "enclosing-type" { new_name: "A", layout: "class A { static $declared }", reach: "inside" }
    "used-package" { new_name: "java", before: "$print(java.lang.Math.abs(7));" }
    "non-ascii" { new_name: "Größe" }
};
