//! Seed programs: those of the machine, and those of a checkout.

use std::{fs, process::Command};

use crate::{Desk, Ran};

/// A handler's file as rust-analyzer lays one out. Only its first test builds.
const HANDLER: &str = r##"// Assist: flip_trait_bound
fn handler() {}

fn tests() {
    check(handler, r#"
        //- minicore: copy
        fn twice(n: u32) -> u32 { n + n }
        fn keep<T: Copy +$0 Send>(_: T) {}
        fn main() { let m = 1; let r = twice(m) * 3; println!("{r}"); }
    "#, "fn after() {}");
    check(handler, "fn lost<T: Missing +$0 Send>() {}", "fn after() {}");
}
"##;

fn checkout() -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("handlers")).unwrap();
    desk.write("handlers/flip_trait_bound.rs", HANDLER);
    desk
}

fn summary(desk: &Desk) -> serde_json::Value {
    serde_json::from_str(&fs::read_to_string(desk.path("astgen.out/summary.json")).unwrap())
        .unwrap()
}

#[test]
fn an_assist_without_a_table_runs_on_the_engines_own_tests() {
    let desk = Desk::new();
    let ran = desk.astgen("run flip-trait-bound --limit 20");
    assert!(ran.status <= 1 && ran.stderr.contains("ra_ap_ide_assists-"), "{}", ran.stderr);
    let counts = &summary(&desk)["counts"];
    assert!(counts["applied"].as_u64() > Some(0) && counts["invalid"] == 0, "{counts}");
}

#[test]
fn without_seeds_the_message_says_how_to_get_them() {
    let desk = Desk::new();
    let mut command = desk.command("run flip-trait-bound");
    Ran::of(command.env("CARGO_HOME", desk.path("empty"))).fails(2, "give --seeds");
    fs::create_dir(desk.path("empty")).unwrap();
    desk.astgen("run flip-trait-bound --seeds empty").fails(2, "it has no Rust program");
    desk.astgen("run flip-trait-bound --seeds absent").fails(2, "cannot read absent");
    checkout()
        .astgen("run flip-comma --seeds handlers")
        .fails(2, "no seed program is a test of it");
}

#[test]
fn a_sweep_of_seeds_finds_a_defect_of_another_assist_and_shards_agree() {
    let desk = checkout();
    let ran = desk.astgen("run sweep-seeds --seeds handlers");
    ran.fails(1, "seed programs: 2 from handlers");
    let ids = |desk: &Desk| {
        summary(desk)["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["id"].to_string())
            .collect::<Vec<_>>()
    };
    let (whole, text) = (ids(&desk), summary(&desk).to_string());
    assert!(whole.iter().any(|it| it.contains("inline-call-behaviour-changed")), "{whole:?}");
    assert!(text.contains("site=flip_trait_bound.rs:5"), "{text}");

    for shard in 0..2 {
        desk.astgen(&format!(
            "run sweep-seeds --seeds handlers --shard {shard}/2 --out shard-{shard}"
        ));
    }
    assert_eq!(desk.astgen("merge shard-0 shard-1").status, 1);
    assert_eq!(ids(&desk), whole);
    desk.write("handlers/flip_trait_bound.rs", &HANDLER.replace("* 3", "* 4"));
    desk.astgen("merge shard-0 shard-1").fails(2, "version of seeds");
}

#[test]
fn a_seed_that_could_reach_a_file_is_built_and_not_run() {
    let desk = Desk::new();
    let code = format!(
        "let n = 1;\nstd::fs::write({:?}, \"\").unwrap();\nprintln!(\"{{n}}\");",
        desk.path("touched")
    );
    desk.write("guide.md", &format!("```rust\n{code}\n```\n"));
    let ran = desk.astgen("run sweep-seeds --seeds guide.md");
    assert!(ran.status <= 1 && ran.stderr.contains("1 from guide.md"), "{}", ran.stderr);
    assert!(
        summary(&desk)["counts"]["applied"].as_u64() > Some(0) && !desk.path("touched").exists()
    );
}

#[test]
fn changed_tests_the_handlers_that_differ_from_a_revision() {
    let desk = checkout();
    desk.write("handlers/invert_if.rs", "// Assist: invert_if\n");
    desk.astgen("run --changed HEAD").fails(2, "needs a git checkout");
    for arguments in
        ["init", "add handlers", "-c user.name=test -c user.email=test@invalid commit -m first"]
    {
        let git =
            Command::new("git").args(arguments.split(' ')).current_dir(desk.path("")).output();
        assert!(git.unwrap().status.success(), "{arguments}");
    }
    desk.astgen("run --changed HEAD").fails(2, "no handler");
    desk.write("handlers/flip_trait_bound.rs", &format!("{HANDLER}// Assist: brand_new\n"));
    let ran = desk.astgen("run --changed HEAD --limit 1");
    assert!(
        ran.status <= 1 && ran.stderr.contains("`brand-new` has changed too"),
        "{}",
        ran.stderr
    );
    let rows = summary(&desk)["refactorings"].clone();
    assert_eq!(
        (rows[0]["refactoring"].as_str(), rows[1].is_null()),
        (Some("flip-trait-bound"), true)
    );
}

#[test]
fn nothing_that_was_asked_for_is_passed_over_in_silence() {
    let desk = checkout();
    fs::create_dir(desk.path("more")).unwrap();
    desk.write("more/flip_trait_bound.rs", &HANDLER.replace("Send", "Sync"));
    let ran = desk.astgen("run flip-trait-bound auto-import --seeds handlers more");
    ran.fails(3, "4 from handlers, more");
    ran.fails(3, "never applied with a result that could be judged: auto-import");
    assert!(summary(&desk)["counts"]["applied"].as_u64() >= Some(2));
}

#[test]
fn an_assist_that_mends_code_is_judged_on_code_that_does_not_build() {
    let fixtures = [
        "// refactoring: auto-import\nmod m { pub struct S; } fn main() { $0S; }",
        "// refactoring: auto-import\nmod m { pub struct S; } fn main() { $0S; absent(); }",
        "// refactoring: flip-comma\nfn main() { absent(1$0, 2); }",
    ];
    let lines = Desk::new().check("", fixtures.map(str::to_owned));
    assert_eq!(lines[0]["verdict"], "ok");
    assert_eq!(lines[1]["verdict"], "ok");
    assert_eq!(lines[2]["verdict"], "invalid-input");
    let unchecked = Desk::new().check("--oracles behaviour", [fixtures[1].to_owned()]);
    assert_eq!(unchecked[0]["verdict"], "invalid-input");
}
