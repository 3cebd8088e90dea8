//! Makes variations of the cases that passed, so that a failure among them comes with its cause.

use std::collections::{BTreeMap, HashSet};

use astgen_core::{BoxGen, Case, Gen, Program, Request};
use itertools::{Itertools, izip};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cases::BatchCase;
use crate::{
    error::catch_bug,
    judge::Judgement,
    plan::{CaseKind, CaseRef},
    registry::Registry,
};

/// At how many places each directed variation is tried.
const DIRECTED_PLACES: usize = 2;

/// Makes the variations of one batch, in two rounds.
pub(super) struct VariationRounds<'a> {
    registry: &'a Registry,
    kind: CaseKind,
    seed: u64,
    /// For each planned case and refactoring, the directed variations that have been made.
    directed: HashSet<(CaseRef, String, String)>,
}

impl<'a> VariationRounds<'a> {
    pub(super) fn new(registry: &'a Registry, kind: CaseKind, seed: u64) -> Self {
        VariationRounds { registry, kind, seed, directed: HashSet::new() }
    }

    /// Each of `cases` gets its share of variations, and those that the engine's edit calls for. Of a
    /// sweep's offers, one for each program and refactoring is varied.
    pub(super) fn first(
        &mut self,
        cases: &[BatchCase],
        judgements: &[Judgement],
    ) -> Vec<BatchCase> {
        let is_reproducer = self.kind == CaseKind::Reproducer;
        let bases = izip!(cases, judgements).filter(|(it, _)| !it.variations.is_empty());
        let bases = bases.filter(|(_, judgement)| is_reproducer || passed(judgement).is_some());
        let mut varied = Vec::new();
        for (base, judgement) in
            bases.unique_by(|(it, _)| (it.case_ref, &it.case.request.refactoring))
        {
            let after = judgement.outcome.as_ref().ok().and_then(|it| it.program());
            varied.extend(after.iter().flat_map(|it| self.directed(base, it)));
            if self.kind != CaseKind::Explored || !self.has_table(&base.case.request) {
                varied.extend(self.near(base, after));
            }
        }
        varied
            .into_iter()
            .unique_by(|it| (it.case_ref, it.case.program.clone(), it.case.request.clone()))
            .collect()
    }

    /// A variation that passed may have led the engine to another edit, which calls for more.
    pub(super) fn second(
        &mut self,
        cases: &[BatchCase],
        judgements: &[Judgement],
    ) -> Vec<BatchCase> {
        let bases =
            izip!(cases, judgements).filter_map(|(it, judgement)| Some((it, passed(judgement)?)));
        // Two directed variations make a program that nobody would write.
        let is_directed = |it: &BatchCase| {
            it.variation.as_ref().is_some_and(|name| self.directed.contains(&key(it, name)))
        };
        let bases = bases.filter(|(it, _)| !is_directed(it)).collect_vec();
        bases.into_iter().flat_map(|(base, after)| self.directed(base, after)).collect()
    }

    /// Such a refactoring gets its share of variations elsewhere in a run.
    fn has_table(&self, request: &Request) -> bool {
        request.is_rename()
            || self.registry.refactoring(&request.refactoring).is_ok_and(|it| it.cases().is_some())
    }

    fn directed(&mut self, base: &BatchCase, after: &Program) -> Vec<BatchCase> {
        let Some(all) =
            unless_it_panics(|| self.registry.language().directed_variations(&base.case, after))
        else {
            return Vec::new();
        };
        let places = match self.kind {
            CaseKind::Reproducer => usize::MAX,
            CaseKind::Explored => 1,
            _ => DIRECTED_PLACES,
        };
        let fresh =
            by_name(&all).into_iter().filter(|(name, _)| self.directed.insert(key(base, name)));
        let indices = fresh.flat_map(|(_, indices)| indices.into_iter().take(places));
        indices.filter_map(|index| build(base, &all, index)).collect()
    }

    fn near(&self, base: &BatchCase, after: Option<&Program>) -> Vec<BatchCase> {
        let Some(all) = unless_it_panics(|| self.registry.language().variations(&base.case, after))
        else {
            return Vec::new();
        };
        let seed = xxh3_64_with_seed(base.case.request.refactoring.as_bytes(), self.seed);
        let named = by_name(&all)
            .into_iter()
            .sorted_by_key(|(name, _)| xxh3_64_with_seed(name.as_bytes(), seed));
        let named = named.map(|(_, indices)| indices).collect_vec();
        let indices = match self.kind {
            CaseKind::Reproducer => named.concat(),
            _ => base
                .variations
                .clone()
                .take(named.len())
                .map(|turn| one_of(&named[turn % named.len()], turn, seed))
                .collect(),
        };
        indices.into_iter().filter_map(|index| build(base, &all, index)).collect()
    }
}

/// This round's share of the variations that the refactoring of each of `cases` lists.
pub(super) fn listed(
    cases: &[BatchCase],
    judgements: &[Judgement],
    registry: &Registry,
) -> Vec<BatchCase> {
    let of_case = |(base, judgement): (&BatchCase, &Judgement)| {
        let outcome = judgement.outcome.as_ref().ok().filter(|_| !judgement.has_defect())?;
        let list = registry.refactoring(&base.case.request.refactoring).ok()?.variations()?;
        let all = catch_bug(|| Ok(list(&base.case, outcome.program()))).ok()?;
        let share = all.into_iter().take(base.variations.end).skip(base.variations.start);
        let case_ref = base.case_ref;
        Some(share.map(move |(name, case)| BatchCase {
            case_ref,
            case,
            variation: Some(name),
            variations: 0..0,
        }))
    };
    izip!(cases, judgements).filter_map(of_case).flatten().collect()
}

fn key(base: &BatchCase, variation: &str) -> (CaseRef, String, String) {
    (base.case_ref, base.case.request.refactoring.clone(), variation.to_owned())
}

/// The engine's result, if no oracle found a defect in it. Varying a case that fails would only
/// repeat its finding.
fn passed(judgement: &Judgement) -> Option<&Program> {
    judgement.outcome.as_ref().ok().filter(|_| !judgement.has_defect())?.program()
}

/// A language's panic on some odd seed costs that seed its variations, and not the run.
fn unless_it_panics(variations: impl FnOnce() -> Option<BoxGen<Case>>) -> Option<BoxGen<Case>> {
    catch_bug(|| Ok(variations())).ok()?
}

fn by_name(all: &BoxGen<Case>) -> BTreeMap<String, Vec<u128>> {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for index in 0..all.count().map_or(0, |it| it.indices()) {
        let name = all.choices(index).and_then(|it| it.get("variation").map(str::to_owned));
        name.into_iter().for_each(|name| named.entry(name).or_default().push(index));
    }
    named
}

/// One of `places`, and more often an early one.
fn one_of(places: &[u128], turn: usize, seed: u64) -> u128 {
    let hash = xxh3_64_with_seed(&(turn as u64).to_le_bytes(), seed);
    let [first, second] = [hash as u32, (hash >> 32) as u32].map(|it| it as usize % places.len());
    places[first.min(second)]
}

fn build(base: &BatchCase, all: &BoxGen<Case>, index: u128) -> Option<BatchCase> {
    let (case, choices) = all.nth_with_choices(index).ok()??;
    let variation = base.variation.as_deref().into_iter().chain(choices.get("variation")).join("+");
    Some(BatchCase { case_ref: base.case_ref, case, variation: Some(variation), variations: 0..0 })
}
