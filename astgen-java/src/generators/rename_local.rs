//! Local variables and parameters to rename from `v` to `w`, among other things of those names.

use astgen_core::BoxGen;

use super::piece::{Dimension, Piece, Recipe, compose, dimension, piece};

pub(super) fn recipes() -> BoxGen<Recipe> {
    const SKELETON: Piece = piece! {
        with: "class A { void m() { $before $binding $after } } new A().m();",
        scope: "$first $use $last", name: "§v", before: "", after: "", first: "", last: "",
    };
    compose(SKELETON, &[BINDING, USE, CLASH, NEW_NAME])
}

const BINDING: Dimension = dimension! { "binding":
    "local" { binding: "int $name = 1; $scope" }
    "var" { binding: "var $name = 1; $scope" }
    "constant" { binding: "final int $name = 1; $scope", writes: "no" }
    "one-of-two" { binding: "int $name = 1, u = v + 1; $print(u); $scope" }
    "in-block" { binding: "{ int $name = 1; $scope }" }
    "in-switch" { binding: "switch (2) { case 1: int $name; case 2: v = 1; $scope }" }
    "loop-counter" { binding: "for (int $name = 1; v < 2; v++) { $scope }", captured: "no" }
    "loop-element" { binding: "for (int $name : new int[] {1}) { $scope }" }
    "parameter" {
        binding: "n(1);", with: "class A { /** @param v a number */ void n(int $name) { $scope } }",
        around: "no",
    }
    "constructor-parameter" {
        binding: "new C(1);",
        with: "class A { class C { int v; C(int $name) { this.v = v; $scope } } }", around: "no",
    }
    "lambda-parameter" { binding: "IntConsumer c = $name -> { $scope }; c.accept(1);" }
    "typed-lambda-parameter" { binding: "IntConsumer c = (int $name) -> { $scope }; c.accept(1);" }
    "lambda-in-field" {
        binding: "c.accept(1);", with: "class A { IntConsumer c = $name -> { $scope }; }",
        around: "no",
    }
    "initializer" { binding: "", with: "class A { { int $name = 1; $scope } }", around: "no" }
    "anonymous-method" { binding: "new Object() { void n(int $name) { $scope } }.n(1);" }
    "pattern" { binding: "Object o = 1; if (o instanceof Integer $name && v > 0) { $scope }" }
    "negated-pattern" {
        binding: "Object o = 1; if (!(o instanceof Integer $name)) { return; } $scope",
    }
    "case-pattern" {
        binding: "Object o = 1;
            switch (o) { case Integer $name when v > 0 -> { $scope } default -> $print(2); }",
        writes: "no",
    }
    "record-pattern" {
        binding: "Object o = new R(1); if (o instanceof R(int $name)) { $scope }",
        with: "record R(int v) {}",
    }
    "canonical-constructor" {
        binding: "$print(new R(1).v());",
        with: "class A { record R(int v) { R(int $name) { this.v = v; } } }", use: "", first: "",
        last: "", around: "no",
    }
    "compact-constructor" {
        binding: "$print(new R(1).v());", with: "record R(int v) { R { §v = v + 1; } }", name: "",
        use: "", first: "", last: "", around: "no",
    }
    "caught" {
        binding: "try { throw new Error(\"a\"); }
            catch (Error | RuntimeException $name) { $first $print(v.getMessage()); $last }",
        use: "",
    }
    "resource" {
        binding: "try (C $name = new C(); C u = v) { $first $print(v == u); $last }", use: "",
        with: "class C implements AutoCloseable { public void close() { $print(2); } }",
    }
};

