//! Runs of statements to extract, by the data and the control that flow into and out of them.

use super::piece::{Dimension, dimension, piece};

/// `selected` is the run, and `after` is what follows it.
pub(super) const SELECTED: Dimension = dimension! { "statements":
    "read" { selected: "$print(x);", after: "" }
    "two" { selected: "$print(x); $print(y);" }
    "write" { selected: "x = y + 1;", after: "$print(x);" }
    "write-two" { selected: "x++; y++;", after: "$print(x + y);" }
    "write-sometimes" { selected: "if (y > 5) { x = 1; }", after: "$print(x);" }
    "write-in-loop" { selected: "while (y > 5) { x = 1; y--; }", after: "$print(x);" }
    "write-in-short-circuit" { selected: "$print(y > 5 && (x = 1) > 0);", after: "$print(x);" }
    "write-in-switch" {
        selected: "switch (y) { case 1: x = 1; break; case 2: x = 2; }", after: "$print(x);",
    }
    "write-in-switch-expression" {
        selected: "$print(switch (y) { case 1 -> x = 1; default -> 0; });", after: "$print(x);",
    }
    "write-in-try" {
        selected: "try { x = 1 / (y - 3); } catch (ArithmeticException e) { $print(0); }",
        after: "$print(x);",
    }
    "write-after-break" {
        selected: "skip: { if (y > 0) { break skip; } x = 1; }", after: "$print(x);",
    }
    "declare" { selected: "int v = x + 1;", after: "$print(v);" }
    "declare-for-later-write" { selected: "int v = x; $print(v);", after: "v = 1; $print(v);" }
    "declare-two-at-once" { selected: "int v = x, w = y; $print(w);", after: "$print(v);" }
    "declare-brackets-after-name" { selected: "int v[] = {x};", after: "$print(v[0]);" }
    "declare-constant" { selected: "final int v = 6;", after: "switch (x) { case v: $print(1); }" }
    "declare-anonymous" { selected: "var v = new Object() { int k = 1; };", after: "$print(v.k);" }
    "declare-class" { selected: "class L { int k = 1; }", after: "$print(new L().k);" }
    "declare-pattern" {
        selected: "if (!((Object) x instanceof Integer v)) { throw new Error(); }",
        after: "$print(v);",
    }
    "use-local-class" { before: "class L { int k = 1; }", selected: "$print(new L().k);" }
    "use-local-record" { before: "record L(int k) {} L v = new L(1);", selected: "$print(v.k());" }
    "use-anonymous" { before: "var v = new Object() { int k = 1; };", selected: "$print(v.k);" }
    "use-constant" { before: "final int v = 6;", selected: "switch (x) { case v: $print(1); }" }
    "use-narrowed-constant" { before: "final int v = 97;", selected: "$print(x > y ? v : 'b');" }
    "use-wildcard" {
        before: "var v = ((List<? extends Number>) List.of(1)).get(0);",
        selected: "$print(v.intValue());",
    }
    "use-type-variable" {
        before: "List<V> v = new ArrayList<>();", selected: "V w = null; v.add(w);",
        after: "$print(v);", host: "<U, V extends List<U>> void m(int x, int y) $throws { $body }",
        run: "new A().m(6, 3);",
    }
    "use-varargs" {
        selected: "$print(z.length);", host: "void m(int x, int y, int... z) $throws { $body }",
        run: "new A().m(6, 3, 1);",
    }
    "assign-unassigned" { before: "int v;", selected: "v = x;", after: "$print(v);" }
    "assign-unassigned-sometimes" {
        before: "int v;", selected: "if (x > y) { v = 1; $print(v); }", after: "v = 2; $print(v);",
    }
    "assign-captured" {
        before: "int v;", selected: "v = x;", after: "Runnable r = () -> $print(v); r.run();",
    }
    "assign-final-field" {
        selected: "k = x;", after: "$print(k);",
        host: "final int k; A(int x, int y) $throws { $body }", run: "new A(6, 3);",
        around: "$before «$selected» $after",
    }
    "capture" { selected: "Runnable r = () -> $print(y); r.run();" }
    "return" { selected: "$print(x); return;", returns: "yes", after: "", falls: "no" }
    "return-sometimes" {
        selected: "$print(y); if (x > y) { return; }", after: "$print(x);", returns: "yes",
    }
    "return-value" {
        selected: "if (x > y) { return x; } else { return y; }",
        host: "long m(int x, int y) $throws { $body }", run: "$print(new A().m(6, 3));",
        around: "«$selected»",
    }
    "return-in-lambda" { selected: "IntSupplier s = () -> { return y; }; $print(s.getAsInt());" }
    "throw" {
        selected: "throw new Error();",
        around: "try { $print(new Object() { int get() { «$selected» } }.get()); }
            catch (Error e) { $print(0); }",
    }
    "checked-exception" {
        selected: "$print(Log.risky());", throws: "throws IOException", checked: "yes",
    }
    "caught-exception" {
        selected: "try { $print(Log.risky()); } catch (IOException e) { $print(0); }",
    }
    "closing-may-throw" {
        selected: "try (java.io.Reader r = new java.io.StringReader(\"a\")) { $print(x); }",
        throws: "throws IOException", checked: "yes",
    }
    "rethrow" {
        selected: "throw e;",
        around: "try { $print(Log.risky()); } catch (Exception e) { «$selected» }",
        throws: "throws IOException", checked: "yes",
    }
    "multi-catch" {
        selected: "$print(e.getMessage());",
        around: "try { throw new Error(\"a\"); }
            catch (Error | RuntimeException e) { «$selected» }",
    }
    "write-then-throw" {
        selected: "x = 1; $print(x / (y - 3));",
        around: "try { «$selected» } catch (ArithmeticException e) { $print(x); }",
    }
    "write-for-finally" {
        selected: "x = 1; return;", around: "try { «$selected» } finally { $print(x); }",
        returns: "yes",
    }
    "write-for-next-turn" {
        selected: "$print(x); x++;", around: "for (int i = 0; i < 2; i++) { «$selected» }",
    }
    "write-for-loop-condition" {
        selected: "x--;",
        around: "int i = 0; do { «$selected» } while (x > 4 && i++ < 5); $print(i);",
    }
    "write-for-next-case" {
        selected: "x = 1;", around: "switch (y) { case 3: «$selected» default: $print(x); }",
    }
    "continue-at-end" {
        selected: "if (i == 0) { continue; } $print(i);",
        around: "for (int i = 0; i < 2; i++) { «$selected» }",
    }
    "continue-after-write" {
        selected: "x++; if (i == 0) { continue; } x++;",
        around: "for (int i = 0; i < 2; i++) { «$selected» } $print(x);",
    }
    "continue-outer" {
        selected: "if (j == 1) { continue outer; } $print(j);",
        around: "outer: for (int i = 0; i < 2; i++) {
                for (int j = 0; j < 2; j++) { «$selected» } }",
    }
    "break" {
        selected: "if (i == 1) { break; } $print(i);",
        around: "for (int i = 0; i < 3; i++) { «$selected» }",
    }
    "yield" {
        selected: "$print(x); yield y;",
        around: "$print(switch (x) { default -> { «$selected» } });",
    }
    "endless-loop" {
        selected: "while (true) { if (x++ > 7) { return x; } }",
        host: "int m(int x, int y) $throws { $body }", run: "$print(new A().m(6, 3));",
        around: "«$selected»",
    }
    "synchronized" { selected: "synchronized (A.class) { x++; }", after: "$print(x);" }
    "super-call" { selected: "$print(super.equals(this));", instance: "yes", owner: "class" }
    "name-taken" {
        selected: "$print(x);", after: "extracted(y);",
        with: "class A { static void extracted(long v) { $print(-v); } }",
    }
    "name-inherited" {
        selected: "$print(x);", after: "extracted(y);",
        with: "class Top { static void extracted(long v) { $print(-v); } } class A extends Top {}",
        creates: "yes",
    }
    "name-imported" {
        selected: "$print(x);", after: "extracted(y);",
        with: "import static p.C.extracted;
            class C { static void extracted(int v) { $print(-v); } }",
    }
    "duplicated" { selected: "x += y;", after: "y += x; $print(x); $print(y);" }
};

/// What holds the run.
pub(super) const AROUND: Dimension = dimension! { "around":
    "nothing" { around: "$before «$selected» $after", before: "" }
    "branch" { around: "$before if (x > 0) { «$selected» $after } $print(y);" }
    "loop" { around: "$before for (int n = 0; n < 2; n++) { «$selected» $after }", falls: "yes" }
    "try" { around: "$before try { «$selected» $after } finally { $print(x); }" }
    "case" { around: "$before switch (y) { case 3: «$selected» $after default: $print(x); }" }
    "arrow-case" {
        around: "switch (y) { case 3 -> «$selected» default -> $print(0); }",
        selected: "$print(x);",
    }
    "branch-without-braces" {
        around: "if (x > 0) «$selected» else $print(0);", selected: "$print(x);",
    }
};
