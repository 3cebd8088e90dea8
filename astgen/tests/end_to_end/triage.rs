//! From failures to what a maintainer reads: `reduce`, `check --group`, `show`, `ignore`, and
//! baselines whose ids no longer match.

use itertools::Itertools;

use crate::{Desk, PRINT, SPOIL, list, text};

const RUN: &str = "run inline-call --scope small --limit 150";

const REPORT: &str = "// refactoring: inline-call
mod maths {
    pub fn total(left: u32, right: u32) -> u32 { left + right }
    pub fn unrelated<T: Clone>(value: &T) -> T { value.clone() }
}
#[derive(Debug, Clone)]
struct Order { amount: u32, name: &'static str }
macro_rules! show { ($value:expr) => { println!(\"{:?}\", $value) }; }
fn main() {
    let Order { amount, name } = maths::unrelated(&Order { amount: 3, name: \"tea\" });
    let doubled = maths::$0total(amount, 4) * 2;
    for _ in 0..2 { show!((name, doubled)); }
}
";

#[test]
fn reduce_leaves_only_what_the_failure_needs() {
    let desk = Desk::new();
    desk.write("report.rs", REPORT);
    let ran = desk.astgen("reduce report.rs");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert!(ran.stderr.contains("inline-call leaves out the brackets"), "{}", ran.stderr);
    for gone in ["mod ", "macro_rules", "for ", "Clone", "total", "tea", "struct"] {
        assert!(!ran.stdout.contains(gone), "{gone}: {}", ran.stdout);
    }
    assert!(ran.stdout.contains(" * 2;\n    println!("), "{}", ran.stdout);
    assert_eq!(desk.check("", [ran.stdout])[0]["verdict"], "behaviour-changed");
    assert_eq!(desk.read("report.rs"), REPORT);

    desk.write("sound.rs", &REPORT.replace(" * 2", ""));
    desk.astgen("reduce sound.rs").fails(2, "shows no defect");
}

#[test]
fn fixtures_are_grouped_by_their_cause_and_not_by_their_error() {
    let fixtures = [
        (
            "inline-call",
            "fn f(a: i8) -> i8 { a - 1 } fn main() { let x = $0f(2) * 3; println!(\"{x}\"); }",
        ),
        ("inline-call", "fn f(a: i8) -> bool { a > 1 } fn main() { let _ = $0f(2).then_some(1); }"),
        (
            "inline-local-variable",
            "fn main() { let $0a = 1; macro_rules! m { () => { a } } let _ = a + m!(); }",
        ),
        (
            "extract-function",
            "fn main() { $0let a = 1;$0 macro_rules! m { () => { a } } let _ = m!(); }",
        ),
        (
            "extract-function",
            "fn main() { 'a: for _ in 0..1 { $0for _ in 0..1 { continue 'a; }$0 } }",
        ),
        ("inline-call", "fn f() {} fn main() { $0f(); }"),
    ];
    let rows = Desk::new()
        .check("--group", fixtures.map(|(name, code)| format!("// refactoring: {name}\n{code}\n")));
    let findings = rows.iter().map(|it| &it["finding"]).collect_vec();
    let firsts = findings.iter().map(|it| findings.iter().position(|other| other == it).unwrap());
    assert_eq!(firsts.collect_vec(), [0, 0, 2, 2, 4, 5], "{rows:?}");
    assert_ne!(rows[0]["verdict"], rows[1]["verdict"]);
    assert!(findings[4].is_string() && findings[5].is_null());
}

#[test]
fn a_finding_is_titled_located_shown_and_ignored() {
    let desk = Desk::new();
    let ran = desk.astgen(RUN);
    let summary = desk.summary();
    let defects =
        list(&summary["findings"]).iter().filter(|it| it["class"] == "defect").collect_vec();
    let (first, id) = (defects[0], text(&defects[0]["id"]));
    assert_eq!(first["verdict"], "behaviour-changed");
    assert_eq!(first["location"], "crates/ide-assists/src/handlers/inline_call.rs");
    for expected in [
        "Tested inline-call in rust-analyzer",
        "Defects of rust-analyzer",
        &format!("astgen show {id}"),
    ] {
        assert!(ran.stdout.contains(expected), "{}", ran.stdout);
    }

    let shown = desk.astgen(&format!("show {}", &id[..id.len() - 2])).stdout;
    for expected in [text(&first["title"]), text(&first["replay"]), "inline_call.rs", "$0"] {
        assert!(shown.contains(expected), "{expected}: {shown}");
    }
    desk.astgen("show inline").fails(2, "give more of the id");
    desk.astgen("show nothing").fails(2, "no finding");
    desk.astgen("show x --out elsewhere").fails(2, "no run in elsewhere");

    std::fs::rename(desk.path("astgen.out"), desk.path("moved")).unwrap();
    let shown = desk.astgen(&format!("show {id} --out moved")).stdout;
    assert!(shown.contains(&format!("astgen check moved/findings/{id}/repro.rs\n")), "{shown}");
    std::fs::rename(desk.path("moved"), desk.path("astgen.out")).unwrap();

    for note in ["first", "second", "second"] {
        assert_eq!(desk.astgen(&format!("ignore {id} --note {note}")).status, 0);
    }
    assert_eq!(desk.read("astgen-baseline.toml").matches("[[finding]]").count(), 1);
    desk.astgen(&format!("{RUN} --baseline astgen-baseline.toml"));
    let later = desk.summary();
    assert_eq!(later["baseline"][0]["note"], "first; second");
    let known = list(&later["findings"]).iter().filter(|it| it["standing"] == "known");
    assert_eq!(known.map(|it| &it["id"]).collect_vec(), [id]);

    desk.astgen(&format!("{RUN} --no-reduce"));
    let whole =
        desk.read(&format!("astgen.out/{}", text(&desk.summary()["findings"][0]["reproducer"])));
    assert!(whole.contains("callee"), "{whole}");
}

#[test]
fn an_entry_is_matched_through_its_reproducer_whatever_its_id() {
    let desk = Desk::new();
    let entry = |verdict: &str| {
        format!(
            "[[finding]]\nid = 'inline-call-{verdict}-000000'\nengine = 'rust-analyzer'\naliases = []\nreproducer = '''\n{REPORT}'''\n"
        )
    };
    let known = |verdict| {
        desk.write("known.toml", &entry(verdict));
        desk.astgen(&format!("{RUN} --baseline known.toml"));
        let summary = desk.summary();
        let known = list(&summary["findings"]).iter().filter(|it| it["standing"] == "known");
        (
            summary["baseline"][0]["standing"].clone(),
            known.map(|it| text(&it["title"]).to_owned()).collect_vec(),
        )
    };
    let (standing, titles) = known("behaviour-changed");
    assert_eq!(standing, "known");
    assert!(matches!(&titles[..], [only] if only.contains("brackets")), "{titles:?}");
    // The reproducer now fails in another way than the entry says.
    assert_eq!(known("crash"), ("not-reached".into(), Vec::new()));
}

#[test]
fn a_run_with_a_budget_meets_an_entry_whose_case_it_would_not_reach() {
    let desk = Desk::new();
    desk.astgen(RUN);
    desk.astgen("baseline astgen.out --write known.toml");
    let standings = |flags: &str| {
        desk.astgen(&format!(
            "run inline-call --scope small --limit 1 --baseline known.toml {flags}"
        ));
        let summary = desk.summary();
        list(&summary["baseline"])
            .iter()
            .map(|it| text(&it["standing"]).to_owned())
            .unique()
            .collect_vec()
    };
    assert_eq!(standings(""), ["not-reached"]);
    assert_eq!(standings("--budget 10m"), ["known"]);
}

#[test]
fn an_ignored_regression_stays_known() {
    let desk = Desk::new();
    let run = desk.programs(PRINT, &[("a", "41"), ("b", "7")]);
    desk.tool("echo '// seen' >> \"$1\"");
    desk.astgen(run);
    desk.astgen("baseline astgen.out --write known.toml");
    desk.tool(SPOIL);
    let run = format!("{run} --baseline known.toml");
    assert_eq!(desk.astgen(&run).status, 1);
    assert_eq!(desk.astgen("ignore rewrite --note later").status, 0);
    assert_eq!(desk.astgen(&run).status, 0);
}
