use crate::{Case, Failure, Program, Promise, Trial, Verdict};

/// What counts as a defect of one refactoring.
#[derive(Clone, Debug)]
pub struct Contract {
    promise: Promise,
    reason: Option<&'static str>,
    /// Which of the failures beyond the promise `reason` accounts for. `None` for all.
    explanation: Option<Explanation>,
    exemptions: Vec<Exemption>,
    requires_agreement: bool,
}

/// Says whether a reason may account for a failure: `None` if it cannot, and otherwise the
/// experiments that would show that it does not.
pub type Explanation = fn(&Trial<'_>, &Failure) -> Option<Vec<Control>>;

/// An experiment that puts an excuse to the test. One that cannot be judged, for instance because
/// its input does not build, leaves the excuse standing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// The case with the excuse taken away. The failure must go with it.
    WithoutExcuse(Case),
    /// The case with a change that has nothing to do with the excuse. Its result must do exactly
    /// what the failing result does.
    Unrelated(Case),
    /// The result, completed as the engine expects its user to. It must build.
    Completed(Program),
}

/// A reason why a failure may be only advisory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excuse {
    /// The reason, as reports give it.
    pub reason: String,
    /// What has to hold for the reason to count.
    pub controls: Vec<Control>,
}

#[derive(Clone, Debug)]
struct Exemption {
    name: &'static str,
    reason: &'static str,
    test: ExemptionTest,
}

#[derive(Clone, Copy, Debug)]
enum ExemptionTest {
    Predicate(fn(&Trial<'_>, &Failure) -> bool),
    Experiment(Explanation),
}

impl Contract {
    /// The strongest contract.
    pub fn same_behaviour() -> Self {
        let promise = Promise::SameBehaviour;
        Contract {
            promise,
            reason: None,
            explanation: None,
            exemptions: Vec::new(),
            requires_agreement: false,
        }
    }

    /// Makes a difference between two engines a defect.
    #[doc(hidden)]
    pub fn requiring_agreement(self) -> Self {
        Contract { requires_agreement: true, ..self }
    }

    /// Promises `promise` instead, because of `reason`. The exemptions stay.
    pub fn promising(self, promise: Promise, reason: &'static str) -> Self {
        Contract { promise, reason: Some(reason), explanation: None, ..self }
    }

    /// Of the failures beyond the promise, excuses only those that `explanation` accounts for.
    pub fn only_where(self, explanation: Explanation) -> Self {
        Contract { explanation: Some(explanation), ..self }
    }

    /// Excuses the failures for which `applies` holds. A crash, a hang or an unusable edit is never
    /// excused.
    pub fn except(
        mut self,
        name: &'static str,
        reason: &'static str,
        applies: fn(&Trial<'_>, &Failure) -> bool,
    ) -> Self {
        self.exemptions.push(Exemption { name, reason, test: ExemptionTest::Predicate(applies) });
        self
    }

    /// Like [`except`](Contract::except), for an excuse that has to pass experiments.
    pub fn except_if_explained(
        mut self,
        name: &'static str,
        reason: &'static str,
        explanation: Explanation,
    ) -> Self {
        self.exemptions.push(Exemption {
            name,
            reason,
            test: ExemptionTest::Experiment(explanation),
        });
        self
    }

    /// What is promised.
    pub fn promise(&self) -> Promise {
        self.promise
    }

    /// Why no more is promised.
    pub fn reason(&self) -> Option<&str> {
        self.reason
    }

    /// The name and the reason of each exemption.
    pub fn exemptions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.exemptions.iter().map(|exemption| (exemption.name, exemption.reason))
    }

    /// Why `failure` may be only advisory, or `None` if it breaks the contract. This runs no
    /// experiment, so a judge may yet reject the reason.
    pub fn excuse(&self, trial: &Trial<'_>, failure: &Failure) -> Option<String> {
        self.excuses(trial, failure).into_iter().next().map(|it| it.reason)
    }

    /// Every reason why `failure` may be only advisory. The first whose controls hold is its reason.
    pub fn excuses(&self, trial: &Trial<'_>, failure: &Failure) -> Vec<Excuse> {
        let certain =
            |reason: &str| vec![Excuse { reason: reason.to_owned(), controls: Vec::new() }];
        match failure.verdict {
            Verdict::Crash | Verdict::Hang | Verdict::BadEdit => return Vec::new(),
            Verdict::Inconclusive => return certain("it could not be judged"),
            Verdict::EnginesDiffer if !self.requires_agreement => {
                return certain("a difference does not show which engine is wrong, if either");
            }
            _ if trial.outcome.warning().is_some() => return certain("the engine warned of it"),
            _ => {}
        }
        let beyond_promise = (failure.breaks > self.promise).then(|| {
            let reason = self.reason.unwrap_or_default();
            Some(Excuse {
                reason: format!("the contract is `{}`: {reason}", self.promise),
                controls: self.explanation.map_or(Some(Vec::new()), |it| it(trial, failure))?,
            })
        });
        let exempt = self.exemptions.iter().filter_map(|exemption| {
            let controls = match exemption.test {
                ExemptionTest::Predicate(applies) => applies(trial, failure).then(Vec::new),
                ExemptionTest::Experiment(explanation) => explanation(trial, failure),
            }?;
            Some(Excuse { reason: format!("{}: {}", exemption.name, exemption.reason), controls })
        });
        beyond_promise.flatten().into_iter().chain(exempt).collect()
    }
}
