//! Published grammars, and commands as parsers.

use crate::{Desk, list, text};

const PAIRS: &str = r#"
pairs = pair *(LF pair)
pair  = key "=" value
key   = 1*ALPHA
value = 1*DIGIT / %s"on" / "'" *(%x20-26 / %x28-7E) "'"
"#;
/// GNU grep with `-z` takes the whole file as one line.
const EXACT: &str = r#"[ "$(tr -d '\000' < "$1" | wc -c)" = "$(wc -c < "$1")" ] &&
LC_ALL=C grep -Pzq "\A(([A-Za-z]+=([0-9]+|on|'[ -&(-~]*'))(\n(?2))*)\z" "$1""#;

fn desk(parsers: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("pairs.abnf", PAIRS);
    let mut config = String::new();
    for (name, script) in parsers {
        desk.write(&format!("{name}.sh"), script);
        config += &format!("engines.{name}.cmd = 'sh {name}.sh {{file}}.pairs'\n");
    }
    desk.write("astgen.toml", &config);
    desk
}

fn titles(desk: &Desk) -> Vec<String> {
    list(&desk.summary()["findings"]).iter().map(|it| text(&it["title"]).to_owned()).collect()
}

#[test]
fn a_sound_parser_passes_and_many_failures_of_one_production_are_one_finding() {
    let no_on = format!("! grep -q '=on$' \"$1\" && {EXACT}");
    let desk = desk(&[("sound", EXACT), ("picky", &no_on)]);
    let run = "run accept reject --grammar pairs.abnf --scope small --engine";
    let sound = desk.astgen(&format!("{run} sound"));
    assert_eq!(sound.status, 0, "{}{}", sound.stdout, sound.stderr);

    assert_eq!(desk.astgen("run accept --grammar pairs.abnf --engine picky").status, 1);
    assert_eq!(titles(&desk), ["the parser rejects \"on\" in value"]);
    let finding = &desk.summary()["findings"][0];
    assert!(finding["cases"].as_u64() > Some(20), "{finding}");
    assert_eq!(
        desk.read(&format!("astgen.out/findings/{}/input.txt", text(&finding["id"]))),
        "a=on"
    );
}

#[test]
fn what_both_parsers_refuse_is_one_finding_and_hides_no_difference() {
    let refusing = |pattern: &str| format!("! grep -Eq '{pattern}' \"$1\" && {EXACT}");
    let desk = desk(&[("one", &refusing("^.=9$")), ("two", &refusing("^.=[89]$"))]);
    let run = "run accept --grammar pairs.abnf --scope small --engine one --engine two";
    assert_eq!(desk.astgen(run).status, 1);
    assert_eq!(
        titles(&desk),
        ["the parser rejects a digit in pair, unlike one", "each parser rejects a digit in pair"]
    );
    let shared = desk.summary()["findings"][1]["id"].clone();
    assert_eq!(desk.astgen(&format!("ignore {} --note ranges", text(&shared))).status, 0);
    let again = desk.astgen(&format!("{run} --baseline astgen-baseline.toml"));
    assert!(again.stdout.contains("1 new, 1 known"), "{}", again.stdout);
}

#[test]
fn a_fixture_keeps_each_byte_and_a_crash_is_reduced() {
    let lax = format!("grep -q \"'~\" \"$1\" && kill -SEGV $$\nsed -i 's/\\r$//' \"$1\"; {EXACT}");
    let desk = desk(&[("lax", &lax)]);
    assert_eq!(desk.astgen("run accept reject --grammar pairs.abnf --engine lax").status, 1);
    let summary = desk.summary();
    let reproducers = list(&summary["findings"]).iter().map(|it| {
        let path = format!("astgen.out/{}", text(&it["reproducer"]));
        assert_eq!(desk.astgen(&format!("check {path} --engine lax")).status, 1);
        desk.read(&path)
    });
    let reproducers: Vec<_> = reproducers.collect();
    assert_eq!(reproducers.len(), 3, "{reproducers:#?}");
    for expected in [r#"text: "a=1\r""#, r#"text: "a='~'""#, r#"text: "'~""#] {
        assert!(reproducers.iter().any(|it| it.contains(expected)), "{reproducers:#?}");
    }
}

#[test]
fn a_run_that_can_test_nothing_is_refused() {
    let desk = desk(&[("broken", "echo no module >&2; exit 1"), ("one", EXACT), ("two", EXACT)]);
    let run = |flags: &str| desk.astgen(&format!("run {flags}"));
    run("reject --grammar pairs.abnf --engine broken").fails(3, "it says: no module");
    run("accept --grammar pairs.abnf --engine one --engine two --same-output")
        .fails(3, "prints nothing");
    run("accept --grammar pairs.abnf --engine one --same-output").fails(2, "give --engine twice");
    run("accept --grammar pairs.abnf").fails(2, "name the parser");
    run("accept --engine one").fails(2, "need --grammar FILE");
    run("accept rename --grammar pairs.abnf --engine one").fails(2, "cannot go with a refactoring");
    run("accept --grammar pairs.abnf --engine one --start pari").fails(2, "did you mean `pair");
}

