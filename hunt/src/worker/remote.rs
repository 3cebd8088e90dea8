//! The parent's side: an engine that passes each request on to a worker.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use astgen_core::{Engine, Fault, Offers, Outcome, Program, Request, SourceFiles, Step, Target};
use itertools::{Itertools, izip};

use super::{
    log,
    options::WorkerOptions,
    order::alike_together,
    process::WorkerProcess,
    protocol::{EngineFacts, OfferOutcomes, WorkerReply, WorkerRequest},
    threads::lock,
};

/// A start may take this long, or as long as this many requests.
const START_TIME: (Duration, u32) = (Duration::from_secs(300), 10);

/// An engine in a child process, which is started anew after an abort or a time-out.
pub struct RemoteEngine {
    name: String,
    options: WorkerOptions,
    /// Empty during a request. The engine's companions have the same one.
    worker: Arc<Mutex<Option<WorkerProcess>>>,
    facts: EngineFacts,
}

impl RemoteEngine {
    /// Starts the registry's engine `name`, and waits until it is ready.
    pub fn start(name: &str, options: &WorkerOptions) -> Result<RemoteEngine, Fault> {
        RemoteEngine::start_beside(None, name, options)
    }

    /// In the worker of `companion`, if there is one.
    pub(super) fn start_beside(
        companion: Option<&RemoteEngine>,
        name: &str,
        options: &WorkerOptions,
    ) -> Result<RemoteEngine, Fault> {
        let mut remote = RemoteEngine {
            name: name.to_owned(),
            options: options.clone(),
            worker: companion.map(|it| it.worker.clone()).unwrap_or_default(),
            facts: EngineFacts::default(),
        };
        let process = remote.take_process()?;
        *lock(&remote.worker) = Some(process);
        Ok(remote)
    }

    /// Whether the engine `name` is this one, or belongs in the same worker.
    pub(super) fn shares_worker_with(&self, name: &str) -> bool {
        self.name == name || self.facts.companions.iter().any(|it| it == name)
    }

    /// Ends the worker. The next request starts another.
    pub(crate) fn stop(&mut self) {
        *lock(&self.worker) = None;
    }

    /// Takes the worker, or starts one.
    fn take_process(&mut self) -> Result<WorkerProcess, Fault> {
        let failed =
            |reason: String| Fault::Engine(format!("`{}` did not start: {reason}", self.name));
        let running = lock(&self.worker).take();
        let mut process =
            running.map_or_else(WorkerProcess::spawn, Ok).map_err(|it| failed(it.to_string()))?;
        if process.has_started(&self.name) {
            return Ok(process);
        }
        let message = WorkerRequest::Start {
            engine: self.name.clone(),
            setup: Box::new(self.options.setup.clone()),
        };
        let patience = START_TIME.0.max(self.options.timeout.saturating_mul(START_TIME.1));
        match process.ask(&message, patience, &self.options)? {
            Ok(WorkerReply::Ready(facts)) => {
                self.facts = facts;
                process.note_start(&self.name);
            }
            Err(Outcome::Crashed { message, .. }) => return Err(failed(message)),
            _ => return Err(failed("it did not answer".to_owned())),
        }
        Ok(process)
    }

    /// The reply, or the crash or hang that took its place.
    fn ask(&mut self, message: &WorkerRequest) -> Result<Result<WorkerReply, Outcome>, Fault> {
        let mut process = self.take_process()?;
        let answer = process.ask(message, self.options.timeout, &self.options);
        let may_stay = self.facts.bounds_its_memory || !process.has_grown_too_large();
        if matches!(answer, Ok(Ok(_))) && may_stay {
            *lock(&self.worker) = Some(process);
        }
        answer
    }

    /// If a worker that has served other requests dies, asks a new one: an earlier request may have
    /// caused the death.
    fn ask_twice(
        &mut self,
        message: &WorkerRequest,
    ) -> Result<Result<WorkerReply, Outcome>, Fault> {
        let is_fresh = lock(&self.worker).is_none();
        match self.ask(message)? {
            Err(_) if !is_fresh => self.ask(message),
            answer => Ok(answer),
        }
    }

