//! Java, against the real jdtls and JDK.

use std::{fs, path::Path};

use itertools::Itertools;

use crate::{Desk, Ran, list, text};

impl Desk {
    fn with_eclipse(&self, arguments: &str) -> Ran {
        let mut command = self.command(arguments);
        // A run that reached for Rust's toolchain would fail.
        Ran::of(
            command
                .env("JDTLS_HOME", astgen_xtask::jdtls().unwrap())
                .env("RUSTC", "no-such-compiler"),
        )
    }
}

#[test]
fn each_fixture_gets_its_verdict() {
    let (desk, folder) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/java"));
    let table = fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|it| it.split('\t').collect_vec()).collect_vec();
    rows.iter().for_each(|row| _ = fs::copy(folder.join(row[0]), desk.path(row[0])).unwrap());
    let ran = desk.with_eclipse(&format!("check --json {}", rows.iter().map(|it| it[0]).join(" ")));
    assert_eq!((ran.status, ran.lines().len()), (1, rows.len()), "{}", ran.stderr);
    for (row, line) in rows.iter().zip(ran.lines()) {
        assert_eq!(text(&line["verdict"]), row[1], "{line}");
        assert!(row[2] == "-" || text(&line["detail"]).starts_with(row[2]), "{line}");
    }
}

#[test]
fn shards_of_a_run_give_a_reduced_finding_that_a_baseline_then_knows() {
    let desk = Desk::new();
    let run = "run encapsulate-field --engine eclipse --jobs 1 --scope small --limit 6 --where reference=increment-narrow";
    for shard in 0..2 {
        let ran =
            desk.with_eclipse(&format!("{run} --shard {shard}/2 --out part{shard} --no-reduce"));
        assert!(ran.status <= 1, "{}", ran.stderr);
    }
    let merged = desk.with_eclipse("merge part0 part1 --jobs 1");
    assert_eq!(merged.status, 1, "{}", merged.stderr);
    let summary = desk.summary();
    let reproducer =
        desk.read(&format!("astgen.out/{}", text(&list(&summary["findings"])[0]["reproducer"])));
    assert!(
        reproducer.lines().count() <= 20 && merged.stdout.contains("narrowing conversion"),
        "{reproducer}"
    );

    assert_eq!(desk.astgen("baseline astgen.out --write known.toml").status, 0);
    let again = desk.with_eclipse(&format!(
        "{run} --shard 0/2 --out part0 --resume --baseline known.toml --no-reduce"
    ));
    assert!(
        again.status == 0 && again.stdout.contains("0 new, 1 known"),
        "{}{}",
        again.stdout,
        again.stderr
    );
}

#[test]
fn two_versions_of_jdtls_show_what_the_newer_has_fixed() {
    let (desk, older) = (Desk::new(), astgen_xtask::older_jdtls().unwrap());
    std::os::unix::fs::symlink(older, desk.path("older")).unwrap();
    let ran = desk.with_eclipse(
        "run extract-variable --engine eclipse:older --engine eclipse --jobs 1 --scope small",
    );
    assert!(
        ran.status == 0 && ran.stdout.contains("0 regression, 1 fix"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
}

#[test]
fn without_java_the_message_says_how_to_get_it_and_the_catalog_still_shows() {
    let desk = Desk::new();
    let bare = |arguments: &str| {
        let mut command = desk.command(arguments);
        for name in ["JDTLS_HOME", "JAVA_HOME", "CONDA_PREFIX"] {
            command.env_remove(name);
        }
        Ran::of(command.env("PATH", ""))
    };
    bare("run encapsulate-field --engine eclipse").fails(3, "conda install -c conda-forge jdtls");
    bare("run encapsulate-field --engine eclipse:nowhere").fails(3, "there is no jdtls at nowhere");
    bare("run member-to-top").fails(2, "give --engine eclipse");
    let doctor = bare("doctor --engine eclipse");
    assert!(doctor.status == 3 && doctor.stdout.contains("conda install"), "{}", doctor.stdout);
    assert!(bare("gen member-to-top --language java --nth 0").stdout.contains("class $0"));
}
