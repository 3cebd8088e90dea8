//! Judges cases once more, on workers that the search has not used.

use std::sync::Mutex;

use astgen_core::Fault;
use itertools::{Itertools, izip};

use super::replay::Replay;
use crate::{
    error::Error,
    fixture::is_of_project,
    judge::{Judge, by_case},
    worker::{WorkerOptions, WorkerSet, in_parallel, lock, meanwhile},
};

/// When the budget runs out, each job loses at most this many cases that it was already judging.
pub(super) const TOGETHER: usize = 16;

/// Carries out [`Replay`]s.
pub(super) struct Replayer<'a> {
    own: Setting<'a>,
    /// In a project, for the cases that are no part of it.
    standalone: Option<Setting<'a>>,
    /// Each job's workers for those two. A worker starts when it is first needed.
    workers: Vec<[WorkerSet; 2]>,
}

struct Setting<'a> {
    judge: Judge<'a>,
    worker_options: &'a WorkerOptions,
}

impl<'a> Replayer<'a> {
    /// `judge`'s compiler has to remember its builds.
    pub(super) fn new(judge: Judge<'a>, worker_options: &'a WorkerOptions, jobs: usize) -> Self {
        let workers = (0..jobs).map(|_| Default::default()).collect();
        Replayer { own: Setting { judge, worker_options }, standalone: None, workers }
    }

    /// Gives the first job `workers`, which must not have judged anything.
    pub(super) fn adopt(&mut self, workers: WorkerSet) {
        self.workers[0][0] = workers;
    }

    pub(super) fn add_standalone(&mut self, judge: Judge<'a>, worker_options: &'a WorkerOptions) {
        self.standalone = Some(Setting { judge, worker_options });
    }

    /// Fills in the judgements, as far as the budget goes. Those marked urgent come first.
    pub(super) fn replay(&mut self, mut replays: Vec<Replay>) -> Result<Vec<Replay>, Error> {
        let Replayer { own, standalone, workers } = self;
        let files = own.judge.registry().source_files();
        let is_alone = |it: &Replay| !is_of_project(&it.case.program, files);
        let priority = |it: &Replay| (!it.is_urgent, it.engines.clone(), !is_alone(it));
        let mut queue = replays.iter_mut().sorted_by_cached_key(|it| priority(it)).collect_vec();
        let alike = queue.chunk_by_mut(|a, b| priority(a) == priority(b));
        let batches = alike.flat_map(|it| it.chunks_mut(TOGETHER)).collect_vec();
        // Starting an engine costs more than a small batch does.
        let jobs = batches.iter().map(|it| it.len()).sum::<usize>().div_ceil(TOGETHER);
        let batches = Mutex::new(batches.into_iter());
        in_parallel(workers.iter_mut().take(jobs), |[of_own, of_standalone]| {
            let judged =
                std::iter::from_fn(|| lock(&batches).next()).try_for_each(|batch| match standalone
                    .as_ref()
                    .filter(|_| is_alone(batch[0]))
                {
                    Some(standalone) => standalone.judge(batch, of_standalone),
                    None => own.judge(batch, of_own),
                });
            match judged {
                Ok(()) | Err(Fault::OutOfTime) => Ok(()),
                Err(fault) => Err(fault.into()),
            }
        })?;
        Ok(replays)
    }
}

impl Setting<'_> {
    /// All of `replays` have the same engines.
    fn judge(&self, replays: &mut [&mut Replay], workers: &mut WorkerSet) -> Result<(), Fault> {
        let names = replays[0].engines.clone();
        let engines = names.iter().map(String::as_str).collect_vec();
        let cases = replays.iter().map(|it| it.case.clone()).collect_vec();
        // The inputs are built while the workers start. The compiler remembers them.
        meanwhile(
            || workers.start_missing(&engines, self.worker_options),
            || self.judge.input_problems(None, &cases),
        )?;
        let judgements = self.judge.judge_each(&cases, &mut workers.named(&engines))?;
        for (replay, judgements) in izip!(replays, by_case(&judgements)) {
            replay.judgements = judgements.into_iter().cloned().collect();
        }
        Ok(())
    }
}
