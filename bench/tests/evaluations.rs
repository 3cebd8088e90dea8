//! The evaluations, and the workers under an engine that misbehaves.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;

fn bench(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_astgen-bench"));
    command.args(arguments.split(' ')).env("RUST_SRC_PATH", astgen_xtask::std_source().unwrap());
    command
}

fn astgen(folder: &tempfile::TempDir, arguments: &str) -> Output {
    bench(arguments)
        .env("ASTGEN_BENCH_AS_ASTGEN", "1")
        .env("ASTGEN_CACHE_DIR", folder.path().join("cache"))
        .current_dir(folder)
        .output()
        .unwrap()
}

#[test]
fn every_seeded_fault_is_caught_as_the_docs_say() {
    let output = bench("faults").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(table.lines().count() >= 2 + 12);
    assert!(
        include_str!("../../docs/measurements.md").contains(&table),
        "docs/measurements.md should have:\n{table}"
    );
}

#[test]
fn the_page_of_defects_is_what_its_command_prints() {
    let output = bench("defects").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let page = String::from_utf8(output.stdout).unwrap();
    assert!(page.matches("](defects/").count() > 100);
    assert_eq!(page, include_str!("../../docs/defects.md"));
}

#[test]
fn astgen_and_the_plain_loop_agree_on_verdicts() {
    let output = bench("speed rename-field --cases 12 --jobs 1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8(output.stdout).unwrap().contains("| rename-field | 12 |"));
}

#[test]
fn a_worker_is_restarted_after_every_kind_of_death() {
    let folder = tempfile::tempdir().unwrap();
    let orders = [
        ("panic", "crash", "as asked (bench/src/misbehaving.rs:"),
        ("abort", "crash", "the engine died (signal: 6"),
        ("overflow", "crash", "the engine overflowed its stack"),
        ("hang", "hang", "the engine did not answer"),
        ("hoard", "crash", "the engine took more than 200 MiB"),
        ("behave", "ok", ""),
    ];
    for (order, ..) in orders {
        fs::write(
            folder.path().join(order),
            format!("// refactoring: flip-comma\nfn $0main() {{}} // {order}"),
        )
        .unwrap();
    }
    let output = astgen(
        &folder,
        "check --json --engine misbehaving --timeout 3s --memory 200 panic abort overflow hang hoard behave",
    );
    let lines = String::from_utf8(output.stdout).unwrap();
    assert_eq!(lines.lines().count(), orders.len());
    for ((_, verdict, detail), line) in orders.into_iter().zip(lines.lines()) {
        let line: Value = serde_json::from_str(line).unwrap();
        assert!(
            line["verdict"] == verdict && line["detail"].as_str().unwrap().starts_with(detail),
            "{line}"
        );
    }
}

#[test]
fn an_abort_costs_only_its_own_case() {
    let folder = tempfile::tempdir().unwrap();
    let output =
        astgen(&folder, "run encapsulate-field --scope small --engine misbehaving --oracles crash");
    assert_eq!(output.status.code(), Some(1));
    let summary: Value =
        serde_json::from_slice(&fs::read(folder.path().join("astgen.out/summary.json")).unwrap())
            .unwrap();
    assert_eq!(summary["counts"]["failed"], 2);
    assert_eq!(summary["counts"]["applied"].as_u64().unwrap() + 2, summary["counts"]["generated"]);
    assert_eq!(
        summary["findings"][0]["causes"][0]["choices"],
        serde_json::json!(["program=single", "name=non-ascii"])
    );
}

#[test]
fn an_engine_that_cannot_start_is_no_finding() {
    let output = astgen(&tempfile::tempdir().unwrap(), "run rename-field --engine stillborn");
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8(output.stderr).unwrap().contains("`stillborn` did not start"));
}

#[test]
fn several_faults_at_once_each_get_their_own_finding() {
    let folder = tempfile::tempdir().unwrap();
    astgen(
        &folder,
        "run encapsulate-field --where program=single --engine riddled --oracles crash,compile,behaviour,warning-status,structural",
    );
    let summary: Value =
        serde_json::from_slice(&fs::read(folder.path().join("astgen.out/summary.json")).unwrap())
            .unwrap();
    let found = summary["findings"].as_array().unwrap().iter().map(|finding| {
        let choices = finding["causes"][0]["choices"].as_array().unwrap()[1..]
            .iter()
            .map(|it| it.as_str().unwrap());
        format!(
            "{} {}",
            finding["verdict"].as_str().unwrap(),
            choices.collect::<Vec<_>>().join(" ")
        )
    });
    let mut found: Vec<_> = found.collect();
    found.sort();
    assert_eq!(
        found,
        [
            "behaviour-changed reference=compound receiver=call",
            "crash name=positional",
            "does-not-compile reference=method",
            "does-not-compile reference=namesake",
            "should-apply reference=closure",
            "structure-wrong reference=println",
        ]
    );
}

#[test]
fn the_generators_agree_with_their_peers() {
    let output = bench("generators --nodes 8 --values 1000").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("| 1430 |").count(), 6);
}

#[test]
fn corrupted_literals_are_recovered() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("Cargo.toml"), "[package]\nname = 'small'").unwrap();
    let library = "pub fn f() -> (u8, &'static str) { (7, \"a\") } #[test] fn t() { assert_eq!(f(), (7, \"a\")); }";
    fs::write(folder.path().join("src/lib.rs"), library).unwrap();
    let output = bench("recovery --rounds 2 --z3")
        .arg(astgen_xtask::program("z3").unwrap())
        .arg(folder.path())
        .output()
        .unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(table.ends_with("| All | 2 | 2 (100.0%) | 2 (100.0%) |\n"), "{table}");
}
