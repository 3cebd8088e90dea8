//! Grammars, from their text to their strings.

use astgen_core::{Bounds, Criterion, Gen, GenError, Grammar};
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

const FIELD: &str = r#"
<field>    ::= <modifier> <type> <name> ";"
<modifier> ::= "public" | "protected" | "private" | ε
<type>     ::= "int" | "boolean" | "Größe"
<name>     ::= "f" | "g"
"#;

fn strings(text: &str, bounds: Bounds) -> Vec<String> {
    Grammar::parse(text).unwrap().derivations(bounds).iter().unwrap().collect()
}

#[test]
fn a_java_field_has_its_known_counts_however_it_is_written() {
    let expected = strings(FIELD, Bounds::default()).into_iter().sorted().collect_vec();
    assert!(expected.len() == 24 && expected.contains(&"private Größe g ;".to_owned()));
    for text in [
        FIELD.to_owned(),
        format!("\u{feff}{}", FIELD.replace('\n', "\r\n").replace("  ", "\t").replace("name", "nàme ü")),
        FIELD.replace(['<', '>'], "").replace("::=", "=").replace('"', "'").replace('ε', "ϵ ; // none"),
        "(* ISO *) field = [modifier], ('int' | 'boolean' | 'Größe'), name, ';'; modifier = 'public' | 'protected' | 'private'; name = 'f' | 'g'.".to_owned(),
        "# W3C\nfield ::= ('public' | 'protected' | 'private')?\n  type ('f' | #x67) ';'\ntype ::= 'int'\ntype ::= 'boolean' /* or */ | 'Größe'".to_owned(),
    ] {
        assert_eq!(strings(&text, Bounds::default()).into_iter().sorted().collect_vec(), expected, "{text}");
        let cover = |criterion| Grammar::parse(&text).unwrap().cover(criterion, Bounds::default()).unwrap();
        assert_eq!([Criterion::Terminal, Criterion::Production].map(|it| cover(it).strings.len()), [3, 4], "{text}");
        assert!(cover(Criterion::Production).unreached.is_empty());
    }
}

