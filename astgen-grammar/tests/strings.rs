//! The strings that are generated, beside a real parser and beside counts worked out on paper.

use std::collections::{HashMap, HashSet};

use astgen_core::{Gen, Scope};
use astgen_grammar::{Coverage, Format, Limits, ReadOptions, Syntax};

/// JSON without exponents and `\u`, in which the grammar and `serde_json` have to agree exactly.
const JSON: [(Format, &str); 4] = [
    (
        Format::Antlr,
        r#"grammar J; text : item EOF ;
           item : '[' (item (',' item)*)? ']' | '{' (entry (',' entry)*)? '}' | TEXT | COUNT | 'null' ;
           entry : TEXT ':' item ;
           TEXT : '"' (~["\\\u0000-\u001f] | '\\' ["\\/bfnrt])* '"' ;
           COUNT : '-'? ('0' | [1-9] [0-9]*) ('.' [0-9]+)? ;
           SPACE : [ \t\r\n] -> skip ;"#,
    ),
    (
        Format::Abnf,
        r#"item = s ("[" (s / item *("," item)) "]" / "{" (s / entry *("," entry)) "}" / text / count / %s"null") s
           entry = s text s ":" item
           text = DQUOTE *(%x20-21 / %x23-5B / %x5D-10FFFF / "\" (DQUOTE / "\" / "/" / %x62 / %x66 / %x6E / %x72 / %x74)) DQUOTE
           count = ["-"] ("0" / %x31-39 *DIGIT) ["." 1*DIGIT]
           s = *(WSP / CR / LF)"#,
    ),
    (
        Format::W3c,
        r#"item ::= s ('[' (s | item (',' item)*) ']' | '{' (s | entry (',' entry)*) '}' | text | count | 'null') s
           entry ::= s text s ':' item
           text ::= '"' ([^"\#x0-#x1F] | '\' ["\/bfnrt])* '"'
           count ::= '-'? ('0' | [1-9] [0-9]*) ('.' [0-9]+)?
           s ::= [#x20#x9#xA#xD]*"#,
    ),
    (
        Format::Pest,
        r#"all = { SOI ~ item ~ EOI }
           item = { "[" ~ (item ~ ("," ~ item)*)? ~ "]" | "{" ~ (entry ~ ("," ~ entry)*)? ~ "}" | text | count | "null" }
           entry = { text ~ ":" ~ item }
           text = @{ "\"" ~ (!("\"" | "\\" | '\x00'..'\x1f') ~ ANY | "\\" ~ ("\"" | "\\" | "/" | "b" | "f" | "n" | "r" | "t"))* ~ "\"" }
           count = @{ "-"? ~ ("0" | '1'..'9' ~ ASCII_DIGIT*) ~ ("." ~ ASCII_DIGIT+)? }
           WHITESPACE = _{ " " | "\t" | "\r" | "\n" }"#,
    ),
];

fn read(format: Format, text: &str) -> Syntax {
    Syntax::parse(text, &ReadOptions::default().with_format(format)).unwrap()
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(text).is_ok()
}

#[test]
fn a_real_parser_accepts_the_valid_strings_and_rejects_the_invalid_ones() {
    for (format, text) in JSON {
        let syntax = read(format, text);
        let mut valid = syntax.valid_strings(Scope::Medium, 3).unwrap();
        valid.extend(syntax.cover(Coverage::Paths(3)).unwrap().strings);
        assert!(valid.iter().any(|it| it.contains('\u{10ffff}')), "{format:?}");
        assert_eq!(valid.iter().find(|it| !is_json(it)), None, "{format:?}");

        let invalid = syntax.invalid_strings(Scope::Medium, 3).unwrap();
        assert_eq!(invalid.iter().find(|it| is_json(it)), None, "{format:?}");
        for classic in [",]", "00", "\"\u{1f}\"", "0.", "NULL"] {
            assert!(invalid.iter().any(|it| it.contains(classic)), "{format:?} lacks {classic:?}");
        }
    }
}

#[test]
fn k_paths_are_counted_as_on_paper_and_all_covered() {
    // The symbols are the start, `(`, the inner `e`, `)` and `x`. Two of them have the four others below.
    let syntax = read(Format::Abnf, r#"e = "(" e ")" / "x""#);
    let paths = [1, 2, 3].map(|k| syntax.cover(Coverage::Paths(k)).unwrap().covered);
    // Three paths from the start end in a terminal before they have three symbols.
    assert_eq!(paths, [5, 8, 8 + 3]);

    let (json, coverage) = (read(JSON[0].0, JSON[0].1), Coverage::Paths(3));
    let covering = json.cover(coverage).unwrap();
    assert_eq!(covering.unreached, [""; 0]);
    assert_eq!(json.measure(coverage, &covering.strings).unwrap().last(), Some(covering.covered));
    assert!(json.measure(coverage, ["[null]"]).unwrap().last() < Some(covering.covered));
}

const TREES: &str = r#"tree = "." / "(" tree tree ")""#;

#[test]
fn a_listing_has_each_derivation_once_the_smallest_first() {
    // A tree of n forks has n + 1 leaves, and the size 3 n + 2 (n + 1).
    let trees = read(Format::Abnf, TREES);
    let count = |limits: &Limits| trees.strings(limits).unwrap().count().unwrap().exact();
    let of_forks = |n: usize| count(&Limits::default().with_sizes(5 * n + 2..=5 * n + 2));
    assert_eq!([0, 1, 2, 3, 10].map(of_forks), [1, 1, 2, 5, 16_796].map(Some));

    let all: Vec<_> =
        trees.strings(&Limits::default().with_sizes(0..=27)).unwrap().iter().unwrap().collect();
    assert!(all.is_sorted_by_key(String::len));
    assert_eq!((all.len(), all.iter().collect::<HashSet<_>>().len()), (65, 65));

    let mut limits = Limits::default();
    limits.depth = Some(3);
    assert_eq!(count(&limits), Some(5));
    (limits.depth, limits.repeat) = (None, Some(2));
    let lists = read(Format::Abnf, r#"list = *%x61-62 3*4"-""#).strings(&limits).unwrap();
    assert_eq!(lists.count().unwrap().exact(), Some((1 + 2 + 4) * 2));
}

#[test]
fn samples_of_one_size_are_even_distinct_and_seeded() {
    let (trees, limits) = (read(Format::Abnf, TREES), Limits::default().with_sizes(22..=22));
    let mut firsts = HashMap::<_, f64>::new();
    for seed in 0..2800 {
        *firsts.entry(trees.samples(&limits, seed).unwrap().next().unwrap()).or_default() += 1.0;
    }
    let chi_squared: f64 = firsts.values().map(|it| (it - 200.0).powi(2) / 200.0).sum();
    // The 99.9th percentile for 13 degrees of freedom.
    assert!(firsts.len() == 14 && chi_squared < 34.5, "{firsts:?}");

    let all = |seed| trees.samples(&limits, seed).unwrap().collect::<Vec<_>>();
    assert!(all(1).len() == 14 && all(1) == all(1) && all(1) != all(2));
    let between = trees.samples(&Limits::default().with_sizes(3..=6), 0).err().unwrap();
    assert!(between.to_string().contains("no derivation of a size from 3 to 6"));
}

#[test]
fn a_grammar_that_explodes_is_given_up_on() {
    let rules: String = (0..60).map(|n| format!("r{n} = r{0} r{0}\n", n + 1)).collect();
    let syntax = read(Format::Abnf, &format!("{rules}r60 = \"x\""));
    assert_eq!(syntax.cover(Coverage::Terminal).unwrap().covered, 0);
    assert!(syntax.samples(&Limits::default(), 0).is_err());
    assert!(syntax.cover(Coverage::Paths(99)).is_err());
}
