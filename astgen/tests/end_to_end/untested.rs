//! A green run has tested something, and a budget bounds it.

use crate::{Desk, PRINT, SPOIL, list, text};

fn write_crate(desk: &Desk, more: &str) {
    desk.write("c/Cargo.toml", "[package]\nname = 'c'\nedition = '2021'\n[workspace]\n");
    desk.write("c/src/lib.rs", &format!("pub fn f() -> u8 {{ let a = 1; a }}\n{more}"));
}

/// Far longer than any test may take, so a run that waits for it is seen to hang.
const SLEEP: &str = "std::thread::sleep(std::time::Duration::from_secs(86_400))";

#[test]
fn a_named_refactoring_that_never_applies_is_an_error() {
    let desk = Desk::new();
    desk.astgen("run inline-call rename-field --engine reference --limit 5 --jobs 1")
        .fails(3, "never applied with a result that could be judged: inline-call");
    assert_eq!(list(&desk.summary()["untested"]).len(), 1);

    desk.write("code/a.rs", "fn main() { let a = 1; print!(\"{}\", a); }");
    desk.astgen("run inline-local-variable invert-if --on code").fails(3, ": invert-if");
    assert_eq!(desk.astgen("run inline-local-variable --on code").status, 0);
}

#[test]
fn the_headline_counts_only_the_refactorings_that_were_reached() {
    let ran = Desk::new().astgen("run inline-call rename-field --minicore --limit 1 --shard 1/2");
    assert!(ran.stdout.contains("Tested 0 of 2 refactorings"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_run_in_which_nothing_is_judged_is_an_error() {
    let desk = Desk::new();
    desk.tool("echo no >&2; exit 1");
    desk.astgen(desk.programs(PRINT, &[("a", "1")])).fails(3, "applied nothing");
    desk.tool("grep -q 1 \"$1\" && echo '// seen' >> \"$1\" || no-such-tool");
    desk.astgen(desk.programs(PRINT, &[("a", "1"), ("b", "2")])).fails(3, "no-such-tool");
    desk.tool(SPOIL);
    for oracle in ["differential", "inverse", "warning-status"] {
        let run = desk.programs(PRINT, &[("a", "41")]);
        desk.astgen(&format!("{run} --oracles {oracle}")).fails(3, "could be judged");
    }
    desk.astgen(desk.programs(PRINT, &[("a", "absent")])).fails(3, "nothing was tested");
}

#[test]
fn a_fixture_in_which_no_oracle_has_anything_to_check_is_inconclusive() {
    let desk = Desk::new();
    desk.tool(SPOIL);
    desk.write("a.rs", &format!("// refactoring: rewrite\n$0{}", PRINT.replace("#x", "7")));
    let check = "check a.rs --json --engine tool --minicore --oracles";
    for oracle in ["differential", "inverse", "warning-status"] {
        let ran = desk.astgen(&format!("{check} {oracle}"));
        assert_eq!((ran.status, text(&ran.lines()[0]["verdict"])), (3, "inconclusive"), "{oracle}");
        assert_eq!(desk.astgen(&format!("{check} {oracle},behaviour")).status, 0, "{oracle}");
    }
}

#[test]
fn a_merge_of_shards_that_tested_nothing_is_an_error() {
    let desk = Desk::new();
    desk.tool("true");
    let run = desk.programs(PRINT, &[("a", "1"), ("b", "2")]);
    for shard in 0..2 {
        desk.astgen(&format!("{run} --shard {shard}/2 --out {shard}"));
    }
    desk.astgen("merge 0 1 --minicore").fails(3, "applied nothing");
}

#[test]
fn a_crate_without_tests_is_said_to_have_none() {
    let desk = Desk::new();
    write_crate(&desk, "");
    let ran = desk.astgen("run inline-local-variable --on c --jobs 1");
    assert!(ran.stdout.contains("warning: the crate has no tests"), "{}{}", ran.stdout, ran.stderr);
    let fixture = "// refactoring: inline-local-variable\n//- /src/lib.rs\npub fn f() -> u8 { let $0a = 1; a }";
    desk.write("a.rs", fixture);
    desk.astgen("check --on c a.rs").fails(0, "warning: the crate has no tests");
}

#[test]
fn a_program_that_stops_at_once_or_prints_the_time_is_named() {
    let desk = Desk::new();
    desk.tool(SPOIL);
    desk.write("code/input.rs", "fn main() { std::fs::read(\"input\").unwrap(); print!(\"41\"); }");
    desk.write(
        "code/clock.rs",
        "fn main() { print!(\"{}\", std::time::UNIX_EPOCH.elapsed().unwrap().as_secs()); }",
    );
    let ran = desk.astgen("run rewrite --on code --engine tool --minicore");
    assert!(ran.stdout.contains("warning: code/input.rs fails before it prints"), "{}", ran.stdout);
    assert_eq!(desk.summary()["set_aside"][0]["reason"], "nondeterministic");
}

#[test]
fn a_finished_run_is_not_resumed_with_another_build_of_the_engine() {
    let desk = Desk::new();
    desk.tool("echo '// seen' >> \"$1\"");
    let run = format!("{} --resume", desk.programs(PRINT, &[("a", "41")]));
    assert_eq!([(); 2].map(|()| desk.astgen(&run).status), [0, 0]);
    desk.tool(SPOIL);
    desk.astgen(&run).fails(2, "another build of tool");
}

#[test]
fn a_crates_test_that_no_longer_runs_is_a_change_of_behaviour() {
    let desk = Desk::new();
    write_crate(&desk, "#[test] fn t() { assert_eq!(f(), 1); }");
    let run = "run inline-local-variable --on c --engine tool --oracles compile,behaviour --jobs 1";
    for (edit, status) in [
        ("s/let a = 1; a/1/", 0),
        ("s/let a = 1; a/2/; /#.test/d", 1),
        ("s/let a = 1; a/2/; s/#.test./& #[ignore]/", 1),
        ("s/let a = 1; a/std::process::exit(0)/", 1),
    ] {
        desk.tool(&format!("sed -i '{edit}' \"$1\""));
        assert_eq!(desk.astgen(run).status, status, "{edit}");
    }
}

#[test]
fn a_budget_bounds_a_crates_first_build_and_test_run() {
    let desk = Desk::new();
    let run = "run inline-local-variable --on c --budget 2s --jobs 1";
    write_crate(&desk, &format!("#[test] fn t() {{ {SLEEP}; }}"));
    desk.astgen(run).fails(3, "budget");
    desk.write("c/build.rs", &format!("fn main() {{ {SLEEP}; }}"));
    desk.astgen(run).fails(3, "budget");
}

#[test]
fn a_budget_bounds_an_engine_and_the_first_run_of_loose_programs() {
    let desk = Desk::new();
    desk.tool("sleep 86400");
    let run = desk.programs(PRINT, &[("a", "1")]);
    assert_eq!(desk.astgen(&format!("{run} --budget 2s --timeout 24h")).status, 3);

    for number in 0..200 {
        desk.write(&format!("code/{number}.rs"), &format!("fn main() {{ {SLEEP}; }}"));
    }
    desk.astgen("run rewrite --engine tool --on code --budget 2s").fails(3, "budget");
}
