//! What a program gets by mentioning it: imports, and the methods of `Log`, which show how it runs.

use crate::ast::Word;

/// Holes that every quotation may use.
pub(super) const HOLES: [(Word, Word); 1] = [("print", "System.out.println")];

/// Library types, with the package of each.
pub(super) const LIBRARY: [(Word, &[Word]); 12] = [
    ("ArrayList", &["java", "util"]),
    ("List", &["java", "util"]),
    ("Consumer", &["java", "util", "function"]),
    ("Function", &["java", "util", "function"]),
    ("IntBinaryOperator", &["java", "util", "function"]),
    ("IntConsumer", &["java", "util", "function"]),
    ("IntFunction", &["java", "util", "function"]),
    ("IntSupplier", &["java", "util", "function"]),
    ("IntUnaryOperator", &["java", "util", "function"]),
    ("Supplier", &["java", "util", "function"]),
    ("IOException", &["java", "io"]),
    ("Serializable", &["java", "io"]),
];

/// The parts of `Log`, each with the name that calls for it.
pub(super) const LOG: [(Word, Word); 5] = [
    (
        "tick",
        "class Log { public static int tick(int value) { $print(\"tick \" + value); return value; } }",
    ),
    ("pass", "class Log { public static <V> V pass(V value) { $print(\"pass\"); return value; } }"),
    (
        "next",
        "class Log { private static int count; public static int next() { return ++count; } }",
    ),
    ("risky", "class Log { public static int risky() throws IOException { return 7; } }"),
    (
        "show",
        "class Log {
            public static void show(int value) { $print(\"int \" + value); }
            public static void show(long value) { $print(\"long \" + value); }
            public static void show(double value) { $print(\"double \" + value); }
            public static void show(Object value) { $print(\"object \" + value); }
        }",
    ),
];
