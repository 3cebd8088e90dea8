//! How much to spend on each case of a search that goes beyond the tables.
//!
//! It depends only on the cases that come earlier in the order, over all shards, and never on a
//! result or the clock. So shards and resumed runs try what a plain run does.

use std::{collections::HashMap, ops::Range};

use astgen_core::{Case, Language, Scope, Target};
use itertools::Itertools;

use crate::{
    error::catch_bug,
    plan::{CaseKind, CaseOrigin, CaseRef, PlannedRefactoring},
};

/// The first case of a refactoring gets this many variations, the second half as many, and so on.
const MOST_VARIATIONS: usize = 32;
const FEWEST_VARIATIONS: usize = 6;
/// Short of the large scope, only this many cases of a refactoring are varied.
const MOST_VARIED: usize = 32;
/// For each refactoring that a swept program is offered.
const SWEEP_VARIATIONS: usize = 2;
/// How many of the variations that a refactoring lists are tried in one round.
const LISTED_VARIATIONS: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Effort {
    /// The targets of a sweep, if not all of them.
    pub(super) targets: Option<Vec<Target>>,
    /// Which variations to try, by their positions in an order that repeats. Each case of a refactoring
    /// goes on where the last stopped, so that all are tried before any is tried again.
    pub(super) variations: Range<usize>,
}

/// Counts what has been tried. It must be asked about every case, in order.
pub(super) struct EffortCounter<'a, 'p> {
    planned: &'a PlannedRefactoring<'p>,
    language: &'a dyn Language,
    scope: Scope,
    contexts: HashMap<u64, u64>,
    /// For each refactoring, its cases and their variations.
    varied: HashMap<String, (usize, usize)>,
}

impl<'a, 'p> EffortCounter<'a, 'p> {
    pub(super) fn new(
        planned: &'a PlannedRefactoring<'p>,
        language: &'a dyn Language,
        scope: Scope,
    ) -> Self {
        EffortCounter { planned, language, scope, contexts: HashMap::new(), varied: HashMap::new() }
    }

    pub(super) fn next(&mut self, case_ref: CaseRef) -> Effort {
        let planned = self.planned;
        let effort = |case: Case| match planned.kind {
            CaseKind::Explored => {
                let first = (case_ref.order as usize).wrapping_mul(SWEEP_VARIATIONS);
                Effort {
                    targets: self.rare_targets(&case),
                    variations: first..first + SWEEP_VARIATIONS,
                }
            }
            CaseKind::Broken => {
                let turn = case_ref.order as usize;
                Effort { targets: None, variations: turn..turn + 1 }
            }
            CaseKind::Listed => {
                let round = case.choices.get(CaseOrigin::ROUND).and_then(|it| it.parse().ok());
                let first = round.unwrap_or(0) * LISTED_VARIATIONS;
                Effort { targets: None, variations: first..first + LISTED_VARIATIONS }
            }
            CaseKind::Varied(_) => Effort { targets: None, variations: self.variations(case) },
            _ => Effort { targets: None, variations: 0..usize::MAX },
        };
        if planned.kind == CaseKind::Plain {
            return Effort::default();
        }
        let effort = catch_bug(|| planned.case(case_ref.index).map(effort));
        self.language.release();
        effort.unwrap_or_default()
    }

    /// A context is tried the first time, the 4th, the 16th, and so on.
    fn rare_targets(&mut self, case: &Case) -> Option<Vec<Target>> {
        let targets = self.planned.refactoring.sweep()?(&case.program);
        let contexts = self.language.contexts(&case.program, &targets)?;
        let is_rare = |(_, context): &(Target, u64)| {
            let count = *self.contexts.entry(*context).and_modify(|it| *it += 1).or_insert(1);
            count == 4u64.pow(count.ilog(4))
        };
        Some(
            targets
                .into_iter()
                .zip(contexts)
                .filter(is_rare)
                .map(|(target, _)| target)
                .collect_vec(),
        )
    }

    fn variations(&mut self, case: Case) -> Range<usize> {
        let (cases, variations) = self.varied.entry(case.request.refactoring).or_default();
        let first = *variations;
        *cases += 1;
        if *cases <= MOST_VARIED || self.scope == Scope::Large {
            *variations += (MOST_VARIATIONS / *cases).max(FEWEST_VARIATIONS);
        }
        first..*variations
    }
}
