//! From a predicate that failed to proposals. Each strategy has a file, and a line in
//! [`STRATEGIES`]. `split` starts from all runs of a predicate instead. The session calls `panic` and
//! `nondeterministic` itself, since they do not start from a failed predicate.

mod accessors;
pub(crate) mod by_value;
mod checks;
mod constructor;
mod contains;
mod equality;
mod guard;
mod invert;
pub(crate) mod literal;
pub(crate) mod nondeterministic;
mod object;
pub(crate) mod panic;
mod restate;
mod sides;
mod split;
mod tolerance;
mod transplant;

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{
    api::Api,
    assertion::{Predicate, PredicateKind, SLOTS},
    doubt::Comparison,
    edit::Edit,
    event_log::{Event, Operand},
    frame::Frame,
    instrument::Site,
    interpret::{Observation, ProtectedPlaces},
    requirement::Requirement,
    source::{Place, Sources},
    term::Term,
    types::Types,
    value::Value,
};

/// Nothing if the predicate is not of its kind. An error says why it cannot help.
type Strategy = fn(&EvaluatedPredicate<'_>) -> Vec<Result<Proposal, String>>;

/// From the one that keeps a test strongest.
const STRATEGIES: [Strategy; 8] = [
    |it| Vec::from_iter(guard::propose(it)),
    equality::propose,
    |it| Vec::from_iter(accessors::propose(it)),
    |it| Vec::from_iter(tolerance::propose(it)),
    |it| Vec::from_iter(contains::propose(it)),
    |it| restate::propose(it).into_iter().map(Ok).collect(),
    |it| Vec::from_iter(checks::propose(it)),
    |it| Vec::from_iter(invert::propose(it)),
];

pub(crate) const PROTECTED: &str = "the expected value also feeds the code under test, a condition or a tolerance, so it cannot change";

#[derive(Clone)]
pub(crate) struct Proposal {
    pub(crate) strategy: &'static str,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) is_weak: bool,
    /// Whether it may well fail, and the next is then worth a try.
    pub(crate) is_guess: bool,
}

impl Proposal {
    fn new(strategy: &'static str, requirements: Vec<Requirement>, is_weak: bool) -> Proposal {
        Proposal { strategy, requirements, is_weak, is_guess: false }
    }

    fn guess(strategy: &'static str, requirements: Vec<Requirement>, is_weak: bool) -> Proposal {
        Proposal { strategy, requirements, is_weak, is_guess: true }
    }
}

/// The ways to mend one assertion for one test.
#[derive(Default)]
pub(crate) struct Alternatives {
    /// From the best. Each has a proposal for every execution that failed.
    pub(crate) ways: Vec<Vec<Proposal>>,
    /// Why there is no better one.
    pub(crate) obstacle: Option<String>,
}

impl From<Result<Vec<Proposal>, String>> for Alternatives {
    fn from(proposals: Result<Vec<Proposal>, String>) -> Alternatives {
        let obstacle = proposals.as_ref().err().cloned();
        Alternatives {
            ways: proposals.into_iter().flatten().map(|it| vec![it]).collect(),
            obstacle,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) api: &'a Api,
    pub(crate) types: &'a Types,
    pub(crate) protected: &'a ProtectedPlaces,
    /// The files that hold the text of an operand that failed.
    pub(crate) data_files: &'a [Place],
}

/// One predicate, in one execution of its assertion.
pub(crate) struct EvaluatedPredicate<'a> {
    context: Context<'a>,
    site: &'a Site,
    predicate: &'a Predicate,
    terms: &'a [Term],
    event: &'a Event,
    frames: &'a [Frame],
    first_slot: usize,
}

/// The alternatives of each test that fails at `site`. Each of the site's `observations` comes with
/// the number of its test, if that is to be mended here. What must stay true is added to `kept`.
pub(crate) fn consider(
    context: Context<'_>,
    site: &Site,
    observations: &[(Option<usize>, &Observation<'_>)],
    kept: &mut Vec<Requirement>,
) -> BTreeMap<usize, Alternatives> {
    let (mut failures, mut single) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for &(test, observation) in observations {
        let (passed, failed) = evaluate(context, site, observation);
        passed.iter().for_each(|it| it.keep(kept));
        if let Some(test) = test.filter(|_| !observation.event.passed) {
            let answers =
                failed.iter().flat_map(|it| STRATEGIES.iter().flat_map(move |propose| propose(it)));
            failures.entry(test).or_default().push(answers.collect_vec());
        }
        let only = passed.into_iter().chain(failed).filter(|_| observation.predicates.len() == 1);
        single.extend(only.map(|it| (test, it)));
    }
    let mut splits = if failures.is_empty() { BTreeMap::new() } else { split::propose(&single) };
    let alternatives = failures.into_iter().map(|(test, executions)| {
        let mut alternatives = merged(executions, splits.remove(&test));
        alternatives.obstacle =
            alternatives.obstacle.map(|why| format!("{}: {why}", context.sources.name(site.key)));
        (test, alternatives)
    });
    alternatives.collect()
}

/// The first way takes the best proposal of each of the `executions`, the second the next, and so on.
fn merged(executions: Vec<Vec<Result<Proposal, String>>>, split: Option<Proposal>) -> Alternatives {
    let obstacle = executions.iter().find_map(|answers| match answers.first() {
        Some(answer) => answer.as_ref().err().cloned(),
        None => Some("no strategy knows this form of assertion".to_owned()),
    });
    let lists =
        executions.into_iter().map(|it| it.into_iter().flatten().collect_vec()).collect_vec();
    let count = lists.iter().map(Vec::len).max().unwrap_or(0);
    let way =
        |at: usize| lists.iter().filter_map(|it| it.get(at).or(it.last())).cloned().collect_vec();
    let mut ways = (0..count).map(way).collect_vec();
    let rewrites = |it: &Proposal| ["restate", "invert", "accessors"].contains(&it.strategy);
    let is_before_split =
        |way: &&Vec<Proposal>| way.len() == lists.len() && !way.iter().any(rewrites);
    let at = ways.iter().take_while(is_before_split).count();
    ways.splice(at..at, split.map(|it| vec![it]));
    Alternatives { ways, obstacle }
}

/// The predicates of `observation` that held, and the one that failed if it is known which.
fn evaluate<'a>(
    context: Context<'a>,
    site: &'a Site,
    observation: &'a Observation<'_>,
) -> (Vec<EvaluatedPredicate<'a>>, Option<EvaluatedPredicate<'a>>) {
    let Observation { event, predicates, frames, .. } = observation;
    let evaluated =
        predicates.iter().enumerate().map(|(at, (predicate, terms))| EvaluatedPredicate {
            context,
            site,
            predicate,
            terms,
            event,
            frames,
            first_slot: at * SLOTS,
        });
    let mut evaluated = evaluated.collect_vec();
    if event.passed {
        return (evaluated, None);
    }
    // After `&&`, nothing is recorded past the predicate that failed.
    evaluated
        .truncate(evaluated.iter().rposition(|it| it.operand(0).is_some()).map_or(1, |at| at + 1));
    let failed = evaluated.pop().filter(|_| {
        predicates.len() == 1 || predicates.iter().all(|(it, _)| !it.operands.is_empty())
    });
    (evaluated, failed)
}

/// What `observation` compared, as far as its expected side is known.
pub(crate) fn comparisons(
    context: Context<'_>,
    site: &Site,
    observation: &Observation<'_>,
) -> Vec<Comparison> {
    let (passed, failed) = evaluate(context, site, observation);
    let comparison = |it: &EvaluatedPredicate<'_>, has_passed: bool| {
        if let (PredicateKind::Contains(_), false) = (&it.predicate.kind, has_passed) {
            let (new, _) = contains::replacement(it)?;
            return Some(
                Comparison::new(site.key, &it.terms[0], &[], it.value(1)?, new).of_needles(),
            );
        }
        let expected = match it.predicate.kind {
            PredicateKind::Check(_) => 1,
            _ if it.predicate.is_negated => return None,
            PredicateKind::Equal | PredicateKind::SameItems | PredicateKind::Near => {
                it.expected_side().ok()?
            }
            PredicateKind::Matches(_) => 1,
            _ => return None,
        };
        let new = equality::wanted(it, expected)?;
        let old = match &it.predicate.kind {
            _ if has_passed => new.clone(),
            PredicateKind::Check(name)
                if !it.predicate.is_negated && (name == "is_none" || name == "is_empty") =>
            {
                Value::parse("None")
            }
            _ => it.value(expected).unwrap_or(Value::Other(String::new())),
        };
        let is_flip = it.terms.get(expected).map_or(
            matches!(new.outcome(), Some(("Ok" | "Err", _))),
            |term| {
                equality::is_flip(
                    term,
                    term.value()
                        .as_ref()
                        .or(Some(&old).filter(|it| !matches!(it, Value::Other(_)))),
                    &new,
                )
            },
        );
        Some(Comparison::new(site.key, &it.terms[1 - expected], &observation.variables, old, new))
            .filter(|_| has_passed || !is_flip)
    };
    passed
        .iter()
        .filter_map(|it| comparison(it, true))
        .chain(failed.and_then(|it| comparison(&it, false)))
        .collect()
}

impl EvaluatedPredicate<'_> {
    fn operand(&self, position: usize) -> Option<&Operand> {
        self.event.operand(self.first_slot + position)
    }

    /// As it was recorded, or else as it is written.
    fn value(&self, position: usize) -> Option<Value> {
        self.operand(position)
            .map_or_else(|| self.terms.get(position)?.value(), |it| it.value.clone())
    }

    fn ty(&self, position: usize) -> Option<syn::Type> {
        syn::parse_str(&self.operand(position)?.type_name).ok()
    }

    /// As it is written in the assertion, which may be in a macro's body.
    fn written(&self, node: &impl syn::spanned::Spanned) -> Option<(Place, &str)> {
        let place = self.context.sources.place_of(node).filter(|it| self.site.whole.holds(*it))?;
        Some((place, self.context.sources.text(place)))
    }

    /// A proposal to edit the assertion itself.
    fn rewriting(&self, strategy: &'static str, edit: Edit, is_weak: bool) -> Proposal {
        Proposal::new(
            strategy,
            vec![Requirement::Rewrite { guard: self.site.whole, edit }],
            is_weak,
        )
    }

    fn keep(&self, requirements: &mut Vec<Requirement>) {
        requirements.push(Requirement::Keep(self.site.whole));
        match self.predicate.kind {
            _ if self.predicate.is_negated => {}
            PredicateKind::Near => {
                requirements.extend(tolerance::requirement(self).and_then(Result::ok))
            }
            PredicateKind::Equal
            | PredicateKind::SameItems
            | PredicateKind::Matches(_)
            | PredicateKind::Contains(_) => {
                self.terms.iter().for_each(|it| Requirement::keep(it, requirements))
            }
            _ => {}
        }
    }
}
