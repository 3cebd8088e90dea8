//! From a claim that failed to a proposal. Each strategy has a file, and a line in [`STRATEGIES`],
//! but for `panic` and `nondeterministic`, which the session calls where there is no such claim.

mod accessors;
mod checks;
mod constructor;
mod equality;
mod invert;
pub(crate) mod literal;
pub(crate) mod nondeterministic;
mod object;
pub(crate) mod panic;
mod tolerance;

use crate::{
    claim::{Claim, Kind, SLOTS},
    demand::Demand,
    edit::Edit,
    instrument::Site,
    interpret::{Frozen, Observation},
    recording::{Event, Operand},
    source::{Place, Sources},
    term::Term,
    types::Types,
    value::Value,
};

/// `None` if the claim is not of its kind. An error says why it cannot help.
type Strategy = fn(&Subject<'_>) -> Option<Result<Proposal, String>>;

/// The first that proposes something counts.
const STRATEGIES: [Strategy; 5] =
    [equality::propose, accessors::propose, tolerance::propose, checks::propose, invert::propose];

pub(crate) const FROZEN: &str = "the expected value also feeds the code under test, a condition or a tolerance, so it cannot change";

pub(crate) struct Proposal {
    pub(crate) strategy: &'static str,
    pub(crate) demands: Vec<Demand>,
    pub(crate) is_weak: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) types: &'a Types,
    pub(crate) frozen: &'a Frozen,
}

/// One claim, in one execution of its assertion.
pub(crate) struct Subject<'a> {
    context: Context<'a>,
    site: &'a Site,
    claim: &'a Claim,
    terms: &'a [Term],
    event: &'a Event,
    first_slot: usize,
}

/// Adds what the claims of `observation` that passed ask for to `kept`, and gives a proposal for the
/// one that failed, if any.
pub(crate) fn consider(
    context: Context<'_>,
    site: &Site,
    observation: &Observation<'_>,
    kept: &mut Vec<Demand>,
) -> Option<Result<Proposal, String>> {
    let Observation { event, claims } = observation;
    let subjects = claims.iter().enumerate().map(|(at, (claim, terms))| Subject {
        context,
        site,
        claim,
        terms,
        event,
        first_slot: at * SLOTS,
    });
    let mut subjects: Vec<_> = subjects.collect();
    if event.passed {
        subjects.iter().for_each(|it| it.keep(kept));
        return None;
    }
    // After `&&`, nothing is recorded past the claim that failed.
    subjects
        .truncate(subjects.iter().rposition(|it| it.operand(0).is_some()).map_or(1, |at| at + 1));
    let failed = subjects
        .pop()
        .filter(|_| claims.len() == 1 || claims.iter().all(|(it, _)| !it.operands.is_empty()));
    subjects.iter().for_each(|it| it.keep(kept));

    let answers = STRATEGIES.iter().filter_map(|propose| propose(failed.as_ref()?));
    let answer = answers
        .min_by_key(Result::is_err)
        .unwrap_or_else(|| Err("no strategy knows this form of assertion".to_owned()));
    Some(answer.map_err(|why| format!("{}: {why}", context.sources.name(site.key))))
}

impl Subject<'_> {
    fn operand(&self, position: usize) -> Option<&Operand> {
        self.event.operand(self.first_slot + position)
    }

    fn value(&self, position: usize) -> Option<&Value> {
        self.operand(position)?.value.as_ref()
    }

    /// As it is written in the assertion, which may be in a macro's body.
    fn written(&self, node: &impl syn::spanned::Spanned) -> Option<(Place, &str)> {
        let place = self.context.sources.place_of(node).filter(|it| self.site.whole.holds(*it))?;
        Some((place, self.context.sources.text(place)))
    }

    /// A proposal to edit the assertion itself.
    fn rewriting(&self, strategy: &'static str, edit: Edit, is_weak: bool) -> Proposal {
        Proposal {
            strategy,
            demands: vec![Demand::Rewrite { guard: self.site.whole, edit }],
            is_weak,
        }
    }

    fn keep(&self, demands: &mut Vec<Demand>) {
        demands.push(Demand::Keep(self.site.whole));
        match self.claim.kind {
            Kind::Near => demands.extend(tolerance::demand(self).and_then(Result::ok)),
            Kind::Equal | Kind::SameItems | Kind::Matches(_) if !self.claim.is_negated => {
                self.terms.iter().for_each(|it| Demand::keep(it, demands))
            }
            _ => {}
        }
    }
}
