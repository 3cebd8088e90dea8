//! Flags that several commands share.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use astgen_core::{EngineSetup, Promise, Scope};
use astgen_hunt::{CaseSelection, Error, Registry, worker::WorkerOptions};
use clap::Args;

use super::{ExitStatus, tell};
use crate::{compilers::Compilers, std_source::engine_setup};

#[derive(Args)]
pub(super) struct WorkerFlags {
    /// The `library` folder of the std source [default: RUST_SRC_PATH, else the toolchain's]
    #[arg(long, value_name = "DIR")]
    rust_src: Option<PathBuf>,
    /// Leave the std source aside, and run the cases that rust-analyzer's minicore supports
    #[arg(long, conflicts_with = "rust_src")]
    minicore: bool,
    /// How long an engine may take over a request before it counts as hung
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    timeout: Duration,
    /// How much memory an engine may take before it counts as crashed
    #[arg(long, value_name = "MiB", default_value_t = 8192)]
    memory: u64,
}

impl WorkerFlags {
    /// How to start workers for `engines`. From here on Ctrl-C asks them to stop.
    pub(super) fn options(
        &self,
        registry: &Registry,
        compilers: &Compilers,
        engines: &[String],
    ) -> Result<WorkerOptions, Error> {
        let setup = match &compilers.rustc {
            None => EngineSetup::default(),
            Some(rustc) if self.minicore => EngineSetup::default().with_compiler(rustc.path()),
            Some(rustc) => engine_setup(rustc, self.rust_src.as_deref())?,
        };
        let mut worker_options = WorkerOptions::new(setup, registry.source_files(), self.timeout);
        worker_options.deadline = compilers.deadline.clone();
        worker_options.setup.peers = engines.to_vec();
        worker_options.memory_bytes = self.memory.saturating_mul(1 << 20);
        stop_on_interrupt(worker_options.stop.clone());
        Ok(worker_options)
    }
}

/// From here on Ctrl-C sets `stop`, and a second one exits.
pub(super) fn stop_on_interrupt(stop: Arc<AtomicBool>) {
    // It fails only where the program that embeds us has a handler of its own.
    let _ = ctrlc::set_handler(move || {
        if stop.swap(true, Ordering::Relaxed) {
            super::scratch::release();
            std::process::exit(ExitStatus::Interrupted as i32);
        }
        tell("stopping; interrupt again to leave at once");
    });
}

#[derive(Args)]
pub(super) struct JudgeFlags {
    /// The engine to test: a name, lsp:COMMAND, cmd:COMMAND or eclipse:PATH; give two to compare an older with a newer
    #[arg(long = "engine", value_name = "ENGINE")]
    pub(super) engines: Vec<String>,
    /// The oracles to use [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub(super) oracles: Vec<String>,
    /// Hold refactorings to this contract: never-crashes, parses, compiles or same-behaviour
    #[arg(long)]
    pub(super) contract: Option<Promise>,
    /// For `accept` with two parsers: they also have to print the same
    #[arg(long)]
    pub(super) same_output: bool,
}

#[derive(Args)]
pub(super) struct SelectionFlags {
    /// small: every choice; medium: every pair of choices; large: every combination
    #[arg(long)]
    scope: Option<Scope>,
    /// Keep the cases with this choice, which then does not count against the scope
    #[arg(long = "where", value_name = "DIMENSION=CHOICE", value_delimiter = ',', value_parser = pin)]
    pins: Vec<(String, String)>,
    /// Take only the case with this id
    #[arg(long, value_name = "ID", conflicts_with_all = ["scope", "pins"])]
    case: Option<String>,
    /// Sets the order of a sample, and of the large scope after its pairs
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(super) seed: u64,
}

impl SelectionFlags {
    pub(super) fn is_narrowed(&self) -> bool {
        self.scope.is_some_and(|it| it != Scope::Large)
            || !self.pins.is_empty()
            || self.case.is_some()
    }

    pub(super) fn selection(&self, default: Scope) -> CaseSelection {
        let mut selection = CaseSelection::default();
        selection.scope = self.scope.unwrap_or(default);
        selection.pins.clone_from(&self.pins);
        selection.case.clone_from(&self.case);
        selection.seed = self.seed;
        selection
    }
}

fn pin(text: &str) -> Result<(String, String), &'static str> {
    let (dimension, name) =
        text.split_once('=').ok_or("write it as DIMENSION=CHOICE, such as type=String")?;
    Ok((dimension.trim().to_owned(), name.trim().to_owned()))
}

pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok().filter(|duration| !duration.is_zero());
    duration.ok_or("write a time above zero with its unit, such as 90s, 10m or 2h")
}
