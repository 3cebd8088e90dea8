use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use astgen_core::{EngineSetup, SourceFiles};
use astgen_process::Deadline;

/// How workers are started and how long they may take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorkerOptions {
    /// What each engine is given.
    pub setup: EngineSetup,
    /// The language's files, whose limits an engine's results are held to.
    pub files: SourceFiles,
    /// How long one request may take before the engine counts as hung.
    pub timeout: Duration,
    /// How much memory an engine may take over a request before it counts as crashed.
    pub memory_bytes: u64,
    /// Once set, requests fail with [`Fault::Interrupted`](astgen_core::Fault::Interrupted).
    pub stop: Arc<AtomicBool>,
    /// Once it has passed, requests fail with [`Fault::OutOfTime`](astgen_core::Fault::OutOfTime). A run moves it from stage to
    /// stage, so give the same one to the compilers.
    pub deadline: Deadline,
}

impl WorkerOptions {
    /// Workers that are never asked to stop.
    pub fn new(mut setup: EngineSetup, files: SourceFiles, timeout: Duration) -> Self {
        setup.timeout = Some(timeout);
        let (stop, deadline) = Default::default();
        WorkerOptions { setup, files, timeout, memory_bytes: 8 << 30, stop, deadline }
    }
}
