//! From a predicate that failed to a proposal. Each strategy has a file, and a line in
//! [`STRATEGIES`]. `panic` and `nondeterministic` have no line: the session calls them itself,
//! since they do not start from a failed predicate.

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
    assertion::{Predicate, PredicateKind, SLOTS},
    edit::Edit,
    event_log::{Event, Operand},
    instrument::Site,
    interpret::{Observation, ProtectedPlaces},
    requirement::Requirement,
    source::{Place, Sources},
    term::Term,
    types::Types,
    value::Value,
};

/// `None` if the predicate is not of its kind. An error says why it cannot help.
type Strategy = fn(&EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>>;

/// The first that proposes something counts.
const STRATEGIES: [Strategy; 5] =
    [equality::propose, accessors::propose, tolerance::propose, checks::propose, invert::propose];

pub(crate) const PROTECTED: &str = "the expected value also feeds the code under test, a condition or a tolerance, so it cannot change";

pub(crate) struct Proposal {
    pub(crate) strategy: &'static str,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) is_weak: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) types: &'a Types,
    pub(crate) protected: &'a ProtectedPlaces,
}

/// One predicate, in one execution of its assertion.
pub(crate) struct EvaluatedPredicate<'a> {
    context: Context<'a>,
    site: &'a Site,
    predicate: &'a Predicate,
    terms: &'a [Term],
    event: &'a Event,
    first_slot: usize,
}

/// Adds to `kept` the requirements that keep the passing predicates of `observation` true, and gives
/// a proposal for the one that failed, if any.
pub(crate) fn consider(
    context: Context<'_>,
    site: &Site,
    observation: &Observation<'_>,
    kept: &mut Vec<Requirement>,
) -> Option<Result<Proposal, String>> {
    let Observation { event, predicates } = observation;
    let evaluated = predicates.iter().enumerate().map(|(at, (predicate, terms))| {
        EvaluatedPredicate { context, site, predicate, terms, event, first_slot: at * SLOTS }
    });
    let mut evaluated: Vec<_> = evaluated.collect();
    if event.passed {
        evaluated.iter().for_each(|it| it.keep(kept));
        return None;
    }
    // After `&&`, nothing is recorded past the predicate that failed.
    evaluated
        .truncate(evaluated.iter().rposition(|it| it.operand(0).is_some()).map_or(1, |at| at + 1));
    let failed = evaluated.pop().filter(|_| {
        predicates.len() == 1 || predicates.iter().all(|(it, _)| !it.operands.is_empty())
    });
    evaluated.iter().for_each(|it| it.keep(kept));

    let answers = STRATEGIES.iter().filter_map(|propose| propose(failed.as_ref()?));
    let answer = answers
        .min_by_key(Result::is_err)
        .unwrap_or_else(|| Err("no strategy knows this form of assertion".to_owned()));
    Some(answer.map_err(|why| format!("{}: {why}", context.sources.name(site.key))))
}

impl EvaluatedPredicate<'_> {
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
            requirements: vec![Requirement::Rewrite { guard: self.site.whole, edit }],
            is_weak,
        }
    }

    fn keep(&self, requirements: &mut Vec<Requirement>) {
        requirements.push(Requirement::Keep(self.site.whole));
        match self.predicate.kind {
            PredicateKind::Near => {
                requirements.extend(tolerance::requirement(self).and_then(Result::ok))
            }
            PredicateKind::Equal | PredicateKind::SameItems | PredicateKind::Matches(_)
                if !self.predicate.is_negated =>
            {
                self.terms.iter().for_each(|it| Requirement::keep(it, requirements))
            }
            _ => {}
        }
    }
}
