//! From cases to verdicts: ask the engines, ask the oracles, and class what they object to.

mod blame;
mod memo;

use astgen_core::{
    Batch, Case, Class, Compiler, Contract, Ending, Engine, Execution, Failure, Fault, Oracle,
    Outcome, Promise, Refactoring, Step, Trial, Verdict,
};
use itertools::{Itertools, izip};

use crate::{Error, Registry};
pub(crate) use memo::Memo;

/// An engine, with the name that reports give it.
pub type NamedEngine<'a> = (&'a str, &'a mut dyn Engine);

/// Judges batches of cases.
#[derive(Clone)]
pub struct Judge<'a> {
    registry: &'a Registry,
    oracles: Vec<&'a dyn Oracle>,
    compiler: &'a dyn Compiler,
    promise: Option<Promise>,
}

/// What became of one case in one engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// What the engine did, or why the input was not given to it.
    pub outcome: Result<Outcome, String>,
    /// Every oracle's objection, the decisive one first: the first defect, else the first failure.
    pub objections: Vec<Objection>,
}

/// A failure, and whose it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Objection {
    /// The oracle that raised it.
    pub oracle: String,
    /// What is wrong.
    pub failure: Failure,
    /// Whether it is the engine's to fix.
    pub class: Class,
    /// Why it is only advisory.
    pub excuse: Option<String>,
    /// The operation that fails by itself, where that is not the case's own.
    pub culprit: Option<Step>,
}

impl Judgement {
    /// The verdict, or `None` if the engine, as it is set up, cannot be judged on the case.
    pub fn verdict(&self) -> Option<Verdict> {
        let Ok(outcome) = &self.outcome else { return Some(Verdict::InvalidInput) };
        match (self.objections.first(), outcome.result()) {
            (Some(objection), _) => Some(objection.failure.verdict),
            (_, Outcome::Applied { .. }) => Some(Verdict::Ok),
            (_, Outcome::NotOffered) => Some(Verdict::NotOffered),
            (_, Outcome::Refused(_)) => Some(Verdict::Refused),
            // Even with its oracle turned off, a crash is no success.
            (_, Outcome::Crashed { .. }) => Some(Verdict::Crash),
            (_, Outcome::Hung) => Some(Verdict::Hang),
            (_, Outcome::BadEdit(_)) => Some(Verdict::BadEdit),
            _ => None,
        }
    }

    /// Whether an objection is the engine's to fix.
    pub fn has_defect(&self) -> bool {
        self.objections.iter().any(|it| it.class == Class::Defect)
    }

    /// One line on the verdict, or on why there is none. Empty if there is nothing to say.
    pub fn detail(&self) -> &str {
        match (self.objections.first(), self.outcome.as_ref().map(Outcome::result)) {
            (Some(objection), _) => &objection.failure.detail,
            (_, Err(reason) | Ok(Outcome::Refused(reason) | Outcome::Unsupported(reason))) => {
                reason
            }
            _ => "",
        }
    }
}

impl<'a> Judge<'a> {
    /// A judge with all of the registry's oracles and contracts.
    pub fn new(registry: &'a Registry, compiler: &'a dyn Compiler) -> Self {
        Judge { registry, oracles: registry.oracles().collect(), compiler, promise: None }
    }

    /// Uses only the oracles called `names`, unless there are none.
    pub fn with_oracles<S: AsRef<str>>(mut self, names: &[S]) -> Result<Self, Error> {
        let named = names.iter().map(|name| self.registry.oracle(name.as_ref()).map(Oracle::name));
        let named: Vec<_> = named.try_collect()?;
        self.oracles.retain(|oracle| named.is_empty() || named.contains(&oracle.name()));
        Ok(self)
    }

    /// Holds the refactorings that it is asked about to `promise`, and not to their own.
    pub fn with_promise(self, promise: Option<Promise>) -> Self {
        Judge { promise, ..self }
    }

