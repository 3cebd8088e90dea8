//! `astgen doctor`.

use std::io::Write;

use astgen_core::Engine;
use astgen_hunt::{Registry, worker::RemoteEngine};
use clap::Args;

use super::{CommandError, ExitStatus, java, options::WorkerFlags};
use crate::{compilers::Compilers, std_source::ADVICE};

#[derive(Args)]
pub(super) struct Arguments {
    /// Start only this engine, which may be lsp:COMMAND or cmd:COMMAND [default: all that have names]
    #[arg(long = "engine", value_name = "ENGINE")]
    engines: Vec<String>,
    #[command(flatten)]
    workers: WorkerFlags,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let registry = &java::registry_for(&arguments.engines, &[], registry)?;
    let mut line = |state: &str, part: &str, text: &str| writeln!(out, "{state:8}{part:14} {text}");
    let compilers = match Compilers::find(registry.language(), 1) {
        Ok(compilers) => compilers,
        Err(fault) => {
            line("failed", "compiler", &fault.to_string())?;
            return Ok(ExitStatus::Unable);
        }
    };
    let checked = if compilers.rustc.is_some() { " builds programs that run" } else { "" };
    line("ok", "compiler", &format!("{}{checked}", compilers.version))?;

    let worker_options = arguments.workers.options(registry, &compilers, &[])?;
    match &worker_options.setup.std_source {
        Some(folder) => line("ok", "std source", &folder.to_string_lossy())?,
        None if compilers.rustc.is_none() => {}
        None => {
            line("missing", "std source", &format!("cases that need it are left out: {ADVICE}"))?
        }
    }
    let mut status = ExitStatus::Clean;
    let engines = match arguments.engines.as_slice() {
        [] => registry.engines().map(|it| it.name()).collect(),
        names => registry.engines_or_default(names)?,
    };
    for engine in engines {
        match RemoteEngine::start(engine, &worker_options) {
            Ok(remote) => line("ok", engine, &remote.version())?,
            Err(fault) if is_optional(engine) && arguments.engines.is_empty() => {
                line("missing", engine, &fault.to_string())?
            }
            Err(fault) => {
                line("failed", engine, &fault.to_string())?;
                status = ExitStatus::Unable;
            }
        }
    }
    Ok(status)
}

/// Whether `engine` is a program that not every machine has, so that its absence is no failure.
fn is_optional(engine: &str) -> bool {
    ["clippy", "cargo-fix", "rustfmt", java::ENGINE].contains(&engine)
        || engine == "rust-analyzer" && !cfg!(feature = "embedded")
}
