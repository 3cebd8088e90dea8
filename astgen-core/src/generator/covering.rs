//! A few values that hold every combination of some number of choices. [`Gen::covering`] documents
//! it.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::{Choices, Fork, Gen};

const PATIENCE: usize = 16;

/// Choices by their numbers, in rising order.
type ChoiceCombination = Vec<usize>;

#[derive(Default)]
struct ChoiceNumbers(HashMap<(String, String), usize>);

impl ChoiceNumbers {
    fn of(&mut self, (dimension, name): (&str, &str)) -> usize {
        let next = self.0.len();
        *self.0.entry((dimension.to_owned(), name.to_owned())).or_insert(next)
    }

    /// A value with too few choices has one combination: all of them.
    fn combinations(&mut self, choices: &Choices, strength: usize) -> Vec<ChoiceCombination> {
        let made =
            choices.iter().map(|it| self.of((it.dimension(), it.name()))).sorted().collect_vec();
        made.iter().copied().combinations(strength.min(made.len())).collect()
    }
}

pub(super) fn covering(generator: &impl Gen, strength: usize) -> Vec<u128> {
    let mut numbers = ChoiceNumbers::default();
    // Each combination, with the simplest value that has it.
    let mut missing = BTreeMap::new();
    for index in (0..=strength).flat_map(|tier| generator.tier(tier)) {
        for combination in
            generator.choices(index).iter().flat_map(|it| numbers.combinations(it, strength))
        {
            missing.entry(combination).or_insert(index);
        }
    }

    let mut indices = Vec::new();
    while let Some((wanted, witness)) = missing.pop_first() {
        // If a filter has removed the greedy value, try again without each of its choices in turn.
        let packed = (0..PATIENCE).find_map(|attempt| {
            let index = pack(generator, &wanted, &missing, &mut numbers, attempt.checked_sub(1))?;
            numbers
                .combinations(&generator.choices(index)?, strength)
                .contains(&wanted)
                .then_some(index)
        });
        let index = packed.unwrap_or(witness);
        let held = generator.choices(index).map(|it| numbers.combinations(&it, strength));
        held.iter().flatten().for_each(|combination| _ = missing.remove(combination));
        indices.push(index);
    }
    indices
}

/// The index with `wanted` whose other choices each add the most of what is `missing`. The choice at
/// the position `plain` is the simplest instead.
fn pack(
    generator: &impl Gen,
    wanted: &[usize],
    missing: &BTreeMap<ChoiceCombination, u128>,
    numbers: &mut ChoiceNumbers,
    plain: Option<usize>,
) -> Option<u128> {
    let mut made = Vec::new();
    generator.locate(&mut |fork: Fork<'_>| {
        let offered = (0..fork.ways()).filter_map(|way| Some((way, numbers.of(fork.choice(way)?))));
        let gain = |choice: usize| {
            let company = made
                .iter()
                .chain(wanted)
                .copied()
                .unique()
                .combinations(wanted.len().saturating_sub(1));
            let added =
                company.map(|others| others.into_iter().chain([choice]).sorted().collect_vec());
            if plain == Some(made.len()) {
                0
            } else {
                added.filter(|it| missing.contains_key(it)).count()
            }
        };
        let best =
            offered.rev().max_by_key(|&(_, choice)| (wanted.contains(&choice), gain(choice)));
        made.extend(best.map(|(_, choice)| choice));
        Some(best.map_or(0, |(way, _)| way))
    })
}
