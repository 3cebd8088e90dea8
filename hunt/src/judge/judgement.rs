//! What a judge makes of one case in one engine.

use astgen_core::{Class, Failure, Outcome, Promise, Step, Verdict};

/// What became of one case in one engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// What the engine did, or why the input was not given to it.
    pub outcome: Result<Outcome, String>,
    /// Every oracle's objection, the decisive one first: the first defect, else that an oracle
    /// could not judge, else the first failure.
    pub objections: Vec<Objection>,
    /// Where the refactoring was offered several times, the title of the offer that fared worst.
    /// The rest of the judgement is about that one.
    pub offer: Option<String>,
    /// The judgements of the other offers.
    pub other_offers: Vec<Judgement>,
}

/// An oracle's failure, with whether it is the engine's to fix and which operation is at fault.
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
    /// The operation that fails by itself, where that is not the case's own: a step of a recipe,
    /// an inverse, or the case with an excuse taken away.
    pub culprit: Option<Step>,
}

impl Objection {
    /// The most decisive is the least.
    pub(crate) fn precedence(&self) -> impl Ord + use<> {
        let verdict = self.failure.verdict;
        (self.class != Class::Defect, verdict != Verdict::Inconclusive, verdict)
    }
}

impl Judgement {
    pub(crate) fn new(
        outcome: Result<Outcome, String>,
        mut objections: Vec<Objection>,
        offer: Option<String>,
    ) -> Judgement {
        objections.sort_by_key(Objection::precedence);
        Judgement { outcome, objections, offer, other_offers: Vec::new() }
    }

    /// The worst of the judgements of a case's `offers`, holding the others.
    pub(crate) fn of_offers(mut offers: Vec<Judgement>) -> Option<Judgement> {
        offers.sort_by_key(|it| {
            (it.objections.is_empty(), it.objections.first().map(Objection::precedence))
        });
        let mut offers = offers.into_iter();
        let worst = offers.next()?;
        Some(Judgement { other_offers: offers.collect(), ..worst })
    }

    /// This judgement, then those of the other offers.
    pub fn each_offer(&self) -> impl Iterator<Item = &Judgement> {
        [self].into_iter().chain(&self.other_offers)
    }

    /// The verdict, or `None` if the engine, as it is set up, cannot be judged on the case.
    pub fn verdict(&self) -> Option<Verdict> {
        match (self.objections.first(), self.outcome.as_ref().map(Outcome::result)) {
            (Some(objection), _) => Some(objection.failure.verdict),
            (_, Err(_)) => Some(Verdict::InvalidInput),
            (_, Ok(Outcome::Applied { .. })) => Some(Verdict::Ok),
            (_, Ok(Outcome::NotOffered)) => Some(Verdict::NotOffered),
            (_, Ok(Outcome::Refused(_))) => Some(Verdict::Refused),
            // Even with its oracle turned off, a crash is no success.
            (_, Ok(Outcome::Crashed { .. })) => Some(Verdict::Crash),
            (_, Ok(Outcome::Hung)) => Some(Verdict::Hang),
            (_, Ok(Outcome::BadEdit(_))) => Some(Verdict::BadEdit),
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

    /// Whether it says anything about the engine.
    pub(crate) fn is_conclusive(&self) -> bool {
        !matches!(self.verdict(), None | Some(Verdict::InvalidInput | Verdict::Inconclusive))
    }

    /// Whether it is inconclusive because of the input alone, whatever the engine does.
    pub(crate) fn is_inconclusive_by_input(&self) -> bool {
        self.objections.first().is_some_and(|Objection { failure, .. }| {
            failure.verdict == Verdict::Inconclusive
                && (self.outcome.is_err() || failure.breaks == Promise::SameBehaviour)
        })
    }
}