#[test]
fn a_fixture_that_can_test_nothing_does_not_pass() {
    let desk = desk(&[("broken", "echo no module >&2; exit 1"), ("one", EXACT), ("two", EXACT)]);
    desk.write("bad.txt", "// refactoring: reject\n// text: \"=\"\n");
    desk.write("good.txt", "// refactoring: accept\n// text: \"a=1\"\n");
    let check = |flags: &str| desk.astgen(&format!("check {flags}"));
    assert_eq!(check("bad.txt --grammar pairs.abnf --engine one").status, 0);
    assert!(check("bad.txt good.txt --engine one").stderr.is_empty());
    assert!(check("bad.txt --engine broken").stderr.contains("accepted nothing"));
    for (flags, reason) in [
        ("bad.txt --grammar pairs.abnf --engine broken", "it says: no module"),
        ("good.txt --engine rustfmt", "is no parser"),
        ("good.txt --engine one --engine two --same-output", "print nothing"),
    ] {
        let ran = check(flags);
        assert!(ran.status == 3 && ran.stderr.contains(reason), "{flags}: {}", ran.stderr);
    }
}

#[test]
fn gen_refuses_a_grammar_that_has_no_string() {
    let desk = desk(&[]);
    desk.write("None.g4", "grammar None;\nall : B ;\nA : [a-z] ;\nB : 'b' ;");
    for flags in ["--sample 3", "--coverage production"] {
        desk.astgen(&format!("gen None.g4 {flags}")).fails(2, "no valid string");
    }
}

#[test]
fn gen_covers_samples_and_lists_a_published_grammar() {
    let desk = desk(&[]);
    desk.write(
        "List.g4",
        "grammar List;\nlist : ID+ EOF {done();} ;\nID : [ab] 'c'? ;\nWS : ' ' -> skip ;",
    );
    let covering = desk.astgen("gen List.g4 --coverage k-path=2");
    assert!(
        covering.stderr.contains("List.g4, line 2: an action is not run"),
        "{}",
        covering.stderr
    );
    assert!(covering.stderr.contains("1 strings cover 3 of 3 2-paths"), "{}", covering.stderr);
    assert_eq!(desk.astgen("gen List.g4 --size ..5").stdout, "a\nb\nac\nbc\n");
    assert_eq!(desk.astgen("gen pairs.abnf --start key --repeat 1 --count").stdout, "4\n");
    let sample =
        |seed| desk.astgen(&format!("gen pairs.abnf --sample 9 --size 20 --seed {seed}")).stdout;
    assert!(sample(1).lines().count() == 9 && sample(1) == sample(1) && sample(1) != sample(2));
    desk.astgen("gen List.g4 --coverage k-path=0").fails(2, "from 1 to 16");

    desk.write("spaced.ebnf", "pair ::= 'a' S 'b'\nS ::= #x20");
    assert_eq!(desk.astgen("gen spaced.ebnf").stdout, "a b\n");
    assert_eq!(desk.astgen("gen spaced.ebnf --format bnf").stdout, "a   b\n");
}

#[test]
fn skipped_text_is_tried_at_both_ends_and_what_no_string_has_is_named() {
    let desk = desk(&[
        ("no-cr", "! grep -q \"$(printf '\\r')\" \"$1\""),
        ("no-end", "! grep -q 'a $' \"$1\""),
    ]);
    desk.write(
        "Two.g4",
        "grammar Two; all : (A A | A B) EOF ; A : [ab] ; B : 'b' ; WS : [ \\r] -> skip ;",
    );
    let ran = desk.astgen("run accept --grammar Two.g4 --engine no-cr");
    assert_eq!(titles(&desk), ["the parser rejects \"\\r\" before the first token"]);
    assert!(
        ran.stdout.contains("no valid string was found for 2 of 5 productions"),
        "{}",
        ran.stdout
    );
    desk.astgen("run accept --grammar Two.g4 --engine no-end");
    assert_eq!(titles(&desk), ["the parser rejects \" \" after the last token"]);
}

#[test]
fn two_things_that_one_rule_lets_pass_are_two_findings() {
    let desk = desk(&[(
        "lax",
        r#"tr "\000" " " < "$1" | LC_ALL=C grep -Pzq '\A%(u[!-~]{2}|[!-tv-~])\z'"#,
    )]);
    desk.write("escape.abnf", "escape = \"%\" (%x6E / %x75 2HEXDIG)");
    desk.astgen("run reject --grammar escape.abnf --engine lax");
    let mut titles = titles(&desk);
    titles.sort();
    let wanted = ["\"n\" | \"u\" HEXDIG{2}", "HEXDIG"];
    assert_eq!(titles, wanted.map(|it| format!("the parser accepts a letter for {it} in escape")));
}
