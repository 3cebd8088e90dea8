//! Turns seeds into the cases of one refactoring. Their order does not depend on `--seed`, so that a
//! baseline knows which of them passed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use astgen_core::{BoxGen, Case, Gen, Language, Refactoring, Request, Target, choices};
use astgen_generators::seeds::{TokenContext, contexts_at, targets_in_context};
use astgen_hunt::CaseOrigin;
use itertools::Itertools;

use super::{files::NamedSeed, order::shuffled};
use crate::real_code::SiteNames;

/// How many places a refactoring is tried at in the tests of others.
const MOST_SIMILAR: usize = 1500;

/// The position of a seed, and a place in it.
type SeedSite = (usize, Target);

/// A sweep takes this many tests for each example. Tests are made to reach an engine's branches.
const TESTS_TO_AN_EXAMPLE: usize = 3;

/// Seeds, with their places sorted by context.
pub(super) struct SeedIndex {
    seeds: Vec<NamedSeed>,
    /// How many of `seeds` are tests. The others are examples, which only a sweep uses.
    tests: usize,
    /// For each refactoring, the contexts that its tests mark.
    marked: BTreeMap<String, BTreeSet<TokenContext>>,
    sites: BTreeMap<TokenContext, Vec<SeedSite>>,
}

impl SeedIndex {
    pub(super) fn new(
        tests: Vec<NamedSeed>,
        examples: Vec<NamedSeed>,
        language: &dyn Language,
    ) -> Self {
        let (mut marked, mut sites) =
            (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (at, NamedSeed { seed, .. }) in tests.iter().enumerate() {
            let contexts =
                seed.target.iter().flat_map(|it| contexts_at(&seed.program, it)).collect_vec();
            for name in seed.tests_of.iter() {
                marked.entry(name.clone()).or_default().extend(contexts.iter().cloned());
            }
            for (context, target) in targets_in_context(&seed.program) {
                sites.entry(context).or_default().push((at, target));
            }
            language.release();
        }
        SeedIndex { tests: tests.len(), seeds: [tests, examples].concat(), marked, sites }
    }

    pub(super) fn cases(self: &Arc<Self>, refactoring: &dyn Refactoring) -> BoxGen<Case> {
        let rows = if refactoring.sweep().is_some() {
            let turn = |&at: &usize| {
                at.checked_sub(self.tests).map_or(at, |it| (it + 1) * TESTS_TO_AN_EXAMPLE)
            };
            let whole = |at: usize| {
                let NamedSeed { name, seed } = &self.seeds[at];
                (
                    name.clone(),
                    (at, seed.target.clone().unwrap_or(Target::cursor(seed.program.root(), 0))),
                )
            };
            (0..self.seeds.len()).sorted_by_key(turn).map(whole).collect_vec()
        } else {
            self.sites_for(refactoring).into_iter().map(|it| (self.name(&it), it)).collect_vec()
        };
        let (index, name) = (Arc::clone(self), refactoring.name().to_owned());
        let case = move |(at, target): SeedSite| {
            Case::new(index.seeds[at].seed.program.clone(), Request::new(&name, target))
        };
        choices(CaseOrigin::SITE, rows).map(case).boxed()
    }

    /// First the places that its tests mark. Then, in turns, similar places in any seed and all
    /// other places in its own tests.
    fn sites_for(&self, refactoring: &dyn Refactoring) -> Vec<SeedSite> {
        let seeds = self.seeds.iter().map(|it| &it.seed).enumerate();
        let own = seeds.filter(|(_, it)| it.tests_of.contains(refactoring.name()));
        let marked = own.clone().filter_map(|(at, it)| Some((at, it.target.clone()?)));
        let others = own.flat_map(|(at, it)| {
            let requests =
                it.program.files().flat_map(|(path, _)| refactoring.sites(&it.program, path));
            requests.map(move |request| (at, request.target))
        });
        let others = others.collect_vec();

        let contexts = self.marked.get(refactoring.name()).into_iter().flatten();
        // A rare context says more than a common one, so each gets the same number of turns.
        let similar =
            contexts.filter_map(|it| self.sites.get(it)).map(|it| shuffled(it).enumerate());
        let similar = similar.kmerge_by(|a, b| a.0 < b.0).map(|(_, site)| site).take(MOST_SIMILAR);
        marked.chain(similar.interleave(shuffled(&others))).unique().collect()
    }

    /// The seed's file and line, then the place within its program.
    fn name(&self, (at, target): &SeedSite) -> String {
        let NamedSeed { name, seed } = &self.seeds[*at];
        let place = SiteNames::new(seed.program.file(&target.file).unwrap_or_default()).of(target);
        format!("{name}/{}:{place}", target.file)
    }
}
