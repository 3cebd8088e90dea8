//! Runs the differential test of two parsers, and goes through what a user does with its findings.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        fs::write(desk.0.path().join("address.abnf"), include_str!("../address.abnf")).unwrap();
        desk
    }

    fn astgen(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_two_parsers"));
        // A run that reached for Rust's toolchain would fail.
        command.args(arguments.split(' ')).current_dir(&self.0).env("RUSTC", "no-such-compiler");
        let output = command.env("ASTGEN_CACHE_DIR", self.0.path().join("cache")).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), said)
    }

    /// These keys of each finding, sorted.
    fn findings(&self, folder: &str, keys: &[&str]) -> Vec<String> {
        let summary = fs::read(self.0.path().join(folder).join("summary.json")).unwrap();
        let summary: Value = serde_json::from_slice(&summary).unwrap();
        let findings = summary["findings"].as_array().unwrap().iter();
        let row =
            |it: &Value| keys.iter().map(|key| it[key].to_string()).collect::<Vec<_>>().join(" ");
        let mut rows: Vec<_> = findings.map(row).collect();
        rows.sort();
        rows
    }
}

const RUN: &str = "run accept reject --grammar address.abnf --engine std --engine hasty";

#[test]
fn the_standard_library_keeps_to_the_grammar() {
    let (status, said) =
        Desk::new().astgen("run accept reject --grammar address.abnf --engine std");
    assert!(status == 0 && said.contains("0 defect"), "{said}");
}

#[test]
fn each_bug_is_found_shrunk_and_replayed() {
    let desk = Desk::new();
    let (status, said) = desk.astgen(&format!("{RUN} --same-output"));
    assert_eq!(status, 1, "{said}");
    let details = desk.findings("astgen.out", &["engine", "detail"]);
    assert!(details.iter().all(|it| it.starts_with("\"hasty\"")), "{details:#?}");
    for bug in ["255", "+1", "01", "it prints"] {
        assert!(details.iter().any(|it| it.contains(bug)), "{bug}: {details:#?}");
    }
    assert!(details.len() <= 6, "{details:#?}");
    for replay in desk.findings("astgen.out", &["replay"]) {
        let (status, said) = desk.astgen(replay.trim_matches('"').strip_prefix("astgen ").unwrap());
        assert_eq!(status, 1, "{replay}: {said}");
    }
}

#[test]
fn shards_give_the_findings_of_a_plain_run_and_a_baseline_knows_them() {
    let desk = Desk::new();
    desk.astgen(RUN);
    for shard in 0..2 {
        desk.astgen(&format!("{RUN} --shard {shard}/2 --out part{shard}"));
    }
    assert_eq!(desk.astgen("merge part0 part1 --out merged").0, 1);
    let [plain, merged] =
        ["astgen.out", "merged"].map(|it| desk.findings(it, &["id", "cases", "detail"]));
    assert!(!plain.is_empty() && plain == merged, "{plain:#?} {merged:#?}");

    assert_eq!(desk.astgen("baseline merged --write known.toml").0, 0);
    let (status, said) = desk.astgen(&format!("{RUN} --baseline known.toml"));
    assert!(status == 0 && said.contains(&format!("0 new, {} known", plain.len())), "{said}");
    assert_eq!(desk.astgen(&format!("{RUN} --baseline known.toml --same-output")).0, 1);
}

#[test]
fn a_fixture_is_reduced_by_its_grammar() {
    let desk = Desk::new();
    let fixture = "// refactoring: accept\r\n// text: \"172.16.255.38\"\r\n";
    fs::write(desk.0.path().join("a.txt"), fixture).unwrap();
    let (status, said) = desk.astgen("reduce a.txt --engine hasty --grammar address.abnf");
    assert!(status == 0 && said.contains("// text: \"255.1.1.1\"\n"), "{said}");
    assert_eq!(desk.astgen("reduce a.txt --engine hasty").0, 2);
    assert_eq!(desk.astgen("check a.txt --engine std").0, 0);
}
