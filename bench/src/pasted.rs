//! Pastes the `test.rs` files of a run into copies of rust-analyzer's crates, and runs them with the
//! suite's own helpers, in a debug build as upstream does.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};
use clap::Args;
use itertools::Itertools;
use serde_json::Value;
use walkdir::WalkDir;

/// Each package, its folder upstream, the file that takes tests, and whether that ends in `mod tests`.
const SUITES: [(&str, &str, &str, bool); 2] = [
    ("ra_ap_ide_assists", "crates/ide-assists", "src/tests.rs", false),
    ("ra_ap_ide", "crates/ide", "src/rename.rs", true),
];
const WORKSPACE: &str =
    "[workspace]\nresolver = \"3\"\nmembers = [\"crates/*\"]\n[profile.dev]\ndebug = false\n";

#[derive(Args)]
pub(crate) struct Arguments {
    /// The output folder of a run
    run: PathBuf,
    /// Where to build the suites
    #[arg(long, value_name = "DIR", default_value = "target/pasted")]
    target_dir: PathBuf,
}

struct Test {
    name: String,
    text: String,
    /// The `FILE:LINE` at which it has to panic. Otherwise it has to pass.
    frame: Option<String>,
}

pub(crate) fn report(arguments: &Arguments) -> Result<()> {
    let (tests, folder) = (read_tests(&arguments.run)?, tempfile::tempdir()?);
    ensure!(!tests.is_empty(), "the run wrote no tests");
    let host_only = ["--filter-platform=host-tuple".to_owned()];
    paste(&tests, &MetadataCommand::new().other_options(host_only).exec()?, folder.path())?;
    let output = Command::new("cargo")
        .args(["test", "--workspace", "--lib", "--no-fail-fast", "--target-dir"])
        .arg(std::path::absolute(&arguments.target_dir)?)
        .arg("--")
        .args(tests.iter().map(|it| &it.name))
        .current_dir(&folder)
        .stderr(Stdio::inherit())
        .output()?;
    let log = String::from_utf8(output.stdout)?;
    ensure!(log.matches("test result:").count() == SUITES.len(), "a suite did not run to its end");

    let mut wrong = 0;
    for test in &tests {
        let printed = log.split_once(&format!("::{} stdout ----", test.name));
        let printed = printed.and_then(|(_, it)| it.split("\n---- ").next());
        let is_right = match &test.frame {
            Some(frame) => printed.is_some_and(|it| it.contains(&format!("{frame}:"))),
            None => log.contains(&format!("::{} ... ok", test.name)),
        };
        if !is_right {
            wrong += 1;
            println!("{}:{}", test.name, printed.unwrap_or(" it does not fail"));
        }
    }
    let (all, right) = (tests.len(), tests.len() - wrong);
    println!("{right} of {all} tests give the finding's edit, or its panic");
    Ok(())
}

fn read_tests(run: &Path) -> Result<Vec<Test>> {
    let summary: Value = serde_json::from_str(&fs::read_to_string(run.join("summary.json"))?)?;
    let findings = summary["findings"].as_array().context("the summary has no findings")?;
    let test = |finding: &Value| {
        let (path, detail) = (finding["test"].as_str()?, finding["detail"].as_str()?);
        let name = finding["id"].as_str()?.replace('-', "_");
        let frame = detail.strip_suffix(')').and_then(|it| it.rsplit_once("/src/"));
        let frame = frame.filter(|_| finding["verdict"] == "crash").map(|it| it.1.to_owned());
        Some(fs::read_to_string(run.join(path)).map(|text| Test { name, text, frame }))
    };
    Ok(findings.iter().filter_map(test).try_collect()?)
}

/// Makes a workspace of the suites in `folder`, with the versions that astgen is built with.
fn paste(tests: &[Test], metadata: &Metadata, folder: &Path) -> Result<()> {
    fs::write(folder.join("Cargo.toml"), WORKSPACE)?;
    fs::copy(metadata.workspace_root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    for (name, upstream, file, is_in_module) in SUITES {
        let package = metadata.packages.iter().find(|it| it.name == name).context(name)?;
        let (source, copy) = (package.manifest_path.with_file_name(""), folder.join(upstream));
        for entry in WalkDir::new(&source) {
            let entry = entry?;
            let to = copy.join(entry.path().strip_prefix(&source)?);
            match entry.file_type().is_dir() {
                true => fs::create_dir_all(to)?,
                false => drop(fs::copy(entry.path(), to)?),
            }
        }
        // Publishing strips these.
        let mut manifest = fs::read_to_string(&package.manifest_path)?;
        manifest += "\n[dev-dependencies]\nexpect-test = \"1\"\n";
        for helper in ["test_fixture", "test_utils"] {
            let version = &package.version;
            manifest += &format!(
                "{helper} = {{ package = \"ra_ap_{helper}\", version = \"={version}\" }}\n"
            );
        }
        fs::write(copy.join("Cargo.toml"), manifest)?;

        let header = format!("// In {upstream}/{file}.");
        let own = tests.iter().map(|it| &it.text).filter(|it| it.starts_with(&header)).join("\n");
        let mut text = fs::read_to_string(copy.join(file))?;
        let end = text.rfind('}').filter(|_| is_in_module).unwrap_or(text.len());
        text.insert_str(end, &own);
        fs::write(copy.join(file), text)?;
    }
    Ok(())
}
