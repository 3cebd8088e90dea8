//! Runs the examples, as the tutorial does.

use std::{fs, process::Command};

use tempfile::TempDir;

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
fn the_plain_loop_finds_a_defect() {
    let (status, said) = run(env!("CARGO_BIN_EXE_plain_loop"), "", &TempDir::new().unwrap());
    assert!(
        status == Some(0) && said.contains("$0size: Box<dyn Send + Sync>") && !said.contains("u32"),
        "{said}"
    );
}

#[test]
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
