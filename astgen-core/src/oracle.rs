use std::fmt;

use crate::{Compiler, Engine, Execution, Failure, Fault, Language, Program, Refactoring, Trial};

/// Judges results without knowing the expected output.
pub trait Oracle: Send + Sync {
    /// The name on the command line.
    fn name(&self) -> &str;

    /// An objection or none for each trial, in order. `engine` is the one that the trials came
    /// from, for an oracle that has more to ask of it.
    fn judge(
        &self,
        batch: &Batch<'_>,
        engine: &mut dyn Engine,
    ) -> Result<Vec<Option<Failure>>, Fault>;

    /// Whether it has anything to check in `trial`. A run in which no oracle has is not green.
    fn can_judge(&self, _refactoring: &dyn Refactoring, _trial: &Trial<'_>) -> bool {
        true
    }
}

/// What one engine did with some valid cases of one refactoring.
#[non_exhaustive]
pub struct Batch<'a> {
    /// The refactoring.
    pub refactoring: &'a dyn Refactoring,
    /// The cases and their outcomes.
    pub trials: &'a [Trial<'a>],
    /// The language of the programs.
    pub language: &'a dyn Language,
    /// Remembers the programs of this batch, so oracles share their builds. Give it many at once.
    pub compiler: &'a dyn Compiler,
}

impl<'a> Batch<'a> {
    /// Gathers what an oracle needs.
    pub fn new(
        refactoring: &'a dyn Refactoring,
        trials: &'a [Trial<'a>],
        language: &'a dyn Language,
        compiler: &'a dyn Compiler,
    ) -> Self {
        Batch { refactoring, trials, language, compiler }
    }

    /// Builds and runs, all at once, the program that `pick` gives for each trial, if any.
    pub fn execute(
        &self,
        pick: impl Fn(&Trial<'a>) -> Option<&'a Program>,
    ) -> Result<Vec<Option<Execution>>, Fault> {
        let picked: Vec<_> = self.trials.iter().map(pick).collect();
        let programs: Vec<_> = picked.iter().flatten().copied().collect();
        let mut executions = self.compiler.execute(&programs)?.into_iter();
        Ok(picked.iter().map(|program| program.and_then(|_| executions.next())).collect())
    }

    /// For each trial, the refactored program if there is one and it builds.
    pub fn built(&self) -> Result<Vec<Option<&'a Program>>, Fault> {
        let executions = self.execute(Trial::after)?.into_iter().zip(self.trials);
        Ok(executions.map(|(execution, trial)| execution?.ok().and(trial.after())).collect())
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("refactoring", &self.refactoring.name())
            .field("trials", &self.trials)
            .finish_non_exhaustive()
    }
}
