//! Runs the examples, as the tutorial does.

use std::{fs, process::Command};

use tempfile::TempDir;

#[cfg(feature = "embedded")]
fn run(program: &str, arguments: &str, desk: &TempDir) -> (Option<i32>, String) {
    let mut command = Command::new(program);
    command
        .args(arguments.split_whitespace())
        .current_dir(desk)
        .env("RUST_SRC_PATH", astgen_xtask::std_source().unwrap());
    let output = command.env("ASTGEN_CACHE_DIR", desk.path().join("cache")).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
#[cfg(feature = "embedded")]
fn the_plain_loop_finds_a_defect() {
    let (status, said) = run(env!("CARGO_BIN_EXE_plain_loop"), "", &TempDir::new().unwrap());
    assert!(
        status == Some(0) && said.contains("$0size: Box<dyn Send + Sync>") && !said.contains("u32"),
        "{said}"
    );
}

#[test]
#[cfg(feature = "embedded")]
fn parts_of_our_own_reach_the_workers_and_the_reports() {
    let (desk, astgen) = (TempDir::new().unwrap(), env!("CARGO_BIN_EXE_plug_in"));
    let (status, said) = run(astgen, "run generate-getter", &desk);
    assert!(status == Some(1) && said.contains("when type=trait-object"), "{said}");
    let (status, said) = run(astgen, "run generate-getter --engine naive", &desk);
    assert!(status == Some(1) && said.contains("the method is private"), "{said}");
    assert!(
        fs::read_to_string(desk.path().join("astgen.out/report.html"))
            .unwrap()
            .contains("stays-public")
    );
}

#[test]
#[cfg(feature = "embedded")]
fn the_files_work_as_the_tutorial_says() {
    let (desk, astgen) = (TempDir::new().unwrap(), env!("CARGO_BIN_EXE_plug_in"));
    fs::write(desk.path().join("field.bnf"), include_str!("../field.bnf")).unwrap();
    fs::write(desk.path().join("inline.toml"), include_str!("../inline.toml")).unwrap();
    assert_eq!(run(astgen, "gen field.bnf --count", &desk).1, "24\n");
    let (status, said) = run(astgen, "run inline-call --generator inline.toml", &desk);
    assert!(status == Some(1) && said.contains("position=left-operand"), "{said}");
}

#[test]
fn the_tutorial_shows_the_real_code() {
    let tutorial = include_str!("../../docs/tutorial.md");
    for file in [
        include_str!("../src/lib.rs"),
        include_str!("../src/bin/plain_loop.rs"),
        include_str!("../inline.toml"),
    ] {
        assert!(
            tutorial.contains(
                file.split_once("\n\n")
                    .filter(|(it, _)| it.starts_with("//!"))
                    .map_or(file, |(_, code)| code)
            ),
            "{file}"
        );
    }
}

#[test]
fn a_second_language_gets_workers_triage_and_reports() {
    let (desk, astgen) = (TempDir::new().unwrap(), env!("CARGO_BIN_EXE_second_language"));
    // A run that reached for Rust's toolchain would fail.
    let calc = |arguments: &str| {
        let mut command = Command::new(astgen);
        command.args(arguments.split(' ')).current_dir(&desk).env("RUSTC", "no-such-compiler");
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let (status, said) = calc("run inline-variable");
    assert!(status == Some(0) && said.contains("0 defect"), "{said}");

    let (status, said) = calc("run inline-variable --engine hasty");
    assert!(status == Some(1) && said.contains("Findings: 1 defect"), "{said}");
    assert!(said.contains("when value=sum and use=subtracted"), "{said}");
    let mut findings = fs::read_dir(desk.path().join("astgen.out/findings")).unwrap();
    let finding = findings.next().unwrap().unwrap().path();
    let read = |name: &str| fs::read_to_string(finding.join(name)).unwrap();
    assert!(
        read("repro.calc").ends_with("1\nlet $0x = 1 + 2\nprint 9 - x\n"),
        "{}",
        read("repro.calc")
    );
    assert_eq!(read("after.calc"), "print 9 - 1 + 2\n");
    assert!(read("README.md").contains("```calc\n"));

    let replay = said.lines().find_map(|line| line.strip_prefix("Judge it again:")).unwrap();
    let (status, said) = calc(replay.trim().strip_prefix("astgen ").unwrap());
    assert!(status == Some(1) && said.contains("was `6` and is `10`"), "{said}");

    assert_eq!(calc("baseline astgen.out --write known.toml").0, Some(0));
    let (status, said) = calc("run inline-variable --engine hasty --baseline known.toml");
    assert!(status == Some(0) && said.contains("0 new, 1 known"), "{said}");

    let (status, said) = calc("run inline-variable --on .");
    assert!(status == Some(2) && said.contains("only Rust"), "{said}");
    assert_eq!(calc("doctor").0, Some(0));
}
