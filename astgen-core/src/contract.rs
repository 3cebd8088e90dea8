use crate::{Failure, Trial, Verdict, fault::named};

/// How much a refactoring promises. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Promise {
    /// The engine answers with a usable edit or with none.
    NeverCrashes,
    /// The result is well-formed.
    Parses,
    /// The result builds.
    Compiles,
    /// The result does what the input did.
    SameBehaviour,
}

named!(
    Promise, "contract",
    NeverCrashes "never-crashes",
    Parses "parses",
    Compiles "compiles",
    SameBehaviour "same-behaviour",
);

/// What counts as a defect of one refactoring.
#[derive(Clone, Debug)]
pub struct Contract {
    promise: Promise,
    reason: Option<&'static str>,
    exemptions: Vec<Exemption>,
}

#[derive(Clone, Debug)]
struct Exemption {
    name: &'static str,
    reason: &'static str,
    applies: fn(&Trial<'_>, &Failure) -> bool,
}

impl Contract {
    /// The strongest contract.
    pub fn same_behaviour() -> Self {
        Contract { promise: Promise::SameBehaviour, reason: None, exemptions: Vec::new() }
    }

    /// Promises `promise` instead, because of `reason`. The exemptions stay.
    pub fn promising(self, promise: Promise, reason: &'static str) -> Self {
        Contract { promise, reason: Some(reason), ..self }
    }

    /// Excuses the failures for which `applies` holds. A crash, a hang or an unusable edit is never
    /// excused.
    pub fn except(
        mut self,
        name: &'static str,
        reason: &'static str,
        applies: fn(&Trial<'_>, &Failure) -> bool,
    ) -> Self {
        self.exemptions.push(Exemption { name, reason, applies });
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

    /// Why `failure` is only advisory, or `None` if it breaks the contract.
    pub fn excuse(&self, trial: &Trial<'_>, failure: &Failure) -> Option<String> {
        if matches!(failure.verdict, Verdict::Crash | Verdict::Hang | Verdict::BadEdit) {
            return None;
        }
        if failure.verdict == Verdict::EnginesDiffer {
            return Some("a difference does not show which engine is wrong, if either".to_owned());
        }
        if trial.outcome.warning().is_some() {
            return Some("the engine warned of it".to_owned());
        }
        if failure.breaks > self.promise {
            let reason = self.reason.unwrap_or_default();
            return Some(format!("the contract is `{}`: {reason}", self.promise));
        }
        let exemption = self.exemptions.iter().find(|it| (it.applies)(trial, failure))?;
        Some(format!("{}: {}", exemption.name, exemption.reason))
    }
}
