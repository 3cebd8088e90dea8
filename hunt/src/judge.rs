//! Gives cases their verdicts. Both the search and triage use it.
//!
//! In: cases, and the engines to try them on. Out: a [`Judgement`] for each case and engine.
//!
//! [`Judge`] checks that the inputs build, asks the engines, and asks the oracles. `excuses` then
//! decides which failures are defects, and `blame` which operation is at fault. The most decisive
//! failure gives the verdict: see [`Judgement::verdict`].

mod blame;
mod breaking;
mod excuses;
mod inputs;
mod judgement;
mod memo;
mod peer;
mod signature;
mod version_diff;

use std::mem;

use astgen_core::{
    Batch, Case, Class, Compiler, Contract, Engine, Failure, Fault, Oracle, Outcome, Promise,
    Refactoring, Step, Trial, Verdict,
};
use itertools::{Itertools, izip};

use crate::{
    error::Error,
    plan::Plan,
    registry::{NamedEngine, Registry},
};
pub(crate) use breaking::broken;
use excuses::FailureClassifier;
pub use judgement::{Judgement, Objection};
pub(crate) use memo::MemoisedCompiler;
use peer::WithPeer;
pub(crate) use signature::{FLAKY, FailureSignature};
pub use version_diff::VersionDiff;

/// The oracles that need nothing but an operation's input and outcome.
const SELF_CONTAINED: [&str; 5] = ["crash", "compile", "behaviour", "comments", "cfg"];

/// Judges batches of cases.
#[derive(Clone)]
pub struct Judge<'a> {
    registry: &'a Registry,
    oracles: Vec<&'a dyn Oracle>,
    compiler: &'a dyn Compiler,
    promise: Option<Promise>,
    /// The most offers of one case that are judged.
    most_offers: usize,
}

impl<'a> Judge<'a> {
    /// A judge with all of the registry's oracles and contracts.
    pub fn new(registry: &'a Registry, compiler: &'a dyn Compiler) -> Self {
        Judge {
            registry,
            oracles: registry.oracles().collect(),
            compiler,
            promise: None,
            most_offers: usize::MAX,
        }
    }

