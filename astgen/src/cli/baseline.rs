//! `astgen baseline`.

use std::{io::Write, path::PathBuf};

use astgen_core::SourceFiles;
use astgen_hunt::{Baseline, Summary};
use clap::Args;

use super::{CommandError, ExitStatus, java, tell};

#[derive(Args)]
pub(super) struct Arguments {
    /// A run's output folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The baseline to create, or to add to
    #[arg(long, value_name = "FILE")]
    write: PathBuf,
}

pub(super) fn run(
    arguments: &Arguments,
    files: SourceFiles,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let first = Summary::read(&arguments.folder)?.findings.into_iter().next();
    let files = first.map_or(files, |it| java::files_of(&it.reproducer, files));
    let update = Baseline::update(&arguments.folder, &arguments.write, files)?;
    update.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    writeln!(
        out,
        "{}: {} defects added, {} kept",
        arguments.write.display(),
        update.added,
        update.kept
    )?;
    Ok(ExitStatus::Clean)
}
