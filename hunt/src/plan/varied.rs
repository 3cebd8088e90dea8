//! The cases from which a run makes variations for the refactorings that have tables. They are not
//! varied in their tables' own turns, so that those stay the same in every kind of run.

use astgen_core::{BoxGen, Case, Contract, Gen, Refactoring, Shuffled, choices};
use itertools::Itertools;

use super::source::{CaseOrigin, CaseSource};

/// How many places in seeds are varied for each refactoring. Those that its tests mark come first.
const MOST_SITES: u128 = 200;

pub(super) static OF_TABLES: Variations = Variations("vary-tables");
pub(super) static OF_SEEDS: Variations = Variations("vary-seeds");
pub(super) static OF_EXAMPLES: Variations = Variations("lint-examples");

/// Gives such cases a name in reports. Each is judged under the refactoring that it asks for.
pub(super) struct Variations(&'static str);

impl Refactoring for Variations {
    fn name(&self) -> &str {
        self.0
    }

    fn contract(&self) -> Contract {
        Contract::same_behaviour()
    }
}

type Table<'a> = (&'a dyn Refactoring, BoxGen<Case>);

/// The simplest case of each table, then those with one departure.
pub(super) fn table_cases(tables: &[Table<'_>]) -> BoxGen<Case> {
    in_turns(
        tables,
        tables.iter().map(|(refactoring, cases)| {
            let others = cases.tier(1).collect_vec();
            let others = Shuffled::new(others.len() as u128, 0).map(|at| others[at as usize]);
            let named = |index| {
                Some((format!("{} {}", refactoring.name(), cases.choices(index)?.id()), index))
            };
            (cases.clone(), cases.tier(0).chain(others).filter_map(named).collect())
        }),
    )
}

pub(super) fn seed_cases(tables: &[Table<'_>], seeds: &CaseSource) -> BoxGen<Case> {
    in_turns(
        tables,
        tables.iter().map(|(refactoring, _)| {
            let cases = (seeds.cases)(*refactoring);
            let count = cases.count().map_or(0, |it| it.indices()).min(MOST_SITES);
            let named =
                |index| Some((cases.choices(index)?.get(CaseOrigin::SITE)?.to_owned(), index));
            let rows = (0..count).filter_map(named).collect();
            (cases, rows)
        }),
    )
}

/// Takes turns among the listed cases of the generators, which are those of `tables`. A refactoring whose
/// table has more choices has more to get wrong, and gets more turns.
fn in_turns(
    tables: &[Table<'_>],
    listed: impl Iterator<Item = (BoxGen<Case>, Vec<(String, u128)>)>,
) -> BoxGen<Case> {
    let (generators, rows): (Vec<_>, Vec<_>) = listed.unzip();
    let rows = rows.into_iter().enumerate().flat_map(|(generator, rows)| {
        let choices = tables[generator].1.tier(1).count().max(1);
        let turns = (0..).map(move |number: usize| number * 1000 / choices.isqrt());
        turns.zip(rows.into_iter().map(move |(name, index)| (name, (generator, index))))
    });
    let rows = rows.sorted_by_key(|(turn, _)| *turn).map(|(_, row)| row);
    let case = move |(generator, index): (usize, u128)| {
        generators[generator].nth(index).ok().flatten().expect("a listed case can be built")
    };
    choices(CaseOrigin::SITE, rows).map(case).boxed()
}
