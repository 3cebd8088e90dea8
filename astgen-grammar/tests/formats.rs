//! What each format's notation means, by strings that are in the language and strings that are not.

use std::fs;

use astgen_core::Scope;
use astgen_grammar::{Coverage, Format, Limits, Membership, ReadOptions, Syntax};

fn read(format: Format, text: &str) -> Syntax {
    Syntax::parse(text, &ReadOptions::default().with_format(format)).unwrap()
}

/// Also checks that all that is generated is on the side that it is meant for.
#[track_caller]
fn check(syntax: &Syntax, inside: &[&str], outside: &[&str]) {
    let covering = syntax.cover(Coverage::Paths(2)).unwrap().strings;
    let samples = syntax.samples(&Limits::default(), 1).unwrap().take(50);
    let valid = syntax.valid_strings(Scope::Small, 1).unwrap();
    assert!(!covering.is_empty() && !valid.is_empty());
    for text in inside.iter().map(|it| it.to_string()).chain(covering).chain(samples).chain(valid) {
        assert_eq!(syntax.membership(&text), Membership::Inside, "{text:?}");
    }
    for text in outside {
        assert_eq!(syntax.membership(text), Membership::Outside, "{text:?}");
    }
}

fn notes(syntax: &Syntax) -> Vec<(usize, &str)> {
    syntax.notes().iter().map(|it| (it.line(), it.text().split(" is ").next().unwrap())).collect()
}

#[test]
fn antlr_takes_the_longest_token_and_then_the_first() {
    let syntax = read(
        Format::Antlr,
        r"grammar Let;
          all : ('let' name=ID '=' sum ';')* EOF ;
          sum : <assoc=right> sum '+' sum # Add | '+' sum # Sign | ID '++'? # Name ;
          A : 'a' ;
          ID : LETTER (LETTER | '0'..'9')* ;
          fragment LETTER : [a-z] ;
          NOTE : '/*' .*? '*/' -> channel(HIDDEN) ;
          WS : [ \t]+ -> skip ;",
    );
    check(
        &syntax,
        &["", "let b=c+ +d;", "let lets = b /* */ + /* * */ c++;", "let b=c+++d;"],
        &["letb=c;", "let let=c;", "let a=b;", "let b=c++d;", "let b=c /* */ */;", "let b=c;\n"],
    );
    assert!(syntax.valid_strings(Scope::Small, 0).unwrap().iter().any(|it| it.contains("/*")));
}

#[test]
fn antlr_sets_wildcards_and_case() {
    let syntax = read(
        Format::Antlr,
        r"grammar Sets; options { caseInsensitive = true; }
          all : 'go' ~(SIGN | 'go') . EOF ;
          SIGN : [+\-\]] | '\u{1F600}' ;
          GREEK : [\p{Greek}]+ ;
          OTHER : '<' ~[a-z>\u0000-\u001f] '>' ;",
    );
    check(&syntax, &["GOα+", "gO<1>go", "goα😀", "goβ]"], &["go++", "gogo+", "go<A>+", "goα"]);
}

#[test]
fn an_antlr_parser_finds_its_lexer_and_imports_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "TagParser.g4",
        "parser grammar TagParser; options { tokenVocab = TagLexer; }\npage : (TEXT | '<' (NAME | QUOTED)+ '>')* EOF ;",
    );
    let missing = Syntax::read(folder.path().join("TagParser.g4"), &ReadOptions::default());
    assert!(missing.unwrap_err().to_string().contains("line 1: it needs `TagLexer.g4` beside it"));

    write("Letters.g4", "lexer grammar Letters; fragment LETTER : [a-z] ;");
    write(
        "TagLexer.g4",
        r#"lexer grammar TagLexer; import Letters; tokens { QUOTED }
           OPEN : '<' -> pushMode(TAG) ; TEXT : ~'<'+ ;
           mode TAG; CLOSE : '>' -> popMode ; NAME : LETTER+ ; SPACE : ' ' -> skip ;
           QUOTE : '"' -> more, pushMode(STRING) ;
           mode STRING; END : '"' -> type(QUOTED), popMode ; ANY : . -> more ;"#,
    );
    for file in ["TagParser.g4", "TagLexer.g4"] {
        let syntax = Syntax::read(folder.path().join(file), &ReadOptions::default()).unwrap();
        check(&syntax, &["a > b<c d>", "<\"> <\">"], &["<a1>", "<>", "<\"a>"]);
        assert_eq!(syntax.cover(Coverage::Terminal).unwrap().unreached, [""; 0]);
    }
}

