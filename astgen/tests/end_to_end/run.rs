use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::{Desk, list, text};

#[test]
fn encapsulate_field_runs_end_to_end() {
    let desk = Desk::new();
    let ran = desk.astgen("run encapsulate-field --scope small");
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    assert!(
        ran.stdout.lines().count() <= 44
            && ran.stdout.contains("astgen check astgen.out/findings/")
    );

    assert_eq!(ran.stderr.matches("a first defect").count(), 1, "{}", ran.stderr);
    assert!(ran.stderr.find("    // refactoring: ") < ran.stderr.find("reducing defects"));

    let summary = desk.json("astgen.out/summary.json");
    assert!(
        summary["format"] == 1 && summary["complete"] == true && summary["counts"]["invalid"] == 0
    );
    let findings = list(&summary["findings"]);
    assert!(findings.iter().all(|finding| finding["engine"] == "rust-analyzer"));
    assert!(
        findings.iter().any(|it| it["refactoring"] == "generate-getter" && it["class"] == "defect")
    );
    assert!(
        findings.iter().any(|it| it["verdict"] == "behaviour-changed" && it["class"] == "recipe")
    );

    let reproducers =
        findings.iter().map(|finding| format!("astgen.out/{}", text(&finding["reproducer"])));
    let replayed =
        desk.astgen(&format!("check --json {}", reproducers.collect::<Vec<_>>().join(" "))).lines();
    assert_eq!(replayed.len(), findings.len());
    for (finding, line) in findings.iter().zip(replayed) {
        assert_eq!((&line["verdict"], &line["class"]), (&finding["verdict"], &finding["class"]));
        for file in ["after.rs", "diff", "README.md"] {
            assert!(
                desk.path(&format!("astgen.out/findings/{}/{file}", text(&finding["id"])))
                    .is_file()
            );
        }
    }
}

#[test]
fn without_std_a_run_says_what_it_left_out() {
    let desk = Desk::new();
    let ran = desk.astgen("run rename-field --scope small --minicore");
    let counts = &desk.json("astgen.out/summary.json")["counts"];
    assert!(
        counts["left_out"].as_u64() > Some(0)
            && counts["applied"].as_u64() > counts["left_out"].as_u64()
    );
    assert!(ran.stdout.contains(&format!(
        "{} cases need the std source and were left out: run `rustup",
        counts["left_out"]
    )));
}

#[test]
fn a_run_that_applied_nothing_is_not_green() {
    Desk::new()
        .astgen("run rename-field --minicore --where type=Vec --limit 5")
        .fails(3, "applied nothing");
}

#[test]
fn results_do_not_depend_on_the_number_of_jobs() {
    let desk = Desk::new();
    let [one, three] = [1, 3].map(|jobs| {
        desk.astgen(&format!("run rename-field --minicore --limit 300 --jobs {jobs}"));
        desk.json("astgen.out/summary.json")
    });
    assert!(one["counts"]["generated"] == 300 && !list(&one["findings"]).is_empty());
    assert_eq!(
        (&one["refactorings"], &one["findings"]),
        (&three["refactorings"], &three["findings"])
    );
}

#[test]
fn no_folder_is_lost() {
    let desk = Desk::new();
    let run = |flags: &str| desk.astgen(&format!("run rename-field --minicore {flags}"));
    assert_eq!([run("--limit 1").status, run("--limit 2").status], [0, 0]);
    assert_eq!(desk.json("astgen.out.old/summary.json")["counts"]["generated"], 1);
    assert_eq!(desk.json("astgen.out/summary.json")["counts"]["generated"], 2);

    desk.write("mine/notes", "");
    run("--limit 1 --out mine").fails(2, "not a folder that astgen wrote");
    desk.write("results.old/notes", "");
    assert_eq!(run("--limit 1 --out results").status, 0);
    run("--limit 1 --out results").fails(2, "results.old exists");
    assert!(desk.path("mine/notes").exists() && desk.path("results.old/notes").exists());
}

#[test]
fn an_interrupted_run_leaves_a_report_and_a_running_one_keeps_its_folder() {
    let desk = Desk::new();
    let mut command = desk.command("run rename-field --minicore --scope large");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().starts_with("judging")));
    let second = desk.astgen("run rename-field --minicore --limit 1");
    // SAFETY: a plain system call, to a child that has not been reaped.
    unsafe { libc::kill(child.id().cast_signed(), libc::SIGINT) };
    assert_eq!(child.wait().unwrap().code(), Some(130));
    second.fails(2, "another run is writing");
    assert_eq!(desk.json("astgen.out/summary.json")["complete"], false);
}
