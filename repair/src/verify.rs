//! Tries repairs together on plain source. Each must make its test pass, and break no other.

use itertools::Itertools;

use crate::{
    Error, Failing,
    edit::Edit,
    source::Sources,
    suite::{Outcome, Outcomes, Suite},
};

/// A failing test, and the edits that are meant to mend it.
pub(crate) type Candidate<'a> = (&'a Failing, &'a [Edit]);

pub(crate) struct Verifier<'a> {
    pub(crate) suite: &'a mut Suite,
    pub(crate) sources: &'a Sources,
    pub(crate) before: &'a Outcomes,
}

impl Verifier<'_> {
    /// For each of `candidates`, why it is no good. Those without a reason work together.
    pub(crate) fn sift(
        &mut self,
        candidates: &[Candidate<'_>],
    ) -> Result<Vec<Option<String>>, Error> {
        let (mut flaws, mut accepted) = (vec![None; candidates.len()], Vec::new());
        let mut batches = vec![(0..candidates.len()).collect_vec()];
        while let Some(batch) = batches.pop() {
            if batch.is_empty() {
                continue;
            }
            let together =
                accepted.iter().chain(&batch).map(|&it: &usize| candidates[it]).collect_vec();
            match self.attempt(&together, accepted.len())? {
                Ok(failures) if failures.iter().all(Option::is_none) => accepted.extend(batch),
                Ok(failures) => {
                    batch.iter().zip(failures).for_each(|(&at, failure)| flaws[at] = failure);
                    batches.push(batch.into_iter().filter(|&at| flaws[at].is_none()).collect());
                }
                Err(flaw) if batch.len() == 1 => flaws[batch[0]] = Some(flaw),
                Err(_) => batches
                    .extend(batch.chunks(batch.len().div_ceil(2)).rev().map(<[usize]>::to_vec)),
            }
        }
        Ok(flaws)
    }

    /// How each candidate after the first `settled` still fails, or else what they break together.
    fn attempt(
        &mut self,
        candidates: &[Candidate<'_>],
        settled: usize,
    ) -> Result<Result<Vec<Option<String>>, String>, Error> {
        self.suite
            .lay_out(self.sources, candidates.iter().flat_map(|(_, edits)| *edits).unique())?;
        let programs = match self.suite.build()? {
            Ok(programs) => programs,
            Err(build) => {
                return Ok(Err(format!(
                    "its repair does not compile: {}",
                    build.complaint().lines().next().unwrap_or_default()
                )));
            }
        };
        let mut after = self.suite.run_all(&programs)?;
        let keys = candidates
            .iter()
            .map(|(test, _)| (test.target.clone(), test.name.clone()))
            .collect_vec();
        let passed = self
            .before
            .iter()
            .filter(|(_, it)| **it == Outcome::Passed)
            .map(|(key, _)| key)
            .chain(&keys[..settled])
            .collect_vec();
        let broken = |after: &Outcomes| {
            passed.iter().find(|&&key| after.get(key) != Some(&Outcome::Passed)).copied()
        };
        // A test that fails now and then gets a second chance.
        if broken(&after).is_some() {
            after.extend(
                self.suite.run_all(&programs)?.into_iter().filter(|(_, it)| *it == Outcome::Passed),
            );
        }
        if let Some((_, name)) = broken(&after) {
            return Ok(Err(format!("its repair breaks `{name}`")));
        }
        let failure = |key| match after.get(key) {
            Some(Outcome::Passed) => None,
            Some(Outcome::Failed(said)) => Some(format!(
                "with its assertions mended, it still fails: {}",
                said.split_once("panicked at ")
                    .map_or(said.as_str(), |(_, it)| it)
                    .lines()
                    .take(2)
                    .join(" ")
            )),
            _ => Some("with its assertions mended, it hangs".to_owned()),
        };
        Ok(Ok(keys[settled..].iter().map(failure).collect()))
    }
}
