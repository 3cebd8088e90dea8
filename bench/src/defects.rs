//! Writes `docs/defects.md`, from what astgen says today of the fixtures in `docs/defects/`.

use std::{env, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, izip};
use serde_json::Value;

/// A line for each fixture: its file, the handler to blame and what that gets wrong, with tabs between.
const LABELS: &str = "causes.tsv";

/// A fixture with its labels and its judgement.
struct Defect<'a> {
    file: &'a str,
    handler: &'a str,
    mistake: &'a str,
    verdict: &'a str,
    /// Those that raise a defect on it.
    oracles: Vec<&'a str>,
}

pub(crate) fn print_page() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/defects");
    let labels = fs::read_to_string(folder.join(LABELS))?;
    let labels = labels.lines().map(|line| {
        line.split('\t').collect_array::<3>().with_context(|| format!("{LABELS} has `{line}`"))
    });
    let labels: Vec<_> = labels.try_collect()?;
    for entry in fs::read_dir(&folder)? {
        let name = entry?.file_name();
        let is_listed = name == LABELS || labels.iter().any(|[file, ..]| name == *file);
        ensure!(is_listed, "{LABELS} has no line for {}", name.display());
    }

    let mut check = Command::new(env::current_exe()?);
    check.env(crate::AS_ASTGEN, "1").current_dir(&folder).args(["check", "--json"]);
    let output = check.args(labels.iter().map(|[file, ..]| file)).output()?;
    let judged: Vec<Value> =
        String::from_utf8(output.stdout)?.lines().map(serde_json::from_str).try_collect()?;
    ensure!(judged.len() == labels.len(), "{}", String::from_utf8_lossy(&output.stderr));
    let defects: Vec<_> = izip!(labels, &judged).map(|(it, row)| defect(it, row)).try_collect()?;
    print!("{}", page(&defects));
    Ok(())
}

fn defect<'a>([file, handler, mistake]: [&'a str; 3], row: &'a Value) -> Result<Defect<'a>> {
    ensure!(row["file"] == file && row["class"] == "defect", "{file} shows no defect: {row}");
    let failures = row["failures"].as_array().into_iter().flatten();
    let oracles =
        failures.filter(|it| it["class"] == "defect").flat_map(|it| it["oracle"].as_str());
    let verdict = row["verdict"].as_str().context("a defect has no verdict")?;
    Ok(Defect { file, handler, mistake, verdict, oracles: oracles.unique().collect() })
}

fn page(defects: &[Defect<'_>]) -> String {
    let found = defects.iter().flat_map(|it| &it.oracles).counts();
    let oracles = found.into_iter().sorted().map(|(oracle, count)| {
        let alone = defects.iter().filter(|it| it.oracles == [*oracle]).count();
        format!("| `{oracle}` | {count} | {alone} |")
    });
    let rows = defects.iter().map(|Defect { file, handler, mistake, verdict, .. }| {
        format!("| {handler} | {mistake} | [{verdict}](defects/{file}) |")
    });
    format!(
        "# Reproduced defects

{count} causes of defects in the embedded rust-analyzer, each with a fixture that replays with `astgen check`.
They come from ten minutes of `astgen run --all --tables-only`, and [a wider run](measurements.md#triage) finds more.
A cause is what one fix in the engine would mend. The causes are model-labelled, from each finding's
choices, error and diff; no fix was tried, and no cause was looked up in upstream's tracker.

A command writes this page. It takes the labels from [{LABELS}](defects/{LABELS}) and the rest from judging
the fixtures, and a test keeps the page current.

```sh
cargo run --release --bin astgen-bench -- defects > docs/defects.md
```

| Oracle | Fixtures on which it raises a defect | On which no other does |
|---|--:|--:|
{oracles}

A failing inverse is judged as an operation of its own, so what it turns up counts for `crash`, `compile` or
`behaviour`. A difference between engines is never a defect.

The first rows name code that several handlers share.

| Handler | What it gets wrong | Fixture |
|---|---|---|
{rows}
",
        count = defects.len(),
        oracles = oracles.format("\n"),
        rows = rows.format("\n"),
    )
}
