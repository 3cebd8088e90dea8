//! Random compositions of generators, held against plain lists that are built the obvious way.

use astgen_core::{BoxGen, Gen, GenError, Scope, Shuffled, choices, literal};
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

/// A value, and how many of its choices are not the first of their table.
type Model = Vec<(String, usize)>;

fn table(dimension: &str, rows: usize) -> (BoxGen<String>, Model) {
    let model: Model = (0..rows).map(|row| (format!("{dimension}:{row}"), row.min(1))).collect();
    let rows = model.iter().enumerate().map(|(row, (value, _))| (row.to_string(), value.clone()));
    (choices(dimension.to_owned(), rows).boxed(), model)
}

fn weight(value: &str) -> usize {
    value.bytes().map(usize::from).sum()
}

fn compose(rng: &mut Rng, name: &str, depth: u32) -> (BoxGen<String>, Model) {
    if depth == 0 {
        return match rng.random_range(0..12) {
            0 => (literal(name.to_owned()).boxed(), vec![(name.to_owned(), 0)]),
            1 => table(name, 0),
            _ => table(name, rng.random_range(1..4)),
        };
    }
    let (left, lefts) = compose(rng, &format!("{name}l"), depth - 1);
    let right_depth = rng.random_range(0..depth);
    let (right, rights) = compose(rng, &format!("{name}r"), right_depth);
    let pair = |(a, n): &(String, usize), (b, m): &(String, usize)| (format!("{a} {b}"), n + m);
    match rng.random_range(0..4) {
        0 => (
            (left, right).map(|(a, b)| format!("{a} {b}")).boxed(),
            lefts.iter().cartesian_product(&rights).map(|(a, b)| pair(a, b)).collect(),
        ),
        1 => {
            let side = String::leak(format!("{name}-side"));
            (
                left.labelled(side, "left").chain(right.labelled(side, "right")).boxed(),
                [lefts, rights].concat(),
            )
        }
        2 => (
            left.filter(|value| !weight(value).is_multiple_of(3)).boxed(),
            lefts.into_iter().filter(|(value, _)| !weight(value).is_multiple_of(3)).collect(),
        ),
        _ => {
            let dimension = format!("{name}-child");
            let children = |a: &(String, usize)| {
                table(&dimension, weight(&a.0) % 4).1.iter().map(|b| pair(a, b)).collect_vec()
            };
            let model = lefts.iter().flat_map(children).collect();
            let pairs = left.dependent(move |value| table(&dimension, weight(value) % 4).0);
            (pairs.map(|(a, b)| format!("{a} {b}")).boxed(), model)
        }
    }
}

fn compositions() -> impl Iterator<Item = (BoxGen<String>, Model)> {
    (0..400).map(|seed| compose(&mut Rng::seed_from_u64(seed), "d", 4))
}

#[test]
fn count_nth_and_iteration_agree_with_the_model() {
    let mut largest = 0;
    for (generator, model) in compositions() {
        let values = model.into_iter().map(|(value, _)| value).collect_vec();
        let count = generator.count().unwrap();
        assert_eq!(generator.iter().unwrap().collect_vec(), values);
        assert_eq!(
            (0..count.indices()).filter_map(|index| generator.nth(index).unwrap()).collect_vec(),
            values
        );
        assert!(count.exact().is_none_or(|exact| exact == values.len() as u128));
        assert!(matches!(generator.nth(count.indices()), Err(GenError::OutOfRange { .. })));
        largest = largest.max(values.len());
    }
    assert!(largest > 100, "the compositions are too small to show anything");
}

#[test]
fn tiers_hold_the_values_with_that_many_departures() {
    for (generator, model) in compositions() {
        for tier in 0..5 {
            let expected = model
                .iter()
                .filter(|(_, departures)| *departures == tier)
                .map(|(value, _)| value.clone());
            let actual = generator.tier(tier).filter_map(|index| generator.nth(index).unwrap());
            assert_eq!(actual.collect_vec(), expected.collect_vec());
        }
    }
}

#[test]
fn an_id_finds_its_value_again() {
    for (generator, _) in compositions() {
        for index in 0..generator.count().unwrap().indices().min(50) {
            let built = generator.nth_with_choices(index).unwrap().map(|(_, choices)| choices);
            assert_eq!(generator.choices(index), built);
            assert!(built.is_none_or(|choices| generator.find(&choices.id()) == Some(index)));
        }
    }
}

#[test]
fn scopes_give_each_value_once_and_the_simplest_first() {
    for (generator, model) in compositions() {
        for (scope, bound) in [(Scope::Small, 1), (Scope::Medium, 2), (Scope::Large, usize::MAX)] {
            let indices = scope.indices(&generator, 7).unwrap().collect_vec();
            let departures = indices
                .iter()
                .map(|&index| generator.choices(index).unwrap().departures().count().min(4));
            assert!(departures.is_sorted());
            assert!(indices.iter().all_unique());
            assert_eq!(
                indices.len(),
                model.iter().filter(|(_, departures)| *departures <= bound).count()
            );
            assert!(
                scope
                    .count(&generator)
                    .unwrap()
                    .exact()
                    .is_none_or(|count| count == indices.len() as u128)
            );
        }
    }
}

#[test]
fn an_id_survives_a_new_dimension_and_a_new_choice() {
    let old = (table("a", 2).0, table("b", 2).0);
    let new = (table("c", 3).0, table("a", 3).0, table("b", 4).0);
    let id = old.choices(3).unwrap().id();
    assert_eq!(
        new.nth(new.find(&id).unwrap()),
        Ok(Some(("c:0".into(), "a:1".into(), "b:1".into())))
    );
}

#[test]
fn a_huge_space_is_indexed_and_tiered_without_being_listed() {
    let digit = |name: usize| table(&name.to_string(), 10).0;
    let digits = |count| {
        (1..count).fold(digit(0), |all, next| {
            (all, digit(next)).map(|(a, b)| a + &b[b.len() - 1..]).boxed()
        })
    };
    assert_eq!(digits(30).count().unwrap().exact(), Some(10u128.pow(30)));
    assert_eq!(digits(30).nth(123 * 10u128.pow(27)), Ok(Some(format!("0:123{}", "0".repeat(27)))));
    assert_eq!(digits(30).tier(1).count(), 30 * 9);
    assert_eq!(digits(39).count(), Err(GenError::Overflow));
}

#[test]
fn a_shuffle_is_a_permutation_that_follows_its_seed() {
    for count in 0..70 {
        assert!(Shuffled::new(count, 3).sorted().eq(0..count));
    }
    assert!(Shuffled::new(100, 1).ne(Shuffled::new(100, 2)));
    assert!(Shuffled::new(u128::MAX, 1).take(100).all_unique());
}