const USE: Dimension = dimension! { "use":
    "read" { use: "$print(v);" }
    "write" { use: "v += 2; $print(v++);", writes: "yes" }
    "in-lambda" { use: "Runnable r = () -> $print(v); r.run();", captured: "yes" }
    "in-anonymous-class" {
        use: "new Object() { void run() { $print(v); } }.run();", captured: "yes",
    }
    "in-local-class" { use: "class L { int k = v; } $print(new L().k);", captured: "yes" }
    "method-reference" {
        use: "IntSupplier s = Integer.valueOf(v)::intValue; $print(s.getAsInt());",
    }
    "case-label" {
        use: "switch (1) { case v: $print(2); }", binding: "final int $name = 1; $scope",
    }
    "beside-label" { use: "v: while (true) { $print(v); break v; }" }
    "beside-field" { use: "$print(v + A.this.v);", with: "class A { int v = 7; }" }
    "beside-method" { use: "$print(v(v));", with: "class A { int v(int v) { return v + 7; } }" }
    "hidden-in-anonymous-class" {
        use: "new Object() { int v = 7; void run() { $print(v); } }.run(); $print(v);",
    }
    "at-use" { name: "v", use: "$print(§v);" }
};

const CLASH: Dimension = dimension! { "clash":
    "none" {}
    "sibling" {
        before: "int w = 7; $print(w);", binding: "int $name = 1; $scope", new_name: "w",
        refuse: "the block has a variable `w`",
    }
    "unused-local" { before: "int w;", around: "yes" }
    "later-local" { last: "int w = 7; $print(w);" }
    "local-in-earlier-block" { before: "{ int w = 7; $print(w); }" }
    "local-in-inner-block" { last: "{ int w = 7; $print(w); }" }
    "lambda-parameter" { last: "IntConsumer d = w -> $print(w); d.accept(7);" }
    "local-in-lambda" { last: "Runnable d = () -> { int w = 7; $print(w); }; d.run();" }
    "pattern-variable" { last: "Object p = 7; if (p instanceof Integer w) { $print(w); }" }
    "caught" { last: "try { $print(7); } catch (Error w) { $print(8); }" }
    "field" { with: "class A { int w = 7; }", last: "$print(w);" }
    "field-written" { with: "class A { int w = 7; }", last: "w = 8;", after: "$print(this.w);" }
    "field-used-before" { with: "class A { int w = 7; }", before: "$print(w);" }
    "field-in-own-initializer" {
        with: "class A { int w = 7; }", binding: "int $name = w + 1; $scope",
    }
    "field-in-lambda" {
        with: "class A { int w = 7; }", last: "Runnable d = () -> $print(w); d.run();",
    }
    "inherited-field" {
        with: "class Top { int w = 7; } class A extends Top {}", last: "$print(w);",
    }
    "imported-field" {
        with: "import static p.G.w; class G { static int w = 7; }", last: "$print(w);",
    }
    "field-of-anonymous-class" {
        use: "new Object() { int w = 7; void run() { $print(v); } }.run();", captured: "yes",
    }
    "field-inherited-by-anonymous-class" {
        with: "class G { int w = 7; }", use: "new G() { void run() { $print(v); } }.run();",
        captured: "yes",
    }
    "parameter-in-anonymous-class" {
        use: "new Object() { void run(int w) { $print(v + w); } }.run(7);", captured: "yes",
    }
    "captured-by-its-class" {
        before: "int w = 7;",
        binding: "new Object() { void n(int $name) { $print(w); $scope } }.n(1);",
    }
    "type-as-qualifier" { with: "class w { static int k = 7; }", last: "$print(w.k);" }
    "enum-constant-in-switch" {
        with: "enum E { w }", last: "switch (E.w) { case w -> $print(7); }",
    }
    "label" { last: "w: while (true) { break w; }" }
};

const NEW_NAME: Dimension = dimension! { "new-name":
    "w" { new_name: "w" }
    "keyword" { new_name: "this", refuse: "`this` is a keyword" }
    "underscore" { new_name: "_" }
    "contextual-keyword" { new_name: "yield" }
    "used-type" { new_name: "System" }
    "used-package" { new_name: "java", last: "$print(java.lang.Math.abs(7));" }
    "non-ascii" { new_name: "größe" }
};
