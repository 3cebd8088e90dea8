//! Shards, resuming, baselines and reports.

use std::{fs, path::Path, process::Stdio, thread, time::Duration};

use serde_json::Value;

use crate::{Desk, Ran, list, text};

const RUN: &str = "run rename-field generate-getter --minicore --limit 400";

/// What must not depend on how a run was split up.
fn essence(desk: &Desk, folder: &str) -> Value {
    let summary = desk.json(&format!("{folder}/summary.json"));
    let findings =
        list(&summary["findings"]).iter().map(|it| [&it["id"], &it["cases"], &it["causes"]]);
    serde_json::json!([
        summary["complete"],
        summary["counts"],
        summary["refactorings"],
        findings.collect::<Vec<_>>()
    ])
}

#[test]
fn merged_shards_and_a_resumed_run_equal_a_plain_one() {
    let desk = Desk::new();
    assert_eq!(desk.astgen(&format!("{RUN} --out plain")).status, 1);
    for shard in 0..3 {
        desk.astgen(&format!("{RUN} --shard {shard}/3 --out {shard}"));
    }
    assert_eq!(desk.astgen("merge 2 0 1 --minicore --out merged").status, 1);
    assert_eq!(essence(&desk, "merged"), essence(&desk, "plain"));

    let mut child =
        desk.command(&format!("{RUN} --out killed")).stderr(Stdio::null()).spawn().unwrap();
    let journal = || fs::read_to_string(desk.path("killed/journal.jsonl")).unwrap_or_default();
    while journal().lines().count() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let recorded = journal();
    assert!(!desk.path("killed/summary.json").exists());
    desk.astgen("merge killed --minicore --out none").fails(2, "did not finish");

    // As a full disk would leave it.
    desk.write("killed/journal.jsonl", &format!("{recorded}{{\"batch\":{{\"refac"));
    desk.astgen(&format!("{RUN} --seed 1 --out killed --resume"))
        .fails(2, "had another --scope, --seed");
    assert_eq!(desk.astgen(&format!("{RUN} --out killed --resume")).status, 1);
    assert!(journal().starts_with(&recorded[..=recorded.rfind('\n').unwrap()]));
    assert_eq!(essence(&desk, "killed"), essence(&desk, "plain"));
}

#[test]
fn a_merge_names_every_shard_that_is_wrong() {
    let desk = Desk::new();
    for (folder, flags) in
        [("a", "--shard 0/3"), ("b", "--shard 0/3"), ("c", "--shard 1/3 --seed 5")]
    {
        desk.astgen(&format!("run rename-field --minicore --limit 3 {flags} --out {folder}"));
    }
    let ran = desk.astgen("merge a b c --minicore");
    for problem in [
        "shard 0/3 is repeated, in a and b",
        "shard 2/3 is missing",
        "c has another --scope, --seed",
    ] {
        ran.fails(2, problem);
    }
    desk.astgen("run rename-field --shard 3/3").fails(2, "with K from 0");
}

#[test]
fn a_baseline_tells_new_from_known_from_fixed() {
    let desk = Desk::new();
    let run = |refactorings: &str| {
        desk.astgen(&format!("run {refactorings} --minicore --scope small --baseline known.toml"))
    };
    run("rename-field").fails(2, "cannot read known.toml");
    assert_eq!(desk.astgen("run rename-field --minicore --scope small").status, 1);
    assert_eq!(desk.astgen("baseline astgen.out --write known.toml").status, 0);

    let entry = |id: &str, body: &str| {
        format!(
            "[[finding]]\nid = '{id}'\nnote = 'see <b>|'\nengine = 'rust-analyzer'\nreproducer = '''\n// refactoring: rename\n// new-name: b\n{body}'''\n"
        )
    };
    let edited = fs::read_to_string(desk.path("known.toml")).unwrap()
        + "# mine\n"
        + &entry("mended", "fn $0a() {} fn main() { a() }")
        + &entry("elsewhere", "fn $0a() {} macro_rules! m { () => { a() } } fn main() { m!() }");
    desk.write("known.toml", &format!("\u{feff}{}", edited.replace('\n', "\r\n")));
    let ran = run("rename-field");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert!(
        ran.stdout.contains("0 new, 1 known, 1 fixed, 1 not reached")
            && ran.stdout.contains("fixed: mended see <b>|"),
        "{}",
        ran.stdout
    );
    let report = |name: &str| fs::read_to_string(desk.path(&format!("astgen.out/{name}"))).unwrap();
    assert!(
        report("report.html").contains("see &lt;b&gt;|")
            && report("summary.md").contains(r"see \<b\>\|")
    );
    assert!(!report("junit.xml").contains("<failure"));

    assert_eq!(run("rename-field generate-getter").status, 1);
    // Programs have `<T>` and `&self`, which must stay text.
    for name in ["report.html", "junit.xml"] {
        assert!(
            report(name).contains("&amp;self")
                && !report(name).contains("&self")
                && !report(name).contains("<T>"),
            "{name}"
        );
    }
    desk.astgen("baseline astgen.out --write known.toml");
    let updated = fs::read_to_string(desk.path("known.toml")).unwrap();
    assert!(updated.contains("# mine") && updated.contains("see <b>|"));
    assert_eq!(run("rename-field generate-getter").status, 0);

    let ran = desk.astgen("run rename-field --minicore --where containment=parent-module --where type=reference --scope small --baseline known.toml");
    assert!(!ran.stdout.contains("warning"), "{}", ran.stdout);
    let ran = desk.astgen(
        "run rename-field --minicore --where reference=println --scope small --baseline known.toml",
    );
    assert!(
        ran.stdout.contains(
            "warning: rename-field in rust-analyzer applied in 0% of its cases, down from"
        ),
        "{}",
        ran.stdout
    );
}

