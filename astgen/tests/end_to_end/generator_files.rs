//! Grammars and generator files.

use std::fs;

use crate::{Desk, text};

const GRAMMAR: &str =
    "list ::= item | item ',' list\nitem ::= 'ä' | '(' list? ')'\nspare ::= 'x'\n";
const TEMPLATE: &str = r##"refactoring = "rename"
new-name = "#neu"
template = '''
fn main() {
    let $0r#a: #größe.type = #größe.value;
    #use
}
'''
[dimensions]
neu = { plain = "b", "ü" = "ü" }
"größe" = { pieces = "types", only = ["primitive", "applied"] }
use = { shown = "observe(&a);", formatted = 'println!("{:#?} {a:#?}", #wrapped);' }
wrapped = { pieces = "wrappers", value = "a", without = [] }
[[exclude]]
neu = "ü"
"größe" = "applied"
"##;

/// As Windows and other editors would save `clean`.
fn variants(clean: &str) -> [String; 3] {
    [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace(" = ", "\t=\t").replace(" ::= ", "\t::=\t"),
    ]
}

#[test]
fn a_grammar_gives_strings_and_says_what_they_cover() {
    let desk = Desk::new();
    desk.write("g.bnf", GRAMMAR);
    let all = desk.astgen("gen g.bnf --coverage derivation --depth 2");
    assert_eq!(all.stdout, "ä\n( )\n");
    assert!(
        all.stderr.contains("all 2 derivations")
            && all.stderr.contains("not reached: list ::= item ',' list (line 1)")
    );
    let covering = desk.astgen("gen g.bnf --coverage terminal");
    assert_eq!(covering.stderr, "1 strings cover 4 of 5 terminals\nnot reached: \"x\"\n");
    for variant in variants(GRAMMAR) {
        desk.write("saved ü.EBNF", &variant);
        let saved = crate::Ran::of(desk.command("gen --coverage terminal").arg("saved ü.EBNF"));
        assert_eq!(saved.stdout, covering.stdout);
    }

    assert_eq!(desk.astgen("gen g.bnf --depth 2 --out made --extension lisp").status, 0);
    assert_eq!(fs::read_to_string(desk.path("made/000001.lisp")).unwrap(), "( )");
    desk.astgen("gen g.bnf --out made").fails(2, "not empty");
    desk.astgen("gen g.bnf --depth 1").fails(2, "raise --depth");
    desk.astgen("gen g.bnf --depth 99 --count").fails(2, "lower its bounds");
    desk.astgen("gen rename-field --depth 2").fails(2, "bound a grammar");
    desk.write("g.bnf", "a ::= b");
    desk.astgen("gen g.bnf").fails(2, "g.bnf, line 1, column 7: `b` is not defined");
}

#[test]
fn a_grammars_strings_go_to_any_parser() {
    let desk = Desk::new();
    desk.write("g.bnf", GRAMMAR);
    desk.write("parser.sh", "grep -q '( ( )' && kill -SEGV $$; exit 0");
    desk.write("astgen.toml", "engines.parser.cmd = 'sh parser.sh'");
    assert_eq!(desk.astgen("run read --generator g.bnf --engine parser --depth 3").status, 0);
    assert_eq!(
        desk.astgen("run read --generator g.bnf --engine parser --depth 5 --scope large").status,
        1
    );
    let summary = desk.json("astgen.out/summary.json");
    assert!(
        summary["findings"][1].is_null() && summary["findings"][0]["verdict"] == "crash",
        "{summary:#}"
    );
    assert_eq!(
        desk.astgen(text(&summary["findings"][0]["replay"]).trim_start_matches("astgen ")).status,
        1
    );
    desk.astgen("run read --generator g.bnf --engine cmd:false").fails(3, "nothing was tested");
}