#[test]
fn bounds_classes_and_lexical_rules_give_these_strings() {
    let (plain, depth) = (Bounds::default(), |depth| Bounds::default().with_depth(depth));
    for (text, bounds, expected) in [
        ("s ::= s '+' 'x' | 'x'", depth(3), "x + x + x,x + x,x"),
        ("s ::= 'a' s 'b' | ''", plain, "a b,"),
        ("s ::= 'a'* 'b'+", plain, "b,b b,a b,a b b,a a b,a a b b"),
        ("s ::= {'a'} 'b'+", plain.with_repeat(0), "b"),
        ("s ::= 'let' [ab]+", plain, "let a,let b,let aa,let ab,let ba,let bb"),
        ("s ::= n n\nn ::= '-' d\nd ::= '0' | '1'", plain, "-0 -0,-0 -1,-1 -0,-1 -1"),
        ("s ::= 'let' HEX\nHEX ::= '0x' 'a'..'b'", plain, "let 0xa,let 0xb"),
        (r#"s ::= [a-ba\]-] | "\" | '\'' | [^!-~]"#, plain, "a,b,],-,\\,', "),
    ] {
        assert_eq!(strings(text, bounds).join(","), expected, "{text}");
    }
    let name = Grammar::parse("s ::= [a-zA-Z_]+").unwrap();
    assert_eq!(name.derivations(plain).count().unwrap().exact(), Some(53 + 53 * 53));
    assert_eq!(name.cover(Criterion::Terminal, plain).unwrap().strings, ["a"]);
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let doubling = (0..40).map(|n| format!("r{n} ::= r{0} r{0}\n", n + 1)).join("") + "r40 ::= 'x'";
    let doubling = Grammar::parse(&doubling).unwrap();
    assert_eq!(doubling.derivations(Bounds::default()).count(), Err(GenError::TooLarge));
    assert_eq!(doubling.cover(Criterion::Terminal, Bounds::default()), Err(GenError::TooLarge));
    for (text, message) in [
        ("s ::= 'ö'\n  | 'é' näme", "line 2, column 9: `näme` is not defined"),
        ("s ::= a\n\n a ::= 'x' a", "line 3, column 2: `a` never ends"),
        ("s ::= ('x'", "line 1, column 7: this `(` has no `)`"),
        ("s ::= 'x", "line 1, column 7: this string does not end"),
        ("s ::= [z-a]", "line 1, column 7: the range from 'z' to 'a' runs backwards"),
        ("s ::= 'x' )", "line 1, column 11: expected a rule"),
        ("s ::= * 'x'", "line 1, column 7: `*` needs"),
        ("// nothing", "line 1, column 1: there is no rule"),
        (&format!("s ::= {}", "(".repeat(1000)), "line 1, column 39: groups may nest"),
    ] {
        let error = Grammar::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn extreme_bounds_and_terminals_end_quickly() {
    let grammar = Grammar::parse("s ::= a a | 'x' | 'z'\na ::= 'y'").unwrap();
    let covering = grammar.cover(Criterion::Production, Bounds::default().with_depth(usize::MAX));
    assert_eq!(covering.unwrap().strings.len(), 3);

    let doubling = (0..17).map(|n| format!("r{n} ::= r{0} r{0}\n", n + 1)).join("");
    let long = Grammar::parse(&format!("{doubling}r17 ::= '{}'", "x".repeat(500_000))).unwrap();
    assert_eq!(long.derivations(Bounds::default()).count(), Err(GenError::TooLarge));
    assert_eq!(long.cover(Criterion::Terminal, Bounds::default()), Err(GenError::TooLarge));
}

#[test]
fn what_cannot_be_reached_is_listed() {
    let grammar = Grammar::parse("s ::= 'a' | t\nt ::= 'b'\nspare ::= 'c'").unwrap();
    assert_eq!(grammar.unreached(Bounds::default()), ["spare ::= 'c' (line 3)"]);
    let covering = grammar.cover(Criterion::Terminal, Bounds::default().with_depth(1)).unwrap();
    assert_eq!(
        (covering.covered, covering.unreached),
        (1, vec!["\"b\"".to_owned(), "\"c\"".to_owned()])
    );
}

#[test]
fn coverings_of_random_grammars_are_derivations_and_miss_only_what_none_has() {
    let mut checked = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::seed_from_u64(seed);
        let symbol = |rng: &mut Rng| {
            let base = if rng.random_bool(0.5) {
                format!("r{}", rng.random_range(0..4))
            } else {
                format!("'t{}'", rng.random_range(0..9))
            };
            base + ["", "", "", "", "?", "*", "+"][rng.random_range(0..7)]
        };
        let production = |rng: &mut Rng| (0..rng.random_range(0..3)).map(|_| symbol(rng)).join(" ");
        let text = (0..4)
            .map(|at| {
                format!(
                    "r{at} ::= {}\n",
                    (0..rng.random_range(1..4)).map(|_| production(rng)).join(" | ")
                )
            })
            .join("");
        let (Ok(grammar), bounds) = (Grammar::parse(&text), Bounds::default().with_depth(3)) else {
            continue;
        };
        grammar.cover(Criterion::Production, Bounds::default()).expect(&text);
        let derivations = grammar.derivations(bounds);
        if !derivations.count().is_ok_and(|it| it.indices() < 3000) {
            continue;
        }
        let all = derivations.iter().unwrap().collect_vec();
        let words = |strings: &[String]| {
            strings.iter().flat_map(|it| it.split_whitespace()).sorted().dedup().join(" ")
        };
        for criterion in [Criterion::Terminal, Criterion::Production] {
            let covering = grammar.cover(criterion, bounds).unwrap();
            assert!(covering.strings.iter().all(|it| all.contains(it)), "{text}");
            assert_eq!(words(&covering.strings), words(&all), "{text}");
        }
        assert_eq!(
            grammar.cover(Criterion::Production, bounds).unwrap().unreached,
            grammar.unreached(bounds),
            "{text}"
        );
        assert!(
            (0..all.len() as u128).map(|it| derivations.choices(it).unwrap().id()).all_unique(),
            "{text}"
        );
        checked += 1;
    }
    assert!(checked > 500);
}

#[test]
fn a_damaged_grammar_gives_strings_or_an_error() {
    let pieces = [
        "[", "]", "\\", "'", "\"", "#x", "(*", "..", "-", "^", "ö", "\n", "<", ">", "{", "(", ")",
        "*", "|", "::=", " ", "s", "10FFFF",
    ];
    let mut parsed = 0;
    for seed in 0..20_000 {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut text = "s ::= [a-cö] <t>* | 'a'..'b'\nt = ['x'] {s} #x41 ;".to_owned();
        for _ in 0..rng.random_range(1..4) {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.random_range(0..3));
            text.replace_range(start..end, pieces[rng.random_range(0..pieces.len())]);
        }
        let Ok(grammar) = Grammar::parse(&text) else { continue };
        assert!(
            !grammar
                .cover(Criterion::Production, Bounds::default())
                .expect(&text)
                .strings
                .is_empty()
        );
        assert!(grammar.derivations(Bounds::default()).nth(0) != Ok(None), "{text}");
        parsed += 1;
    }
    assert!(parsed > 1000);
}
