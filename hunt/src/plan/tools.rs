use std::sync::atomic::Ordering;

use astgen_core::Compiler;

use super::source::CaseSource;
use crate::{registry::Registry, worker::WorkerOptions};

/// The compilers, parts and settings that a run works with.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct RunTools<'a> {
    /// The parts that the plan names.
    pub registry: &'a Registry,
    /// The compiler for the search.
    pub batched: &'a dyn Compiler,
    /// The compiler that confirms findings, one program at a time. It is the same as `batched` where
    /// that does not batch.
    pub alone: &'a dyn Compiler,
    /// Whether `alone` may be much slower than rustc. A run with a budget then times it.
    pub confirms_slowly: bool,
    /// The compiler's version.
    pub compiler_version: &'a str,
    /// How workers are started.
    pub worker_options: &'a WorkerOptions,
    /// Is told how the run is going.
    pub progress: &'a (dyn Fn(ProgressEvent) + Sync),
    /// The cases of a plan that has an origin.
    pub source: Option<&'a CaseSource>,
    /// The cases of refactorings that have none of their own.
    pub seeds: Option<&'a CaseSource>,
    /// The cases that a linter's own examples give.
    pub examples: Option<&'a CaseSource>,
    /// For programs that are slow to build: a compiler that does not run them.
    pub checker: Option<&'a dyn Compiler>,
    /// In a project, the tools for a reproducer that has been cut down to a file of its own.
    pub standalone: Option<&'a RunTools<'a>>,
}

impl<'a> RunTools<'a> {
    /// Gathers the tools. The compilers are the batched one, then the one that builds alone.
    pub fn new(
        registry: &'a Registry,
        [batched, alone]: [&'a dyn Compiler; 2],
        compiler_version: &'a str,
        worker_options: &'a WorkerOptions,
        progress: &'a (dyn Fn(ProgressEvent) + Sync),
    ) -> Self {
        RunTools {
            registry,
            batched,
            alone,
            confirms_slowly: false,
            compiler_version,
            worker_options,
            progress,
            source: None,
            seeds: None,
            examples: None,
            checker: None,
            standalone: None,
        }
    }

    /// Whether the user has asked to stop.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.worker_options.stop.load(Ordering::Relaxed)
    }

    /// Whether each build is of a whole project, and so takes seconds and gains nothing from a batch.
    pub(crate) fn has_slow_builds(&self) -> bool {
        self.checker.is_some()
    }
}

/// News from a run, for a progress display.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgressEvent {
    /// The engines are being started.
    Starting,
    /// The search begins, over at most this many cases.
    Searching(u64),
    /// This many more cases were judged.
    Judged(u64),
    /// The search has met its first defect, which is yet to be confirmed.
    FirstDefect {
        /// What is at fault, and how.
        description: String,
        /// The case, as a fixture.
        fixture: String,
    },
    /// This many defects are being reduced.
    Reducing(usize),
    /// This many findings are being judged again, alone.
    Confirming(usize),
}