    /// A judge with the oracles and the promise that `plan` asks for.
    pub(crate) fn for_plan(
        plan: &Plan,
        registry: &'a Registry,
        compiler: &'a dyn Compiler,
    ) -> Result<Self, Error> {
        Ok(Judge::new(registry, compiler).with_oracles(&plan.oracles)?.with_promise(plan.promise))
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

    /// Where a refactoring is offered more than `most_offers` times at a target, judges only that
    /// many, spread evenly over the list.
    pub(crate) fn with_most_offers(self, most_offers: usize) -> Self {
        Judge { most_offers, ..self }
    }

    /// For each engine, a judgement of each case. The first engine is the others' peer.
    pub fn judge(
        &self,
        refactoring: &dyn Refactoring,
        cases: &[Case],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<Vec<Judgement>>, Fault> {
        let stands_for_others = refactoring.sweep().is_some() || !refactoring.members().is_empty();
        self.judge_with_memo((!stands_for_others).then_some(refactoring), cases, engines)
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
        self.judge_with_memo(None, cases, engines)
    }

    /// Lets all oracles share their builds. Without a `refactoring`, each request names its own.
    fn judge_with_memo(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[Case],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<Vec<Judgement>>, Fault> {
        let memo = MemoisedCompiler::new(self.compiler);
        Judge { compiler: &memo, ..self.clone() }.ask_engines(refactoring, cases, engines)
    }

    /// Gives the valid cases to each engine, and judges its answers.
    fn ask_engines(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[Case],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<Vec<Judgement>>, Fault> {
        let inputs = self.inputs(refactoring, cases)?;
        let valid = inputs.iter().flatten().collect_vec();
        let requests = valid.iter().map(|case| (&case.program, &case.request)).collect_vec();
        let mut answers: Vec<Vec<Vec<Step>>> = engines
            .iter_mut()
            .map(|(_, engine)| engine.refactor_each_offer(&requests))
            .try_collect()?;
        if answers.iter().any(|it| it.len() != valid.len() || it.iter().any(Vec::is_empty)) {
            return Err(Fault::Engine("it did not give one answer for each request".to_owned()));
        }

        for steps in answers.iter_mut().flatten() {
            let stride = steps.len().div_ceil(self.most_offers);
            *steps = mem::take(steps).into_iter().step_by(stride).collect();
        }

        let first = engines.first().map(|(name, _)| *name);
        let mut judgements = Vec::new();
        for (position, own_answers) in answers.iter().enumerate() {
            let peer = first.filter(|_| position > 0).map(|name| (name, &answers[0][..]));
            let engine: &mut dyn Engine = match engines
                .get_disjoint_mut([position, usize::from(position == 0)])
            {
                Ok([(_, own), (_, peer)]) => &mut WithPeer { own: &mut **own, peer: &mut **peer },
                Err(_) => &mut *engines[position].1,
            };
            let mut judged =
                self.judge_engine(refactoring, &valid, own_answers, peer, engine)?.into_iter();
            let all = inputs.iter().filter_map(|it| {
                it.as_ref().err().map(|it| (**it).clone()).or_else(|| judged.next())
            });
            judgements.push(all.collect_vec());
        }
        Ok(judgements)
    }

    /// A judgement of each of `cases`, given one engine's answers: a step for each offer.
    fn judge_engine(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[&Case],
        answers: &[Vec<Step>],
        peer: Option<(&str, &[Vec<Step>])>,
        engine: &mut dyn Engine,
    ) -> Result<Vec<Judgement>, Fault> {
        let offers = izip!(0.., cases, answers).flat_map(|(at, &case, steps)| {
            steps.iter().enumerate().map(move |(number, step)| {
                let mut case = case.clone();
                case.request.clone_from(&step.request);
                let theirs = peer.and_then(|(name, answers)| {
                    let steps: &[Step] = &answers[at];
                    let alike = steps.iter().find(|it| it.request.offer == step.request.offer);
                    Some((name, &alike.or(steps.first().filter(|_| number == 0))?.outcome))
                });
                (case, &step.outcome, theirs)
            })
        });
        let offers = offers.collect_vec();
        let trials = offers
            .iter()
            .map(|(case, outcome, peer)| Trial::new(case, outcome, *peer))
            .collect_vec();
        let mut objections = match refactoring {
            None => self.objections_by_refactoring(&trials, engine)?,
            Some(refactoring) => self.objections(refactoring, &trials, engine)?,
        };
        blame::reassign(self, &trials, &mut objections, engine)?;

        let mut judged = izip!(&trials, objections).map(|(trial, objections)| {
            Judgement::new(Ok(trial.outcome.clone()), objections, trial.case.request.offer.clone())
        });
        let of_case =
            |steps: &Vec<_>| Judgement::of_offers(judged.by_ref().take(steps.len()).collect());
        Ok(answers.iter().filter_map(of_case).collect())
    }

    pub(crate) fn registry(&self) -> &'a Registry {
        self.registry
    }

    pub(crate) fn compiler(&self) -> &'a dyn Compiler {
        self.compiler
    }

    /// Whether the engine at position `at` passed only because no oracle had anything to check.
    /// `judgements` has one of `case` for each engine.
    pub(crate) fn is_unchecked(&self, case: &Case, judgements: &[&Judgement], at: usize) -> bool {
        let refactoring =
            self.registry.refactoring(&case.request.refactoring).unwrap_or(&UnknownRefactoring);
        let outcome = |at: usize| judgements.get(at)?.outcome.as_ref().ok();
        let peer = outcome(usize::from(at == 0)).map(|it| ("another engine", it));
        let is_checked = |outcome| {
            let trial = Trial::new(case, outcome, peer);
            self.oracles.iter().any(|it| it.can_judge(refactoring, &trial))
        };
        judgements[at].verdict() == Some(Verdict::Ok) && !outcome(at).is_none_or(is_checked)
    }

    /// Makes inconclusive each of the `judgements` of `case`, one for each engine, that passed only
    /// because no oracle had anything to check.
    #[doc(hidden)]
    pub fn mark_unchecked_inconclusive(&self, case: &Case, judgements: &mut [Judgement]) {
        let all = judgements.iter().collect_vec();
        let unchecked = (0..all.len()).filter(|&at| self.is_unchecked(case, &all, at));
        for at in unchecked.collect_vec() {
            judgements[at].objections.extend(self.oracles.iter().map(|oracle| {
                let reason = format!("`{}` has nothing to check in this case", oracle.name());
                inconclusive(oracle.name(), Failure::new(Verdict::Inconclusive, reason))
            }));
        }
    }

    /// The objections to each trial, under the refactoring that its own request names.
    fn objections_by_refactoring(
        &self,
        trials: &[Trial<'_>],
        engine: &mut dyn Engine,
    ) -> Result<Vec<Vec<Objection>>, Fault> {
        // Build all results together, or each refactoring's oracles would start a build of their own.
        self.compiler.execute(&trials.iter().filter_map(Trial::after).collect_vec())?;
        let mut objections = vec![Vec::new(); trials.len()];
        for (name, positions) in
            (0..trials.len()).into_group_map_by(|&at| &trials[at].case.request.refactoring)
        {
            let refactoring = self.registry.refactoring(name).unwrap_or(&UnknownRefactoring);
            let group = positions.iter().map(|&at| trials[at]).collect_vec();
            izip!(positions, self.objections(refactoring, &group, engine)?)
                .for_each(|(at, found)| objections[at] = found);
        }
        Ok(objections)
    }

    /// The objections to each trial.
    fn objections(
        &self,
        refactoring: &dyn Refactoring,
        trials: &[Trial<'_>],
        engine: &mut dyn Engine,
    ) -> Result<Vec<Vec<Objection>>, Fault> {
        let contract = match self.promise {
            Some(promise) => refactoring.contract().promising(promise, "the user set it"),
            None => refactoring.contract(),
        };
        if !refactoring.mends() || !refactoring.mended_errors().is_empty() {
            return self.objections_under(refactoring, &contract, trials, engine);
        }
        let inputs =
            self.compiler.execute(&trials.iter().map(|it| &it.case.program).collect_vec())?;
        let weakest =
            contract.clone().promising(Promise::NeverCrashes, "the input does not build either");
        let mut objections = vec![Vec::new(); trials.len()];
        for (builds, contract) in [(true, contract), (false, weakest)] {
            let positions = inputs.iter().positions(|it| it.is_ok() == builds).collect_vec();
            let group = positions.iter().map(|&at| trials[at]).collect_vec();
            izip!(positions, self.objections_under(refactoring, &contract, &group, engine)?)
                .for_each(|(at, found)| objections[at] = found);
        }
        Ok(objections)
    }

    fn objections_under(
        &self,
        refactoring: &dyn Refactoring,
        contract: &Contract,
        trials: &[Trial<'_>],
        engine: &mut dyn Engine,
    ) -> Result<Vec<Vec<Objection>>, Fault> {
        let mut failures = self.ask_oracles(refactoring, trials, engine)?;
        failures.iter_mut().for_each(|it| drop_needless_inconclusives(it, contract.promise()));
        FailureClassifier::new(self, refactoring, contract).classify(trials, failures, engine)
    }

    /// What each oracle has against each trial.
    fn ask_oracles(
        &self,
        refactoring: &dyn Refactoring,
        trials: &[Trial<'_>],
        engine: &mut dyn Engine,
    ) -> Result<Vec<Vec<OracleFailure<'a>>>, Fault> {
        let is_supported =
            |trial: &Trial<'_>| !matches!(trial.outcome.result(), Outcome::Unsupported(_));
        let (positions, supported): (Vec<_>, Vec<_>) =
            trials.iter().copied().enumerate().filter(|(_, it)| is_supported(it)).unzip();
        let batch = Batch::new(refactoring, &supported, self.registry.language(), self.compiler);
        let mut raised = vec![Vec::new(); trials.len()];
        for &oracle in &self.oracles {
            let failures = oracle.judge(&batch, engine)?;
            if failures.len() != supported.len() {
                return Err(Fault::Oracle(format!(
                    "`{}` did not give one answer for each trial",
                    oracle.name()
                )));
            }
            for (&at, failure) in izip!(&positions, failures) {
                raised[at].extend(failure.map(|failure| (oracle.name(), failure)));
            }
        }
        Ok(raised)
    }
}

/// A failure, with the name of the oracle that raised it.
type OracleFailure<'a> = (&'a str, Failure);

/// Keeps at most one `inconclusive` among `failures`. None is kept if the result is known to be
/// broken anyway, or if the oracle was to check something that is not promised.
fn drop_needless_inconclusives(failures: &mut Vec<OracleFailure<'_>>, promise: Promise) {
    let is_broken = failures.iter().any(|(_, it)| it.verdict <= Verdict::BehaviourChanged);
    let mut may_keep_one = !is_broken;
    failures.retain(|(_, failure)| {
        failure.verdict != Verdict::Inconclusive
            || failure.breaks <= promise.max(Promise::Compiles) && mem::take(&mut may_keep_one)
    });
}

/// For each case, each engine's judgement.
pub(crate) fn by_case(by_engine: &[Vec<Judgement>]) -> impl Iterator<Item = Vec<&Judgement>> {
    let cases = by_engine.first().map_or(0, Vec::len);
    (0..cases).map(|at| by_engine.iter().map(|judgements| &judgements[at]).collect())
}

/// Stands for a refactoring that an engine offers and the registry does not have.
struct UnknownRefactoring;

impl Refactoring for UnknownRefactoring {
    fn name(&self) -> &str {
        "unknown"
    }

    fn contract(&self) -> Contract {
        Contract::same_behaviour()
            .promising(Promise::NeverCrashes, "astgen does not know this refactoring")
    }
}

/// The objection of an `oracle` that could not judge.
fn inconclusive(oracle: &str, failure: Failure) -> Objection {
    let oracle = oracle.to_owned();
    Objection { oracle, failure, class: Class::Advisory, excuse: None, culprit: None }
}
