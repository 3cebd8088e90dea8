//! `astgen doctor`.

use std::io::Write;

use astgen_cargo::Rustc;
use astgen_core::Engine;
use astgen_hunt::{Registry, worker::Remote};
use clap::Args;

use super::{Status, Stop, options::Workers};
use crate::std_source::ADVICE;

#[derive(Args)]
pub(super) struct Arguments {
    /// Start only this engine, which may be lsp:COMMAND or cmd:COMMAND [default: all that have names]
    #[arg(long = "engine", value_name = "ENGINE")]
    engines: Vec<String>,
    #[command(flatten)]
    workers: Workers,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<Status, Stop> {
    let mut line = |state: &str, part: &str, text: &str| writeln!(out, "{state:8}{part:14} {text}");
    let rustc = match Rustc::find() {
        Ok(rustc) => rustc,
        Err(fault) => {
            line("failed", "compiler", &fault.to_string())?;
            return Ok(Status::Unable);
        }
    };
    line("ok", "compiler", &format!("{} builds programs that run", rustc.version()))?;

    let launch = arguments.workers.launch(&rustc, &[])?;
    match &launch.setup.std_source {
        Some(folder) => line("ok", "std source", &folder.to_string_lossy())?,
        None => {
            line("missing", "std source", &format!("cases that need it are left out: {ADVICE}"))?
        }
    }
    let mut status = Status::Clean;
    let engines = match arguments.engines.as_slice() {
        [] => registry.engines().map(|it| it.name()).collect(),
        names => registry.engines_or_default(names)?,
    };
    for engine in engines {
        match Remote::start(engine, &launch) {
            Ok(remote) => line("ok", engine, &remote.version())?,
            // A toolchain need not have it.
            Err(fault) if engine == "clippy" && arguments.engines.is_empty() => {
                line("missing", engine, &fault.to_string())?
            }
            Err(fault) => {
                line("failed", engine, &fault.to_string())?;
                status = Status::Unable;
            }
        }
    }
    Ok(status)
}
