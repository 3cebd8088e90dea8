//! The parent's side.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use astgen_core::{Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Step, Target};
use astgen_process::Deadline;
use itertools::Itertools;

use super::{Answers, Order, Reply, process::WorkerProcess};

/// A start may take this long, or as long as this many requests.
const START_TIME: (Duration, u32) = (Duration::from_secs(300), 10);
/// Requests a message. When a message kills the worker, its requests are sent again one by one.
const CHUNK: usize = 16;

/// How workers are started and how long they may take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Launch {
    /// What each engine is given.
    pub setup: EngineSetup,
    /// How long one request may take before the engine counts as hung.
    pub timeout: Duration,
    /// How much memory an engine may take over a request before it counts as crashed.
    pub memory_bytes: u64,
    /// Once set, requests fail with [`Fault::Interrupted`].
    pub stop: Arc<AtomicBool>,
    /// Once it has passed, requests fail with [`Fault::OutOfTime`]. A run moves it from stage to
    /// stage, so give the same one to the compilers.
    pub deadline: Deadline,
}

impl Launch {
    /// Workers that are never asked to stop.
    pub fn new(mut setup: EngineSetup, timeout: Duration) -> Self {
        setup.timeout = Some(timeout);
        let (stop, deadline) = Default::default();
        Launch { setup, timeout, memory_bytes: 8 << 30, stop, deadline }
    }
}

/// An engine in a child process, which is started anew after an abort or a time-out.
pub struct Remote {
    name: String,
    launch: Launch,
    process: Option<WorkerProcess>,
    version: String,
    program_files: Vec<PathBuf>,
}

impl Remote {
    /// Starts the registry's engine `name`, and waits until it is ready.
    pub fn start(name: &str, launch: &Launch) -> Result<Remote, Fault> {
        let mut remote = Remote {
            name: name.to_owned(),
            launch: launch.clone(),
            process: None,
            version: String::new(),
            program_files: Vec::new(),
        };
        remote.process = Some(remote.revive()?);
        Ok(remote)
    }

    /// Ends the worker. The next request starts another.
    pub(crate) fn rest(&mut self) {
        self.process = None;
    }

    /// Takes the worker, or starts one.
    fn revive(&mut self) -> Result<WorkerProcess, Fault> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let failed =
            |reason: String| Fault::Engine(format!("`{}` did not start: {reason}", self.name));
        let mut process = WorkerProcess::spawn().map_err(|error| failed(error.to_string()))?;
        let order =
            Order::Start { engine: self.name.clone(), setup: Box::new(self.launch.setup.clone()) };
        let patience = START_TIME.0.max(self.launch.timeout.saturating_mul(START_TIME.1));
        match process.ask(&order, patience, &self.launch)? {
            Ok(Reply::Ready { version, program_files }) => {
                (self.version, self.program_files) = (version, program_files);
                process.note_size();
            }
            Err(Outcome::Crashed { message, .. }) => return Err(failed(message)),
            _ => return Err(failed("it did not answer".to_owned())),
        }
        Ok(process)
    }

    /// The reply, or the crash or hang that took its place.
    fn ask(&mut self, order: &Order) -> Result<Result<Reply, Outcome>, Fault> {
        let mut process = self.revive()?;
        let answer = process.ask(order, self.launch.timeout, &self.launch);
        if matches!(answer, Ok(Ok(_))) && !process.is_bloated() {
            self.process = Some(process);
        }
        answer
    }

    /// A death counts only when it repeats in a new process: the first may have been the doing of
    /// an earlier request, or of something outside.
    fn ask_twice(&mut self, order: &Order) -> Result<Result<Reply, Outcome>, Fault> {
        let is_fresh = self.process.is_none();
        match self.ask(order)? {
            Err(_) if !is_fresh => self.ask(order),
            answer => Ok(answer),
        }
    }

    fn answers(
        &mut self,
        batch: &[(&Program, &Request)],
        each_offer: bool,
    ) -> Result<Vec<Answers>, Fault> {
        batch.chunks(CHUNK).map(|it| self.answer_chunk(it, each_offer)).flatten_ok().collect()
    }

    fn answer_chunk(
        &mut self,
        chunk: &[(&Program, &Request)],
        each_offer: bool,
    ) -> Result<Vec<Answers>, Fault> {
        let batch =
            chunk.iter().map(|&(program, request)| (program.clone(), request.clone())).collect();
        let order = Order::Refactor { batch, each_offer };
        let answer = if chunk.len() == 1 { self.ask_twice(&order) } else { self.ask(&order) };
        match answer? {
            Ok(Reply::Outcomes(mut answers))
                if answers.len() == chunk.len() && !answers.iter().any(Vec::is_empty) =>
            {
                answers.iter_mut().flatten().for_each(|(_, outcome)| keep_within_limits(outcome));
                Ok(answers)
            }
            Ok(_) => Err(self.confused()),
            Err(outcome) if chunk.len() == 1 => Ok(vec![vec![(chunk[0].1.offer.clone(), outcome)]]),
            Err(_) => {
                chunk.chunks(1).map(|it| self.answer_chunk(it, each_offer)).flatten_ok().collect()
            }
        }
    }

    fn confused(&self) -> Fault {
        Fault::Engine(format!("`{}` did not give one answer for each request", self.name))
    }
}

/// A result that our own parser would overflow on must not end the run.
fn keep_within_limits(outcome: &mut Outcome) {
    let files = outcome.program().into_iter().flat_map(Program::files);
    let too_deep =
        { files }.find_map(|(_, text)| (astgen_rust::Rust::FILES.check_nesting)(text).err());
    if let Some(problem) = too_deep {
        *outcome = Outcome::BadEdit(format!("its {problem}"));
    }
}

impl Engine for Remote {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn program_files(&self) -> Vec<PathBuf> {
        self.program_files.clone()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        self.refactor_batch(&[(program, request)])?.pop().ok_or_else(|| self.confused())
    }

    fn refactor_batch(&mut self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        Ok(self.answers(batch, false)?.into_iter().flatten().map(|(_, outcome)| outcome).collect())
    }

    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        let steps = |(&(program, request), answers): (&(&Program, &Request), Answers)| {
            let step = |(offer, outcome)| {
                let mut request = request.clone();
                request.offer = offer;
                Step::new(program.clone(), request, outcome)
            };
            answers.into_iter().map(step).collect()
        };
        Ok(batch.iter().zip(self.answers(batch, true)?).map(steps).collect())
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        match self.ask_twice(&Order::Offers(program.clone(), target.clone()))? {
            Ok(Reply::Offers(offers)) => Ok(offers),
            Ok(_) => Err(self.confused()),
            Err(outcome) => Ok(Offers::Failed(outcome)),
        }
    }
}
