//! How often a cause's choices fail, among all the cases that were judged.

use std::collections::{BTreeMap, HashMap, HashSet};

use astgen_core::Gen;
use itertools::Itertools;

use super::group::{Group, Seed};
use crate::{Cause, Origin, quarry::Quarry, tally::Tally};

pub(crate) struct Census<'a> {
    quarries: &'a [Quarry<'a>],
    alike: HashMap<Key<'a>, Alike>,
}

/// A seed's refactoring, its index and its engine.
type Key<'a> = (usize, u128, &'a str);

/// The cases that have all the choices of a seed.
#[derive(Default)]
struct Alike {
    cases: u64,
    failed: u64,
    /// For each dimension that was varied, whether every such case failed.
    varied: BTreeMap<String, bool>,
}

fn key<'a>(seed: &Seed<'a>) -> Key<'a> {
    (seed.refactoring, seed.failed.slot.1, &seed.failed.signature.engine)
}

impl<'a> Census<'a> {
    /// Goes through the judged cases once, for all the seeds of `groups`.
    pub(crate) fn take(groups: &[Group<'a>], quarries: &'a [Quarry<'a>], tally: &Tally) -> Self {
        let seeds = groups.iter().flat_map(|it| &it.seeds).filter(|it| it.failed.request.is_none());
        let mut alike = HashMap::new();
        for (refactoring, seeds) in seeds.into_group_map_by(|it| it.refactoring) {
            let failures = tally.failures.iter().filter(|(at, _)| *at == refactoring);
            let failed: HashSet<_> = failures
                .map(|(_, it)| (it.slot.1, &it.signature.engine, it.signature.verdict))
                .collect();
            let mut counts = seeds.iter().map(|_| Alike::default()).collect_vec();
            for &index in &tally.judged[refactoring] {
                let Some(choices) = quarries[refactoring].cases.choices(index) else { continue };
                for (seed, alike) in
                    seeds.iter().zip(&mut counts).filter(|it| it.0.is_within(&choices))
                {
                    let signature = &seed.failed.signature;
                    let fails = failed.contains(&(index, &signature.engine, signature.verdict));
                    (alike.cases, alike.failed) =
                        (alike.cases + 1, alike.failed + u64::from(fails));
                    for choice in choices.departures() {
                        *alike.varied.entry(choice.dimension().to_owned()).or_insert(true) &= fails;
                    }
                }
            }
            alike.extend(seeds.into_iter().map(key).zip(counts));
        }
        Census { quarries, alike }
    }

    pub(crate) fn cause(&self, seed: &Seed<'_>) -> Cause {
        let refactoring = self.quarries[seed.refactoring].refactoring.name().to_owned();
        let Some(alike) = self.alike.get(&key(seed)).filter(|_| seed.failed.request.is_none())
        else {
            let sites = seed.choices.iter().filter(|it| it.dimension() == Origin::SITE);
            let choices = sites.map(ToString::to_string).collect();
            return Cause {
                refactoring,
                choices,
                failed: seed.members.len() as u64,
                of: seed.members.len() as u64,
                whatever: Vec::new(),
            };
        };
        let needs = seed.needs();
        let idle = alike.varied.iter().filter(|&(dimension, &always)| {
            always && needs.iter().all(|need| need.dimension() != dimension)
        });
        Cause {
            refactoring,
            choices: needs.iter().map(ToString::to_string).collect(),
            failed: alike.failed,
            of: alike.cases,
            whatever: idle.map(|(dimension, _)| dimension.clone()).collect(),
        }
    }
}