    /// For each engine, a judgement of each case. The first engine is the others' peer.
    pub fn judge(
        &self,
        refactoring: &dyn Refactoring,
        cases: &[Case],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<Vec<Judgement>>, Fault> {
        self.judge_as(Some(refactoring).filter(|it| it.sweep().is_none()), cases, engines)
    }

    /// One case in one engine, in this process: the body of a plain loop. A panic of the engine is
    /// caught. [`judge`](Judge::judge) is many times faster, since a batch shares its builds.
    pub fn judge_one(&self, case: &Case, engine: &mut dyn Engine) -> Result<Judgement, Fault> {
        let judged = self.judge_each(std::slice::from_ref(case), &mut [("the engine", engine)])?;
        Ok(judged.concat().remove(0))
    }

    /// Like [`judge`](Judge::judge), with each case under the refactoring that its request names.
    pub fn judge_each(
        &self,
        cases: &[Case],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<Vec<Judgement>>, Fault> {
        self.judge_as(None, cases, engines)
    }

    fn judge_as(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[Case],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<Vec<Judgement>>, Fault> {
        let memo = Memo::new(self.compiler);
        Judge { compiler: &memo, ..self.clone() }.judge_remembering(refactoring, cases, engines)
    }

    fn judge_remembering(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[Case],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<Vec<Judgement>>, Fault> {
        let flaws = self.flaws(refactoring, cases)?;
        let valid = izip!(cases, &flaws)
            .filter_map(|(case, flaw)| flaw.is_none().then_some(case))
            .collect_vec();
        let requests = valid.iter().map(|case| (&case.program, &case.request)).collect_vec();
        let outcomes: Vec<_> =
            engines.iter_mut().map(|(_, engine)| engine.refactor_batch(&requests)).try_collect()?;

        let first = engines.first().map(|(name, _)| *name);
        let mut judgements = Vec::new();
        for (position, (_, engine)) in engines.iter_mut().enumerate() {
            let peer = |at: usize| first.filter(|_| position > 0).zip(outcomes[0].get(at));
            let trials = izip!(0.., &valid, &outcomes[position])
                .map(|(at, case, outcome)| Trial::new(case, outcome, peer(at)));
            let trials = trials.collect_vec();
            let mut objections = match refactoring {
                None => self.object_each(&trials, &mut **engine)?,
                Some(refactoring) => self.object(refactoring, &trials, &mut **engine)?,
            };
            blame::reassign(self, &trials, &mut objections, &mut **engine)?;

            let mut judged =
                izip!(&outcomes[position], objections).map(|(outcome, mut objections)| {
                    objections.sort_by_key(|it| (it.class != Class::Defect, it.failure.verdict));
                    Judgement { outcome: Ok(outcome.clone()), objections }
                });
            let all = flaws.iter().filter_map(|flaw| match flaw {
                Some(flaw) => {
                    Some(Judgement { outcome: Err(flaw.clone()), objections: Vec::new() })
                }
                None => judged.next(),
            });
            judgements.push(all.collect_vec());
        }
        if judgements.iter().any(|judged| judged.len() != cases.len()) {
            return Err(Fault::Engine("it did not give one answer for each request".to_owned()));
        }
        Ok(judgements)
    }

    /// Builds and runs the inputs, and says of each why it is unfit.
    pub(crate) fn flaws(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[Case],
    ) -> Result<Vec<Option<String>>, Fault> {
        let is_program = |case: &&Case| {
            refactoring
                .or(self.registry.refactoring(&case.request.refactoring).ok())
                .is_none_or(|it| it.takes_programs())
        };
        let programs = cases.iter().filter(is_program).map(|case| &case.program).collect_vec();
        let mut inputs = self.compiler.execute(&programs)?.into_iter();
        Ok(cases
            .iter()
            .map(|case| is_program(&case).then(|| flaw(&inputs.next()?)).flatten())
            .collect())
    }

    /// The objections to each trial, under the refactoring that its own request names.
    fn object_each(
        &self,
        trials: &[Trial<'_>],
        engine: &mut dyn Engine,
    ) -> Result<Vec<Vec<Objection>>, Fault> {
        // One build for all, where each refactoring's oracles would start their own.
        self.compiler.execute(&trials.iter().filter_map(Trial::after).collect_vec())?;
        let mut objections = vec![Vec::new(); trials.len()];
        for (name, positions) in
            (0..trials.len()).into_group_map_by(|&at| &trials[at].case.request.refactoring)
        {
            let refactoring = self.registry.refactoring(name).unwrap_or(&Unknown);
            let group = positions.iter().map(|&at| trials[at]).collect_vec();
            izip!(positions, self.object(refactoring, &group, engine)?)
                .for_each(|(at, found)| objections[at] = found);
        }
        Ok(objections)
    }

    /// The objections to each trial.
    fn object(
        &self,
        refactoring: &dyn Refactoring,
        trials: &[Trial<'_>],
        engine: &mut dyn Engine,
    ) -> Result<Vec<Vec<Objection>>, Fault> {
        let contract = match self.promise {
            Some(promise) => refactoring.contract().promising(promise, "the user set it"),
            None => refactoring.contract(),
        };
        let is_supported =
            |trial: &Trial<'_>| !matches!(trial.outcome.result(), Outcome::Unsupported(_));
        let (positions, supported): (Vec<_>, Vec<_>) =
            trials.iter().copied().enumerate().filter(|(_, it)| is_supported(it)).unzip();
        let batch = Batch::new(refactoring, &supported, self.registry.language(), self.compiler);
        let mut objections = vec![Vec::new(); trials.len()];
        for oracle in &self.oracles {
            let failures = oracle.judge(&batch, engine)?;
            if failures.len() != supported.len() {
                return Err(Fault::Oracle(format!(
                    "`{}` did not give one answer for each trial",
                    oracle.name()
                )));
            }
            for (&at, trial, failure) in izip!(&positions, &supported, failures) {
                objections[at].extend(failure.map(|failure| {
                    let excuse = contract.excuse(trial, &failure);
                    let class = match trial.outcome {
                        _ if excuse.is_some() => Class::Advisory,
                        Outcome::Composed(_) => Class::Recipe,
                        _ => Class::Defect,
                    };
                    Objection {
                        oracle: oracle.name().to_owned(),
                        failure,
                        class,
                        excuse,
                        culprit: None,
                    }
                }));
            }
        }
        Ok(objections)
    }
}

/// For each case, each engine's judgement.
pub(crate) fn by_case(by_engine: &[Vec<Judgement>]) -> impl Iterator<Item = Vec<&Judgement>> {
    let cases = by_engine.first().map_or(0, Vec::len);
    (0..cases).map(|at| by_engine.iter().map(|judgements| &judgements[at]).collect())
}

/// Stands for a refactoring that an engine offers and the registry does not have.
struct Unknown;

impl Refactoring for Unknown {
    fn name(&self) -> &str {
        "unknown"
    }

    fn contract(&self) -> Contract {
        Contract::same_behaviour()
            .promising(Promise::NeverCrashes, "astgen does not know this refactoring")
    }
}

/// Why a program is no fit input.
fn flaw(execution: &Execution) -> Option<String> {
    match execution {
        Err(error) => Some(error.to_string()),
        Ok(run) => (run.ending == Ending::Varies).then(|| format!("the input {}", run.ending)),
    }
}