#[test]
fn antlr_code_is_named_and_what_a_predicate_guards_is_neither_valid_nor_invalid() {
    let syntax = read(
        Format::Antlr,
        "grammar Code;\n@members { char c = '}'; }\nall[int n] returns [int[] m]\n  : 'a' { f(\"}\"); }\n  | {ok()}? 'b'\n  | 'c' INDENT ;",
    );
    let expected = [
        (2, "an action"),
        (4, "an action"),
        (5, "a predicate"),
        (6, "no lexer rule hands on `INDENT`, so it"),
    ];
    assert_eq!(notes(&syntax), expected);
    check(&syntax, &["a"], &["aa", "bb"]);
    assert_eq!(["b", "c"].map(|it| syntax.membership(it)), [Membership::Unknown; 2]);
    assert_eq!(syntax.valid_strings(Scope::Large, 0).unwrap(), ["a"]);
}

#[test]
fn abnf_has_core_rules_counts_and_two_kinds_of_string() {
    let syntax = read(
        Format::Abnf,
        "   line = Key \"=\" value\n          CRLF ; a comment\n   key = 1*3alpha\n   value = \"on\" / %s\"Off\"\n   value =/ %x30.78 2HEXDIG / %d49-51 0<none> / %b100001 [ SP 2#DIGIT ]",
    );
    assert!(syntax.notes().is_empty());
    check(
        &syntax,
        &["abc=oN\r\n", "a=Off\r\n", "a=0xfF\r\n", "a=3\r\n", "a=! 1, 2\r\n"],
        &["abcd=on\r\n", "a=off\r\n", "a=0XFF\r\n", "a=4\r\n", "a=on\n", "a=! 1\r\n"],
    );
}

#[test]
fn abnf_prose_and_undefined_rules_are_named_and_decide_nothing() {
    let syntax = read(Format::Abnf, "all = \"a\"\n  / \"b\" <any name>\n  / \"c\" elsewhere \"!\"");
    assert_eq!(notes(&syntax), [(2, "a description in prose"), (3, "`elsewhere`")]);
    check(&syntax, &["a"], &["aa", "cx"]);
    assert_eq!(["bx", "cx!"].map(|it| syntax.membership(it)), [Membership::Unknown; 2]);
}

#[test]
fn w3c_with_its_own_white_space_gets_no_other() {
    let text = "[1] pi ::= '<?' target (S (Char* - (Char* '?>' Char*)))? '?>' [ wfc: Known Target ]\n[2a] target ::= name - (('X' | 'x') 'ml')\n[3] name ::= [a-zA-Z]+\n[4] S ::= (#x20 | #x9)+\n[5] Char ::= [#x20-#xD7FF] - [&#x3C]";
    assert_eq!(Format::of_file("a.ebnf".as_ref(), text), Some(Format::W3c));
    let syntax = read(Format::W3c, text);
    assert_eq!(notes(&syntax), [(1, "a constraint in prose")]);
    check(&syntax, &["<?xmls?>", "<?a\t? >?>"], &["<?Xml?>", "<? a?>", "<?a ?>?>", "<?a &?>"]);
}

#[test]
fn w3c_with_tokens_keeps_them_apart_and_keywords_out_of_names() {
    let text = "query ::= 'a' NAME ( ',' NAME )*\n<?TOKENS?>\nNAME ::= [a-b]+";
    let syntax = read(Format::W3c, text);
    check(&syntax, &["a b , aa"], &["a b b", "a b ,", "b"]);
    assert_eq!(["a b,b", "a a"].map(|it| syntax.membership(it)), [Membership::Unknown; 2]);
}

#[test]
fn w3c_with_tokens_gets_no_more_space_than_it_spells_out() {
    let rules = "sum ::= term ( gap '+' gap term )*\nterm ::= SIGN? DIGITS";
    let tokens = "<?TOKENS?>\ngap ::= ( ' ' | #x9 )*\nSIGN ::= '-'\nDIGITS ::= [0-9]+";
    check(&read(Format::W3c, &format!("{rules}\n{tokens}")), &["-1 +2"], &["- 1", "1 "]);
    let marked = format!("{rules}\nquoted ::= '<' gap '>' /* ws: explicit */\n{tokens}");
    assert_ne!(read(Format::W3c, &marked).membership("- 1"), Membership::Outside);
}

#[test]
fn plain_bnf_stays_plain() {
    let text = "field ::= \"pub\"? name \":\" [0-9]+\nname ::= \"f\" | \"g\"";
    assert_eq!(Format::of_file("a.ebnf".as_ref(), text), Some(Format::Bnf));
    check(&read(Format::Bnf, text), &["pub f : 12"], &["f : 1 2", "pub : 1"]);
}