#[test]
fn a_template_gives_valid_cases_however_it_is_saved() {
    let desk = Desk::new();
    desk.write("t.toml", TEMPLATE);
    let clean = desk.astgen("gen t.toml --scope large");
    let cases: Vec<_> = clean.stdout.split("// refactoring: ").skip(1).collect();
    // `wrapped` varies only where it is used, and one pair of the others is excluded.
    assert_eq!(
        cases.iter().filter(|it| !it.contains("use=formatted")).count(),
        3,
        "{}",
        clean.stderr
    );
    assert!(
        cases.iter().any(|it| it.contains("// new-name: ü\n"))
            && clean.stdout.contains("struct Point")
    );
    for variant in variants(TEMPLATE) {
        desk.write("saved.toml", &variant);
        assert_eq!(
            desk.astgen("gen saved.toml --scope large").stdout.replace('\t', " "),
            clean.stdout
        );
    }
    desk.astgen("run rename --generator t.toml --where größe=applied --scope small");
    let counts = &desk.json("astgen.out/summary.json")["counts"];
    assert!(counts["applied"] == 2 && counts["invalid"] == 0, "{counts}");
}

#[test]
fn every_table_of_pieces_makes_programs_that_build() {
    let desk = Desk::new();
    for (table, holes, statement) in [
        ("condition-positions", ", value = 'flag'", "#it"),
        ("conditions", "", "let _: bool = #it;"),
        ("enclosures", ", code = 'observe(&n)'", "#it;"),
        ("expressions", "", "let _ = #it;"),
        ("integers", "", "let _: u32 = #it;"),
        ("positions", ", value = 'n'", "#it"),
        ("ranges", "", "let _ = #it;"),
        ("statements", "", "#it"),
        ("type-positions", ", type = 'u8', value = '1'", "#it"),
        ("types", "", "let _: #it.type = #it.value;"),
        ("wrappers", ", value = 'n'", "let _ = #it;"),
    ] {
        desk.write("t.toml", &format!("template = '$0fn main() {{ #variables {statement} }}'\ndimensions.it = {{ pieces = '{table}'{holes} }}"));
        let ran = desk.astgen("run rewrite --generator t.toml --engine cmd:true");
        let counts = &desk.json("astgen.out/summary.json")["counts"];
        assert!(
            ran.status == 3 && counts["generated"].as_u64() > Some(1) && counts["invalid"] == 0,
            "{table}: {counts} {}",
            ran.stderr
        );
    }
}

#[test]
fn a_mistake_in_a_template_is_named() {
    let desk = Desk::new();
    for (file, message) in [
        ("template = '$0 #bdy'\ndimensions.body.a = 'x'", "did you mean `#body`"),
        ("template = '$0'\ndimensions.body.a = 'x'", "nothing uses the dimension `body`"),
        ("template = '$0 #a'\ndimensions.a.x = '#a'", "`a` holds itself"),
        ("template = '#a'\ndimensions.a = { x = '$0', y = '' }", "the case `a=y` is no fixture"),
        ("template = '$0 #a'\ndimensions.a.x = 1", "must be in quotes"),
        ("template = '$0 #a'\ndimensions.a.peices = 'integers'", "did you mean `pieces`?"),
        ("template = '$0 #a'\ndimensions.a.pieces = 'types'", "needs one of its parts"),
        ("template = '$0 #a'\ndimensions.a.pieces = 'positions'", "needs code for `value`"),
        ("template = '$0 #a'\ndimensions.a.x = ''\n[[exclude]]\na = 'z'", "`a` has no choice `z`"),
        ("template = '$0'\ntemplat = 1", "line 2"),
        ("format = 9", "update astgen"),
    ] {
        desk.write("t.toml", file);
        desk.astgen("run inline-call --generator t.toml").fails(2, message);
    }
}

#[test]
fn support_fits_around_what_a_template_has() {
    let desk = Desk::new();
    let template =
        "#![allow(unused)]\nfn observe(_: &u32) {}\nfn $0main() { Noisy(same!(u32::#m(1, 2))); }";
    desk.write(
        "t.toml",
        &format!("template = '''{template}'''\ndimensions.m = {{ a = 'min', b = 'max' }}"),
    );
    desk.astgen("run rewrite --generator t.toml --engine cmd:true");
    assert_eq!(desk.json("astgen.out/summary.json")["counts"]["not_offered"], 2);
}

#[test]
fn a_grammar_with_wrong_markers_is_refused() {
    let desk = Desk::new();
    desk.write("g.bnf", "s ::= 'fn $0main$0() {$0}'");
    desk.astgen("run inline-call --generator g.bnf").fails(2, "a third `$0`");
}
