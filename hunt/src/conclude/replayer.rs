//! Judges cases once more, on workers that the search has not used.

use astgen_core::Fault;
use itertools::{Itertools, izip};

use crate::{
    Judge, crew::Crew, jobs::meanwhile, judge::by_case, triage::confirm::Replay, worker::Launch,
};

/// When the budget runs out, at most this many cases are lost that were already being judged.
const TOGETHER: usize = 16;

pub(super) struct Replayer<'a> {
    judge: Judge<'a>,
    launch: &'a Launch,
    crew: Crew,
}

impl<'a> Replayer<'a> {
    /// `judge`'s compiler has to remember its builds.
    pub(super) fn new(judge: Judge<'a>, launch: &'a Launch) -> Self {
        Replayer { judge, launch, crew: Crew::default() }
    }

    /// Fills in the judgements, as far as the budget goes. Those marked urgent come first.
    pub(super) fn replay(
        &mut self,
        mut subjects: Vec<(Replay, bool)>,
    ) -> Result<Vec<Replay>, Fault> {
        let turn = |(replay, is_urgent): &(Replay, bool)| (!is_urgent, replay.engines.clone());
        let mut queue = subjects.iter_mut().sorted_by_cached_key(|it| turn(it)).collect_vec();
        let turns = queue.chunk_by_mut(|a, b| turn(a) == turn(b));
        match turns.flat_map(|it| it.chunks_mut(TOGETHER)).try_for_each(|it| self.judge(it)) {
            Ok(()) | Err(Fault::OutOfTime) => Ok(subjects.into_iter().map(|(it, _)| it).collect()),
            Err(fault) => Err(fault),
        }
    }

    /// All of `subjects` have the same engines.
    fn judge(&mut self, subjects: &mut [&mut (Replay, bool)]) -> Result<(), Fault> {
        let Replayer { judge, launch, crew } = self;
        let names = subjects[0].0.engines.clone();
        let engines = names.iter().map(String::as_str).collect_vec();
        let cases = subjects.iter().map(|(it, _)| it.case.clone()).collect_vec();
        meanwhile(|| crew.hire(&engines, launch), || judge.flaws(None, &cases))?;
        let judgements = judge.judge_each(&cases, &mut crew.named(&engines))?;
        for ((replay, _), judgements) in izip!(subjects, by_case(&judgements)) {
            replay.judgements = judgements.into_iter().cloned().collect();
        }
        Ok(())
    }
}
