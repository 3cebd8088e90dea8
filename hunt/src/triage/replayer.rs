//! Judges cases once more, on workers that the search has not used.

use astgen_core::Fault;
use itertools::{Itertools, izip};

use super::replay::Replay;
use crate::{
    fixture::is_of_project,
    judge::{Judge, by_case},
    worker::{WorkerOptions, WorkerSet, meanwhile},
};

/// When the budget runs out, at most this many cases are lost that were already being judged.
const TOGETHER: usize = 16;

/// Carries out [`Replay`]s.
pub(super) struct Replayer<'a> {
    judge: Judge<'a>,
    worker_options: &'a WorkerOptions,
    workers: WorkerSet,
    /// In a project, for the cases that are no part of it.
    standalone: Option<Box<Replayer<'a>>>,
}

impl<'a> Replayer<'a> {
    /// `judge`'s compiler has to remember its builds.
    pub(super) fn new(judge: Judge<'a>, worker_options: &'a WorkerOptions) -> Self {
        Replayer { judge, worker_options, workers: WorkerSet::default(), standalone: None }
    }

    pub(super) fn add_standalone(&mut self, judge: Judge<'a>, worker_options: &'a WorkerOptions) {
        self.standalone = Some(Box::new(Replayer::new(judge, worker_options)));
    }

    /// Fills in the judgements, as far as the budget goes. Those marked urgent come first.
    pub(super) fn replay(&mut self, mut replays: Vec<Replay>) -> Result<Vec<Replay>, Fault> {
        let files = self.judge.registry().source_files();
        let priority = |it: &Replay| {
            (!it.is_urgent, it.engines.clone(), is_of_project(&it.case.program, files))
        };
        let mut queue = replays.iter_mut().sorted_by_cached_key(|it| priority(it)).collect_vec();
        let alike = queue.chunk_by_mut(|a, b| priority(a) == priority(b));
        match alike.flat_map(|it| it.chunks_mut(TOGETHER)).try_for_each(|it| self.judge(it)) {
            Ok(()) | Err(Fault::OutOfTime) => Ok(replays),
            Err(fault) => Err(fault),
        }
    }

    /// All of `replays` have the same engines, and all or none are of a project.
    fn judge(&mut self, replays: &mut [&mut Replay]) -> Result<(), Fault> {
        let Replayer { judge, worker_options, workers, standalone } = self;
        let is_alone = !is_of_project(&replays[0].case.program, judge.registry().source_files());
        if let Some(standalone) = standalone.as_mut().filter(|_| is_alone) {
            return standalone.judge(replays);
        }
        let names = replays[0].engines.clone();
        let engines = names.iter().map(String::as_str).collect_vec();
        let cases = replays.iter().map(|it| it.case.clone()).collect_vec();
        // The inputs are built while the workers start. The compiler remembers them.
        meanwhile(
            || workers.start_missing(&engines, worker_options),
            || judge.input_problems(None, &cases),
        )?;
        let judgements = judge.judge_each(&cases, &mut workers.named(&engines))?;
        for (replay, judgements) in izip!(replays, by_case(&judgements)) {
            replay.judgements = judgements.into_iter().cloned().collect();
        }
        Ok(())
    }
}
