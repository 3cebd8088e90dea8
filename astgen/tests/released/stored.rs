//! The output folder and the baselines that a release wrote.

use std::fs;

use serde_json::Value;
use toml::Table;

use crate::{
    ASTGEN, RELEASES,
    desk::{Desk, files, release},
};

/// An engine that needs no rust-analyzer, and whose edit is harmless.
const HARMLESS_RUN: &str = "run inline-call --generator inline.toml --limit 1 --oracles compile --engine 'cmd:sed -i s/callee/called/g {file}'";

fn desks() -> impl Iterator<Item = Desk> {
    RELEASES.into_iter().map(|name| Desk::new(ASTGEN, &release(name).join("stored")))
}

/// The entries of a baseline.
fn entries(desk: &Desk, name: &str) -> Vec<Value> {
    let baseline = serde_json::to_value(desk.read(name).parse::<Table>().unwrap()).unwrap();
    baseline["finding"].as_array().unwrap().clone()
}

/// The list under `key` in the summary of the output folder `folder`.
fn summary(desk: &Desk, folder: &str, key: &str) -> Vec<Value> {
    let summary: Value =
        serde_json::from_str(&desk.read(format!("{folder}/summary.json"))).unwrap();
    summary[key].as_array().unwrap().clone()
}

fn texts(values: &[Value], key: &str) -> Vec<String> {
    values.iter().map(|value| value[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_folder_gives_the_baseline_that_it_gave() {
    for desk in desks() {
        desk.astgen(0, "baseline run --write today.toml");
        let [today, released] = ["today.toml", "inline-baseline.toml"].map(|it| entries(&desk, it));
        for key in ["id", "engine", "detail", "reproducer"] {
            assert_eq!(texts(&today, key), texts(&released, key));
        }
        desk.astgen(0, "baseline run --write inline-baseline.toml");
        assert_eq!(entries(&desk, "inline-baseline.toml"), released);
    }
}

#[test]
fn the_journal_is_read_to_its_end() {
    for desk in desks() {
        // A real merge needs the rustc that wrote it. This one stops once it has read every line.
        let output = desk.command("merge run run").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.contains("shard 0/1 is repeated") && !said.contains("not finish"), "{said}");
    }
}

#[test]
fn a_run_into_the_folder_keeps_all_of_it() {
    for name in RELEASES {
        let stored = release(name).join("stored");
        let desk = Desk::new(ASTGEN, &stored);
        desk.astgen(0, &format!("{HARMLESS_RUN} --out run"));
        // The marker is astgen's record of the folder, and no result.
        for file in files(&stored.join("run")).iter().filter(|file| !file.ends_with(".astgen")) {
            let released = fs::read_to_string(stored.join("run").join(file)).unwrap();
            assert_eq!(desk.read(desk.path("run.old").join(file)), released);
        }
    }
}

#[test]
fn a_run_and_an_update_keep_every_entry_of_the_large_baseline() {
    for desk in desks() {
        let released = entries(&desk, "hunt-baseline.toml");
        desk.astgen(0, &format!("{HARMLESS_RUN} --baseline hunt-baseline.toml"));
        let known = summary(&desk, "astgen.out", "baseline");
        assert_eq!(texts(&known, "id"), texts(&released, "id"));

        desk.astgen(0, "baseline run --write hunt-baseline.toml");
        assert_eq!(entries(&desk, "hunt-baseline.toml")[..released.len()], released);
    }
}

#[test]
fn each_reproducer_of_the_baselines_is_a_fixture_of_a_known_refactoring() {
    let registry = astgen::registry();
    for desk in desks() {
        let entries = ["inline-baseline.toml", "hunt-baseline.toml"].map(|it| entries(&desk, it));
        for fixture in texts(&entries.concat(), "reproducer") {
            let case =
                astgen::fixture::parse(&fixture).unwrap_or_else(|it| panic!("{it}\n{fixture}"));
            assert!(registry.refactoring(&case.request.refactoring).is_ok(), "{fixture}");
        }
    }
}

#[cfg(feature = "embedded")]
mod with_rust_analyzer {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_small_baseline_knows_every_defect_of_its_run() {
        for desk in desks() {
            desk.astgen(
                0,
                "run inline-call --generator inline.toml --baseline inline-baseline.toml",
            );
            let known = summary(&desk, "astgen.out", "baseline");
            let released = entries(&desk, "inline-baseline.toml");
            assert_eq!(texts(&known, "standing"), vec!["known"; released.len()]);
        }
    }

    #[test]
    fn the_findings_of_the_folder_replay() {
        for desk in desks() {
            let findings = summary(&desk, "run", "findings");
            let fixtures =
                texts(&findings, "reproducer").iter().map(|it| format!("run/{it}")).join(" ");
            let lines = desk.astgen(1, &format!("check --json {fixtures}"));
            let today = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect_vec();
            assert_eq!(texts(&today, "verdict"), texts(&findings, "verdict"));
        }
    }

    /// Each run starts rust-analyzer, so this takes a sample.
    #[test]
    fn the_large_baseline_knows_the_defects_in_the_cases_of_its_entries() {
        const EVERY: usize = 30;
        for desk in desks() {
            let baseline: Table = desk.read("hunt-baseline.toml").parse().unwrap();
            for entry in baseline["finding"].as_array().unwrap().iter().step_by(EVERY) {
                let fixture = entry["reproducer"].as_str().unwrap();
                let header = |key| fixture.lines().find_map(|it| it.strip_prefix(key)).unwrap();
                let (refactoring, case) = (header("// refactoring: "), header("// case: "));
                // With the other entries, each run would also replay all their reproducers.
                let mut only_this = baseline.clone();
                only_this["finding"] = vec![entry.clone()].into();
                fs::write(desk.path("one.toml"), only_this.to_string()).unwrap();

                let run = format!("run {refactoring} --case {case} --baseline one.toml");
                desk.astgen(0, &run);
                let known = summary(&desk, "astgen.out", "baseline");
                assert_eq!(texts(&known, "standing"), ["known"], "astgen {run}");
            }
        }
    }
}
