//! `astgen show`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use astgen_core::{Class, Program};
use astgen_hunt::{BaselineStatus, Error, Finding, Summary, text};
use clap::Args;
use itertools::Itertools;

use super::{CommandError, ExitStatus};

/// The output folder of a run that names none.
pub(super) const OUT: &str = "astgen.out";

/// One finding of a run.
#[derive(Args)]
pub(super) struct Arguments {
    /// The finding's id, or its start
    #[arg(value_name = "ID")]
    pub(super) id: String,
    /// The run's output folder
    #[arg(long, value_name = "DIR", default_value = OUT)]
    pub(super) out: PathBuf,
}

impl Arguments {
    pub(super) fn summary(&self) -> Result<Summary, Error> {
        if !self.out.exists() {
            let folder = self.out.display();
            return Err(Error::Usage(format!(
                "there is no run in {folder}; name its folder with --out"
            )));
        }
        Summary::read(&self.out)
    }
}

pub(super) fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<ExitStatus, CommandError> {
    let (summary, folder) = (arguments.summary()?, &arguments.out);
    let finding = summary.finding(arguments.id.trim())?;
    if !Program::is_inner_path(&finding.reproducer) {
        return Err(
            Error::Usage(format!("the reproducer of {} lies outside its run", finding.id)).into()
        );
    }
    let reproducer = folder.join(&finding.reproducer);
    // The folders of the first release have no such file.
    let evidence = Some(reproducer.with_file_name("evidence")).filter(|it| it.exists());
    let evidence =
        evidence.map(|it| text::read(&it)).transpose()?.filter(|it| !it.trim().is_empty());

    writeln!(out, "{}\n", finding.heading())?;
    for (name, value) in properties(finding, &summary, folder) {
        writeln!(out, "{:10}{value}", format!("{name}:"))?;
    }
    let sections = [
        ("Reproducer", text::read(&reproducer)?),
        ("What the engine did", finding.diff.clone()),
        ("What is wrong", evidence.unwrap_or_else(|| finding.detail.clone())),
        ("It fails", finding.causes.iter().join("\n")),
    ];
    for (heading, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
        writeln!(out, "\n{heading}:")?;
        body.trim_end()
            .lines()
            .try_for_each(|line| writeln!(out, "{}", format!("  {line}").trim_end()))?;
    }
    Ok(ExitStatus::Clean)
}

fn properties(finding: &Finding, summary: &Summary, folder: &Path) -> Vec<(&'static str, String)> {
    let Finding { class, verdict, engine, cases, .. } = finding;
    let whose = match class {
        Class::Recipe => format!("the recipe's, and not {engine}'s"),
        _ => format!(
            "{class} in {}",
            [engine].into_iter().chain(&finding.other_engines).join(" and ")
        ),
    };
    let entries = summary.baseline.iter().flatten();
    let entries = entries.filter(|it| it.id == finding.id || finding.aliases.contains(&it.id));
    let notes = entries.map(|it| it.note.as_str()).filter(|it| !it.is_empty()).join("; ");
    let test = finding.test.as_ref().map(|it| folder.join(it).display().to_string());
    let properties = [
        ("Id", Some(finding.id.clone())),
        ("Verdict", Some(format!("{verdict}, {whose}; cases: {cases}"))),
        ("Detail", Some(finding.detail.clone())),
        ("Reason", finding.reason.clone()),
        ("Offer", finding.offer.clone()),
        ("Where", finding.location.clone()),
        ("Also in", Some(finding.shared_with.join(", ")).filter(|it| !it.is_empty())),
        ("Known", (finding.standing == BaselineStatus::Known).then(|| format!("yes {notes}"))),
        ("Test", test.or(finding.no_test.as_ref().map(|why| format!("none: {why}")))),
        ("Replay", Some(replay_in(folder, finding))),
    ];
    properties
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?.trim_end().to_owned())))
        .collect()
}

/// The finding's command, for a run that has been moved to `folder`, as a nightly job's often is.
fn replay_in(folder: &Path, Finding { replay, reproducer, .. }: &Finding) -> String {
    let Some((_, flags)) = replay.split_once(reproducer.as_str()) else {
        return replay.clone();
    };
    let path = folder.join(reproducer);
    let flags = flags.trim_start_matches('\'');
    format!("astgen check {}{flags}", text::shell_word(&path.to_string_lossy()))
}
