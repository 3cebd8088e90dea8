//! Runs the example of a refactoring and engines of our own.

use std::process::Command;

use tempfile::TempDir;

fn astgen(arguments: &str, desk: &TempDir) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_own_refactoring"));
    command.args(arguments.split(' ')).current_dir(desk);
    let output = command.env("ASTGEN_CACHE_DIR", desk.path().join("cache")).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_careful_engine_applies_every_case_without_a_finding() {
    let (status, said) = astgen("run mirror-comparison --scope large", &TempDir::new().unwrap());
    assert!(status == Some(0) && said.contains("0 defect, 0 recipe, 0 advisory"), "{said}");
    let row = said.lines().find(|line| line.starts_with("mirror-comparison")).unwrap();
    let row: Vec<_> = row.split_whitespace().collect();
    assert_eq!(row[1..], ["careful", "32", "0", "32", "0", "32", "all"], "{said}");
}

#[test]
fn the_hasty_engine_has_one_defect_and_it_replays() {
    let desk = TempDir::new().unwrap();
    let (status, said) = astgen("run mirror-comparison --scope large --engine hasty", &desk);
    assert!(status == Some(1) && said.contains("Findings: 1 defect"), "{said}");
    assert!(said.contains("operator=greater and operand=cast"), "{said}");
    let replay = said.lines().find_map(|line| line.strip_prefix("Judge it again:")).unwrap();
    let (status, said) = astgen(replay.trim().strip_prefix("astgen ").unwrap(), &desk);
    assert!(status == Some(1) && said.contains("does-not-compile"), "{said}");
}