#[test]
fn pest_keeps_its_order_lookaheads_atomic_rules_and_stack() {
    let syntax = read(
        Format::Pest,
        r##"WHITESPACE = _{ " " }
            name = @{ !("if" ~ !ASCII_ALPHA) ~ ASCII_ALPHA_LOWER+ }
            raw = ${ PUSH("#"{1,2}) ~ (!"#" ~ ANY)* ~ POP }
            sign = { "<" | "<=" }
            all = { SOI ~ ^"if" ~ name ~ name ~ sign ~ raw? ~ EOI }"##,
    );
    assert_eq!(
        (syntax.start(), notes(&syntax)),
        ("all", vec![(2, "a lookahead"), (3, "the stack")])
    );
    check(
        &syntax,
        &["IF a ifs <", "ifa b<## x##"],
        &["if a if<", "if ab<", "if a b<=", "if a b<##x#"],
    );
    let unreached = syntax.cover(Coverage::Terminal).unwrap().unreached;
    assert_eq!(unreached, ["\"<=\" in sign (line 4)"]);
}

#[test]
fn ungrammar_spells_its_placeholders() {
    let syntax = read(
        Format::Ungrammar,
        "Name = 'ident'\n// A file.\nFile = ('let' name:Name ('=' '@int_number')? ';')*",
    );
    assert_eq!(
        notes(&syntax),
        [
            (1, "the token 'ident' has no spelling, and"),
            (3, "the token '@int_number' has no spelling, and")
        ]
    );
    check(&syntax, &["let abc = 12 ; let b ;"], &["let a", "a ;"]);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    let deep = |open: &str, close: &str| format!("{}x{}", open.repeat(5000), close.repeat(5000));
    for (format, text, message) in [
        (Format::Antlr, "grammar G;\na : 'x ;".to_owned(), "line 2: this string has no closing"),
        (
            Format::Antlr,
            "grammar G;\na : B ;\nB : 'b' -> mode(M) ;".to_owned(),
            "line 3: there is no mode `M`",
        ),
        (Format::Antlr, "lexer grammar G; B : 'b' ;".to_owned(), "it has only tokens"),
        (Format::Antlr, format!("grammar G;\na : {} ;", deep("(", ")")), "line 2: groups may nest"),
        (Format::Abnf, "a = \"x\"\nA = \"y\"".to_owned(), "line 2: `A` was defined on line 1"),
        (Format::Abnf, "a = 3*2\"x\"".to_owned(), "line 1: this repeat has its larger bound first"),
        (Format::Abnf, "a = \"x\" a".to_owned(), "line 1: `a` has no string"),
        (Format::Abnf, format!("a = {}", deep("[", "]")), "groups may nest"),
        (Format::Abnf, " ".repeat(2 << 20), "at most 1 MiB"),
        (Format::W3c, "a ::= 'x'\nb ::= [a-z".to_owned(), "line 2: this class has no closing"),
        (Format::W3c, format!("a ::= {}", deep("(", ")")), "groups may nest"),
        (Format::W3c, String::new(), "it has no rule"),
        (Format::Pest, "a = { \"x\" }\nb = { c }".to_owned(), "line 2: rule c is undefined"),
        (
            Format::Pest,
            "a = { (\"x\"{999}){999} }".to_owned(),
            "line 1: a rule may have 2000 terms",
        ),
        (Format::Pest, format!("a = {{ {} }}", deep("(", ")")), "line 1"),
        (Format::Ungrammar, "A = 'x'\nB = \"".to_owned(), "line 2"),
        (Format::Ungrammar, format!("A = {}", deep("(", ")")), "line 1: groups may nest"),
    ] {
        let error = Syntax::parse(&text, &ReadOptions::default().with_format(format)).unwrap_err();
        assert!(error.to_string().contains(message), "{format:?}: {error}");
    }
}

#[test]
fn the_start_can_be_named() {
    let options = ReadOptions::default().with_format(Format::Antlr);
    let text = "grammar G; list : item+ EOF ; item : NUMBER ; NUMBER : [0-9]+ ; WS : ' ' -> skip ;";
    let from = |start: &str| Syntax::parse(text, &options.clone().with_start(start));
    check(&from("item").unwrap(), &[" 12"], &["1 2"]);
    check(&from("NUMBER").unwrap(), &["12"], &[" 12"]);
    assert!(from("itme").unwrap_err().to_string().ends_with("did you mean `item`?"));
}
