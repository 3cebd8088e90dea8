//! The search beyond the tables: variations, nested programs, and what `--all` takes in.

use astgen::{
    Compiler, Gen, Language, Rustc,
    rust::{Rust, nested},
};
use serde_json::Value;

use crate::{Desk, Ran, list, text};

const PASSING: &str = "// refactoring: inline-local-variable
fn main() { let $0a = 1; let b = [a, a]; println!(\"{b:?}\"); }";

fn rows(summary: &Value) -> Vec<&str> {
    list(&summary["refactorings"]).iter().map(|it| text(&it["refactoring"])).collect()
}

#[test]
fn a_failure_around_a_passing_fixture_names_its_variation_and_replays() {
    let desk = Desk::new();
    desk.write("twice.rs", "// refactoring: inline-call\nfn one() -> u32 { 1 }\nfn main() { let r = 2 * $0one(); println!(\"{r}\"); }");
    assert_eq!(desk.astgen("check twice.rs").status, 0);
    assert_eq!(desk.astgen("run --around twice.rs").status, 1);

    let summary = desk.summary();
    assert!(
        summary["refactorings"][0]["varied"].as_u64() > Some(100),
        "{}",
        summary["refactorings"]
    );
    let is_precedence = |it: &&Value| {
        it["class"] == "defect" && it["causes"].to_string().contains("variation=precedence/")
    };
    let finding = list(&summary["findings"]).iter().find(is_precedence).unwrap();
    assert_eq!(
        desk.astgen(&format!("check astgen.out/{}", text(&finding["reproducer"]))).status,
        1
    );
}

#[test]
fn variations_that_fail_as_their_fixture_does_are_one_finding() {
    let desk = Desk::new();
    desk.write("sum.rs", "// refactoring: inline-call\nfn sum(n: u32) -> u32 { n + 2 }\nfn main() { let r = $0sum(1) * 3; println!(\"{r}\"); }");
    assert!(desk.astgen("run --around sum.rs").stdout.contains("the fixture itself still fails"));
    let summary = desk.summary();
    let changes = list(&summary["findings"])
        .iter()
        .filter(|it| it["class"] == "defect" && text(&it["detail"]).contains("of the output"));
    let changes: Vec<_> = changes.collect();
    assert!(changes.len() == 1 && changes[0]["cases"].as_u64() > Some(20), "{changes:?}");
}

#[test]
fn a_fixture_that_cannot_be_varied_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.astgen("run --around absent.rs").fails(2, "absent.rs");
    desk.write("broken.rs", &PASSING.replace("= 1", "= missing"));
    desk.astgen("run --around broken.rs").fails(2, "it does not build");
    desk.write("unmarked.rs", &PASSING.replace("$0", ""));
    desk.astgen("run --around unmarked.rs").fails(2, "unmarked.rs");
}

#[test]
fn shards_of_a_search_with_variations_add_up_to_a_plain_run() {
    let desk = Desk::new();
    let run = "run remove-parentheses sweep-items --seeds --limit 4 --seed 5";
    let result = || {
        let summary = desk.summary();
        let ids: Vec<_> = list(&summary["findings"]).iter().map(|it| it["id"].clone()).collect();
        (summary["refactorings"].clone(), ids)
    };
    desk.astgen(run);
    let plain = result();
    assert_eq!(
        rows(&desk.summary()),
        ["remove-parentheses", "sweep-items", "vary-tables", "vary-seeds"]
    );
    assert!(list(&plain.0)[1..].iter().all(|it| it["varied"].as_u64() > Some(0)), "{}", plain.0);

    (0..2).for_each(|shard| {
        drop(desk.astgen(&format!("{run} --shard {shard}/2 --out shard-{shard}")))
    });
    desk.astgen("merge shard-0 shard-1");
    assert_eq!(result(), plain);
}

#[test]
fn all_goes_beyond_the_tables_unless_told_or_its_baseline_did_not() {
    let desk = Desk::new();
    // An engine that changes nothing keeps these runs short. What matters is what they plan.
    desk.tool("true");
    let run = |flags: &str| {
        let mut command = desk.command(&format!(
            "run --all --limit 1 --engine tool --minicore --oracles crash {flags}"
        ));
        let ran = Ran::of(command.env("CARGO_HOME", desk.path("empty")));
        let summary = desk.summary();
        (
            ["sweep-seeds", "sweep-bodies", "vary-tables"].map(|it| rows(&summary).contains(&it)),
            ran.stderr,
        )
    };
    let (planned, said) = run("");
    assert_eq!(planned, [true; 3], "{said}");
    assert!(
        said.contains("none from rust-analyzer's tests (give --seeds")
            && !said.contains(" 0 from `rustc"),
        "{said}"
    );
    assert_eq!(run("--no-seeds").0, [false, true, true]);
    assert_eq!(run("--tables-only").0, [false; 3]);

    desk.astgen("baseline astgen.out --write known.toml");
    let (planned, said) = run("--baseline known.toml");
    assert!(
        planned == [false; 3] && said.contains("the baseline is from a run of the tables alone"),
        "{said}"
    );
    assert_eq!(run("--resume").0, [false; 3]);
}

#[test]
fn nineteen_in_twenty_nested_programs_compile() {
    let rustc = Rustc::find().unwrap();
    for sources in [nested::bodies(3), nested::item_structures()] {
        let programs = sources.map(|it| it.program());
        let simplest = (0..2)
            .flat_map(|it| programs.tier(it))
            .step_by(5)
            .filter_map(|it| programs.nth(it).unwrap());
        let programs: Vec<_> = simplest.chain(programs.sample(1).unwrap().take(100)).collect();
        Rust.release();
        let executions = rustc.execute(&programs.iter().collect::<Vec<_>>()).unwrap();
        let errors: Vec<_> =
            executions.iter().filter_map(|it| it.as_ref().err().map(ToString::to_string)).collect();
        assert!(20 * errors.len() <= programs.len(), "{errors:#?}");
    }
}

#[test]
fn what_varied_programs_bring_about_is_no_false_alarm() {
    let fixtures = [
        (
            "pull-assignment-up",
            "fn main() { let a; match () { () => { $0a = 2; } } print!(\"{a}\"); }",
        ),
        ("replace-let-with-if-let", "fn main() { $0let a = 1; drop(a);$0 }"),
        ("replace-let-with-if-let", "fn main() { $0let r#type: [u8; 0] = []; drop(r#type); }"),
        ("change-visibility", "mod m { pub(crate) fn f() {} } $0pub(crate) use m::f; fn main() {}"),
        ("remove-else-branches", "fn main() { let Some(_) = Some(1) $0else { return }; }"),
        ("unwrap-branch", "fn f(a: bool) -> u8 { if a { 1 } else $0{ 2 } } fn main() {}"),
        ("inline-call", "fn main() { let s = String::new(); s.$0len(); }"),
        ("destructure-tuple-binding", "fn main() { let $0pair = (1, 2); let _ = (&pair).0; }"),
        (
            "rename\n// new-name: b",
            "mod m; use m::a; fn main() { a(); }\n//- /m.rs\npub fn $0a() {}",
        ),
    ];
    let fixtures = fixtures.map(|(name, text)| format!("// refactoring: {name}\n{text}"));
    for line in Desk::new().check("", fixtures) {
        assert!(line["verdict"] == "ok" || line["class"] == "advisory", "{line}");
    }
}

#[test]
fn a_name_that_inlined_foreign_code_leaves_unresolved_is_a_defect() {
    let fixture = "// refactoring: inline-call\nfn main() { let _ = [1u8].as_slice().$0iter(); }";
    assert_eq!(Desk::new().check("", [fixture.to_owned()])[0]["class"], "defect");
}
