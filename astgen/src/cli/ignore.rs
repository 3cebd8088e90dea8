//! `astgen ignore`.

use std::{io::Write, path::PathBuf};

use astgen_core::SourceFiles;
use astgen_hunt::{Baseline, Error, text::shell_word};
use clap::Args;

use super::{CommandError, ExitStatus, java, show};

const BASELINE: &str = "astgen-baseline.toml";

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    finding: show::Arguments,
    /// Why it is ignored, such as a link to its report
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    note: String,
    /// The baseline to create, or to add to [default: the run's, or else astgen-baseline.toml]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
}

pub(super) fn run(
    arguments: &Arguments,
    files: SourceFiles,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let summary = arguments.finding.summary()?;
    let finding = summary.finding(arguments.finding.id.trim())?;
    if !finding.is_defect() && !finding.is_inconclusive() {
        return Err(Error::Usage(format!(
            "{} is no defect and fails no run, so a baseline has no use for it",
            finding.id
        ))
        .into());
    }
    // A run's folder may come from elsewhere, so it cannot name a file that is to be created.
    let of_run = summary.baseline_file.clone().filter(|it| it.is_file());
    let path = arguments.baseline.clone().or(of_run).unwrap_or_else(|| BASELINE.into());
    let files = java::files_of(&finding.reproducer, files);
    let is_new = Baseline::ignore(finding, &arguments.note, &arguments.finding.out, &path, files)?;
    let done = if is_new { "added" } else { "updated the entry of" };
    writeln!(out, "{}: {done} {}", path.display(), finding.id)?;
    if summary.baseline_file.as_ref() != Some(&path) {
        writeln!(
            out,
            "A run takes it as known with --baseline {}",
            shell_word(&path.to_string_lossy())
        )?;
    }
    Ok(ExitStatus::Clean)
}