    fn answers(
        &mut self,
        batch: &[(&Program, &Request)],
        each_offer: bool,
    ) -> Result<Vec<OfferOutcomes>, Fault> {
        // In a log, each answer has to follow its own request.
        let size =
            if tracing::enabled!(tracing::Level::DEBUG) { 1 } else { self.facts.batch_size.max(1) };
        let (files, mut answers) = (self.options.files, Vec::new());
        let order = alike_together(batch.iter().map(|&(program, _)| program));
        for chunk in order.iter().map(|&at| batch[at]).collect_vec().chunks(size) {
            chunk
                .iter()
                .for_each(|(program, request)| log::request(&self.name, program, request, files));
            let answered = self.answer_chunk(chunk, each_offer)?;
            answered.iter().for_each(|outcomes| log::answers(&self.name, outcomes, files));
            answers.extend(answered);
        }
        Ok(izip!(order, answers).sorted_by_key(|(at, _)| *at).map(|(_, it)| it).collect())
    }

    /// If the requests kill the worker, they are sent again one by one.
    fn answer_chunk(
        &mut self,
        chunk: &[(&Program, &Request)],
        each_offer: bool,
    ) -> Result<Vec<OfferOutcomes>, Fault> {
        let batch =
            chunk.iter().map(|&(program, request)| (program.clone(), request.clone())).collect();
        let message = WorkerRequest::Refactor { engine: self.name.clone(), batch, each_offer };
        let answer = if chunk.len() == 1 { self.ask_twice(&message) } else { self.ask(&message) };
        match answer? {
            Ok(WorkerReply::Outcomes(mut answers))
                if answers.len() == chunk.len() && !answers.iter().any(Vec::is_empty) =>
            {
                answers
                    .iter_mut()
                    .flatten()
                    .for_each(|(_, outcome)| keep_within_limits(outcome, self.options.files));
                Ok(answers)
            }
            Ok(_) => Err(self.confused()),
            Err(outcome) if chunk.len() == 1 => Ok(vec![vec![(chunk[0].1.clone(), outcome)]]),
            Err(_) => {
                chunk.chunks(1).map(|it| self.answer_chunk(it, each_offer)).flatten_ok().collect()
            }
        }
    }

    fn confused(&self) -> Fault {
        Fault::Engine(format!("`{}` did not give one answer for each request", self.name))
    }
}

/// Turns a result that would overflow our own parser into a bad edit, so that it cannot end the run.
fn keep_within_limits(outcome: &mut Outcome, files: SourceFiles) {
    let texts = outcome.program().into_iter().flat_map(Program::files);
    let too_deep = { texts }.find_map(|(_, text)| (files.check_nesting)(text).err());
    if let Some(problem) = too_deep {
        *outcome = Outcome::BadEdit(format!("its {problem}"));
    }
}

impl Engine for RemoteEngine {
    fn version(&self) -> String {
        self.facts.version.clone()
    }

    fn program_files(&self) -> Vec<PathBuf> {
        self.facts.program_files.clone()
    }

    fn worker_name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_formatter(&self) -> bool {
        self.facts.is_formatter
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
        let steps = |(&(program, _), answers): (&(&Program, &Request), OfferOutcomes)| {
            let step = |(request, outcome)| Step::new(program.clone(), request, outcome);
            answers.into_iter().map(step).collect()
        };
        Ok(batch.iter().zip(self.answers(batch, true)?).map(steps).collect())
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        let (engine, program, target) = (self.name.clone(), program.clone(), target.clone());
        match self.ask_twice(&WorkerRequest::Offers { engine, program, target })? {
            Ok(WorkerReply::Offers(offers)) => Ok(offers),
            Ok(_) => Err(self.confused()),
            Err(outcome) => Ok(Offers::Failed(outcome)),
        }
    }
}
