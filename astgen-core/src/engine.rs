use std::{path::PathBuf, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{Fault, Outcome, Program, Request, Step, Target, catch_crash};

/// Something that refactors programs.
///
/// Whatever the engine does wrong is an [`Outcome`], or simply a panic. An error means that it
/// cannot be tested at all, and stops the run.
pub trait Engine {
    /// Which build of the engine this is, for reports.
    fn version(&self) -> String;

    /// The executable and script of an engine that is another program. A rebuild changes them but
    /// not always the version, so a resumed run compares their contents.
    #[doc(hidden)]
    fn program_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// How many requests it takes in one call, all within the time limit of one.
    #[doc(hidden)]
    fn batch_size(&self) -> usize {
        16
    }

    /// The name that the user gave it, if it runs in a worker.
    #[doc(hidden)]
    fn worker_name(&self) -> Option<&str> {
        None
    }

    /// The registry's engines that start at little cost on the thread that has this one, and so
    /// share its worker.
    #[doc(hidden)]
    fn companions(&self) -> Vec<String> {
        Vec::new()
    }

    /// For an oracle: the run's first engine, or for that one the second.
    #[doc(hidden)]
    fn peer_engine(&mut self) -> Option<&mut dyn Engine> {
        None
    }

    /// Whether it keeps its memory within a bound, as a JVM does. Otherwise a worker that has grown
    /// much since its start is replaced.
    fn bounds_its_memory(&self) -> bool {
        false
    }

    /// Whether it is a formatter, which has to leave its own results as they are.
    fn is_formatter(&self) -> bool {
        false
    }

    /// Carries out one request. Of several offers it takes the one that is named, else the first.
    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault>;

    /// Carries out many requests and gives an outcome for each, in order. A panic becomes the
    /// outcome of the request that caused it.
    fn refactor_batch(&mut self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        let guarded = |&(program, request)| {
            catch_crash(|| self.refactor(program, request)).unwrap_or_else(|crash| Ok(crash.into()))
        };
        batch.iter().map(guarded).collect()
    }

    /// Like [`refactor_batch`](Engine::refactor_batch), but with a step for each offer where the
    /// refactoring is offered several times at a target. Each such step's request names its offer.
    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        let answers = batch.iter().zip(self.refactor_batch(batch)?);
        let only = |(&(program, request), outcome): (&(&Program, &Request), _)| {
            vec![Step::new(program.clone(), request.clone(), outcome)]
        };
        Ok(answers.map(only).collect())
    }

    /// The refactorings that the engine would show a user at `target`.
    fn offers(&mut self, _program: &Program, _target: &Target) -> Result<Offers, Fault> {
        Ok(Offers::Listed(Vec::new()))
    }
}

/// An engine's answer when it is asked what it offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Offers {
    /// The names of refactorings.
    Listed(Vec<String>),
    /// There is no list, because of this crash, hang or lack of support.
    Failed(Outcome),
}

/// What an engine is given when it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineSetup {
    /// The source of the language's standard library, if it was found.
    pub std_source: Option<PathBuf>,
    /// The compiler that judges the results, which an engine may ask about the target.
    pub compiler: Option<PathBuf>,
    /// The project that the programs are versions of. Without one, each program stands alone.
    pub project: Option<Project>,
    /// How long a request may take, for an engine that waits on another process.
    pub timeout: Option<Duration>,
    /// The engines that the user named together, whose results are compared.
    pub peers: Vec<String>,
    /// Whether it may take a quicker way than its users do. What it finds so is confirmed by an
    /// engine that may not.
    #[serde(default)]
    pub may_take_shortcuts: bool,
    /// Whether the user asked that nothing be taken from earlier runs, or kept for later ones.
    #[serde(default)]
    pub is_cache_off: bool,
}

/// A scratch copy of a user's project, which an engine may build but must not edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Project {
    /// The folder from which the programs' paths start.
    pub folder: PathBuf,
    /// Where builds go.
    pub builds: PathBuf,
    /// The program as it is in the folder.
    pub program: Program,
}

impl Project {
    /// Describes a copy.
    pub fn new(folder: PathBuf, builds: PathBuf, program: Program) -> Self {
        Project { folder, builds, program }
    }
}

impl EngineSetup {
    /// Sets the source of the standard library.
    pub fn with_std_source(self, std_source: Option<PathBuf>) -> Self {
        EngineSetup { std_source, ..self }
    }

    /// Sets the compiler.
    pub fn with_compiler(self, compiler: impl Into<PathBuf>) -> Self {
        EngineSetup { compiler: Some(compiler.into()), ..self }
    }
}
