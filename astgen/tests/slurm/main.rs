//! `contrib/slurm-hunt`, with the real astgen and a stand-in for Slurm.

mod cluster;

use std::{collections::BTreeMap, fs, path::PathBuf, process::Output};

use serde_json::Value;
use walkdir::WalkDir;

use cluster::{Cluster, Job};

const GENERATOR: &str = r#"
template = '$0fn main() { println!("{}", 7 + #number); }'
dimensions.number = { one = "1", two = "2", three = "3", four = "4", five = "5", six = "6" }
"#;

/// It changes what each program prints. A shell that read it again would split it or expand it.
const ENGINE: &str = r#"cmd:sed -i -e 's/7 + /8 + /' -e "s/it's $HOME *//" {file}"#;

/// Submits a run into `out`, and returns its array and its merge.
fn submit(cluster: &Cluster, count: &str, flags: &[&str]) -> (Job, Job) {
    fs::write(cluster.path("my sums.toml"), GENERATOR).unwrap();
    let start = [count, "out", "rewrite", "--generator", "my sums.toml", "--engine", ENGINE];
    let output = cluster.slurm_hunt(&[&start, flags].concat());
    assert!(output.status.success(), "{output:?}");
    let mut jobs = cluster.jobs();
    let merge = jobs.pop().unwrap();
    (jobs.pop().unwrap(), merge)
}

/// Runs the merge, which has to find the engine's defect, and returns how many cases it reports.
fn merged_cases(cluster: &Cluster, merge: &Job) -> u64 {
    let output = cluster.start(merge).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    let summary = fs::read(cluster.path("out/merged/summary.json")).unwrap();
    let summary: Value = serde_json::from_slice(&summary).unwrap();
    assert_eq!(summary["findings"][0]["engine"], ENGINE);
    summary["counts"]["generated"].as_u64().unwrap()
}

fn files(cluster: &Cluster) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = WalkDir::new(cluster.path("out")).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
}

#[track_caller]
fn assert_refused(output: &Output, message: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains(message), "{output:?}");
}

#[test]
fn the_merge_follows_the_array_and_gets_its_std_source_and_the_baseline() {
    let cluster = Cluster::new();
    let (array, merge) = submit(&cluster, "2", &["--minicore", "--timeout", "40s"]);
    assert_eq!(array.options["--array"], "0-1");
    assert_eq!(merge.options["--dependency"], format!("afterany:{}", array.id));
    assert!(array.options["--output"].contains("100%%a "), "{:?}", array.options);
    cluster.run_tasks(&array, &[0, 1]);
    // Without `--minicore` the merge would stop at this.
    let output = cluster.start(&merge).env("RUST_SRC_PATH", "absent").output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");

    let mut record = cluster.command(env!("CARGO_BIN_EXE_astgen"));
    record.args(["baseline", "out/merged", "--write", "our defects.toml"]);
    assert!(record.output().unwrap().status.success());
    let output = cluster.start(&merge).env("BASELINE", "our defects.toml").output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_missing_shard_fails_the_merge_until_its_task_is_resubmitted_alone() {
    let cluster = Cluster::new();
    let (array, merge) = submit(&cluster, "3", &[]);
    cluster.run_tasks(&array, &[0, 1]);
    assert_refused(&cluster.start(&merge).output().unwrap(), "shards/2");
    assert!(!cluster.path("out/merged").exists());

    cluster.run_tasks(&array, &[2]);
    assert_eq!(merged_cases(&cluster, &merge), 6);
}

#[test]
fn the_same_arguments_resume_the_same_shards() {
    let cluster = Cluster::new();
    cluster.run_tasks(&submit(&cluster, "2", &[]).0, &[0]);
    let (array, merge) = submit(&cluster, "2", &[]);
    cluster.run_tasks(&array, &[1]);
    assert_eq!(merged_cases(&cluster, &merge), 6);
}

#[test]
fn the_shards_of_an_earlier_build_of_the_engine_are_not_merged() {
    let cluster = Cluster::new();
    fs::write(cluster.path("tool.sh"), "echo '// seen' >> \"$1\"").unwrap();
    let (array, merge) = submit(&cluster, "1", &["--engine", "cmd:sh tool.sh {file}"]);
    cluster.run_tasks(&array, &[0]);
    assert!(cluster.start(&merge).output().unwrap().status.success());

    fs::write(cluster.path("tool.sh"), "kill -ABRT $$").unwrap();
    let task = cluster.start(&array).env("SLURM_ARRAY_TASK_ID", "0").output().unwrap();
    assert!(String::from_utf8_lossy(&task.stderr).contains("another build of"), "{task:?}");
    assert_refused(&cluster.start(&merge).output().unwrap(), "refused to run shard 0");
}

#[test]
fn another_count_or_other_flags_neither_merge_nor_change_the_earlier_runs() {
    let cluster = Cluster::new();
    let (array, merge) = submit(&cluster, "3", &[]);
    cluster.run_tasks(&array, &[0, 1, 2]);
    assert_eq!(merged_cases(&cluster, &merge), 6);

    for (flags, cases) in [(&[][..], 6), (&["--limit", "4"], 4)] {
        let before = files(&cluster);
        let (array, merge) = submit(&cluster, "2", flags);
        cluster.run_tasks(&array, &[0]);
        // An earlier run has a shard 1, and a report. Neither may pass for this run's.
        assert_refused(&cluster.start(&merge).output().unwrap(), "shards/1");
        assert!(!cluster.path("out/merged").exists());

        cluster.run_tasks(&array, &[1]);
        assert_eq!(merged_cases(&cluster, &merge), cases);
        let after = files(&cluster);
        for (path, bytes) in &before {
            assert!(after.get(path) == Some(bytes), "{} has changed", path.display());
        }
    }
}

#[test]
fn a_folder_in_the_place_of_the_link_is_kept() {
    let cluster = Cluster::new();
    fs::create_dir_all(cluster.path("out/merged")).unwrap();
    fs::write(cluster.path("out/merged/notes"), "mine").unwrap();
    submit(&cluster, "2", &[]);
    assert!(cluster.path("out/merged").is_symlink());
    assert_eq!(files(&cluster).into_values().collect::<Vec<_>>(), [b"mine"]);
}

#[test]
fn a_wrong_count_or_no_folder_submits_nothing() {
    let cluster = Cluster::new();
    for arguments in [&[][..], &["2"], &["0", "out"], &["2x", "out"], &["2", "--all"]] {
        assert_refused(&cluster.slurm_hunt(arguments), "usage:");
    }
    assert!(cluster.jobs().is_empty());
}