#[test]
fn the_same_budget_and_seed_go_no_further_than_the_baseline() {
    let desk = Desk::new();
    let run = |flags: &str| {
        desk.astgen(&format!("run rename-field --minicore --budget 1h --limit 60 {flags}"));
        desk.json("astgen.out/summary.json")["counts"]["generated"].clone()
    };
    assert_eq!(run(""), 60);
    desk.astgen("baseline astgen.out --write known.toml");
    let slower = fs::read_to_string(desk.path("known.toml"))
        .unwrap()
        .replace("rename-field = 60", "rename-field = 7");
    desk.write("known.toml", &slower);
    assert_eq!([run("--baseline known.toml"), run("--baseline known.toml --seed 1")], [7, 60]);
}

#[test]
fn what_was_stored_in_format_1_still_opens_and_a_newer_one_is_refused() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let desk = Desk::new();
    let folder = stored.join("run");
    let ran = Ran::of(desk.command("baseline --write new.toml").arg(&folder));
    assert!(ran.stdout.contains("1 defects added"), "{}", ran.stderr);
    let ran = Ran::of(
        desk.command("run rename-field --minicore --scope small --baseline")
            .arg(stored.join("baseline.toml")),
    );
    assert!(ran.status == 0 && ran.stdout.contains("0 new, 1 known"), "{}", ran.stdout);
    let reproducer =
        text(&desk.json("astgen.out/summary.json")["findings"][0]["reproducer"]).to_owned();
    assert_eq!(Ran::of(desk.command("check --minicore").arg(folder.join(reproducer))).status, 1);
    // It is read whole before it is found to be one shard of two.
    Ran::of(desk.command("merge").arg(&folder)).fails(2, "run\n  shard 0/2 is missing");

    desk.write("newer.toml", "format = 2");
    desk.write("newer/summary.json", "{\"format\": 2}");
    desk.write("newer/journal.jsonl", "{\"header\": {\"format\": 2}}\n");
    for arguments in
        ["run rename-field --baseline newer.toml", "baseline newer --write x.toml", "merge newer"]
    {
        desk.astgen(arguments).fails(2, "it has format 2");
    }
}

#[test]
fn a_journal_outlasts_the_indices_of_its_cases() {
    let desk = Desk::new();
    desk.astgen("run rename-field --minicore --scope small --out first");
    let lines = desk.read("first/journal.jsonl");
    // As a release whose generator has another order and size would have written it.
    let moved = lines.lines().map(|line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        if let Some(batch) = line.get_mut("batch") {
            for failure in batch["failures"].as_array_mut().unwrap() {
                assert!(failure["case"].is_string(), "{failure}");
                failure["slot"][1] = 0.into();
            }
        }
        format!("{line}\n")
    });
    desk.write("first/journal.jsonl", &moved.collect::<String>());
    let ran = desk.astgen("merge first --minicore");
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    let ids = |summary: Value| {
        list(&summary["findings"]).iter().map(|it| it["id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(ids(desk.summary()), ids(desk.json("first/summary.json")));
}
