//! Random compositions of generators, held against plain lists that are built the obvious way.

use std::collections::HashSet;

use astgen_core::{rayon::iter::ParallelIterator, *};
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
    match rng.random_range(0..6) {
        4 => {
            let both = product([left.within("first"), right.within("second")]);
            (
                both.map(|it| it.join(" ")).boxed(),
                lefts.iter().cartesian_product(&rights).map(|(a, b)| pair(a, b)).collect(),
            )
        }
        5 => {
            let later = rights.into_iter().map(|(value, departures)| (value, departures + 1));
            (
                alternatives(format!("{name}-way"), [("left", left), ("right", right)]).boxed(),
                lefts.into_iter().chain(later).collect(),
            )
        }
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

#[test]
fn shards_threads_and_samples_hold_each_value_once() {
    for (seed, (generator, model)) in (0..).zip(compositions()) {
        let values = model.into_iter().map(|(value, _)| value).collect_vec();
        assert_eq!(generator.par_iter().unwrap().collect::<Vec<_>>(), values);
        let of = u128::from(seed % 5 + 1);
        let sharded = (0..of).flat_map(|index| generator.shard(index, of).unwrap());
        assert!(sharded.sorted().eq(values.iter().cloned().sorted()));
        assert!(generator.sample(seed).unwrap().sorted().eq(values.iter().cloned().sorted()));
        assert!(matches!(generator.shard(of, of).err(), Some(GenError::NoSuchShard { .. })));
    }
}

#[test]
fn a_sample_is_uniform() {
    for count in [3, 10, 100] {
        let numbers = values("n", 0..count);
        let firsts =
            (0..300 * count).map(|seed| numbers.sample(seed).unwrap().next().unwrap()).counts();
        assert!(
            firsts.len() as u64 == count && firsts.values().all(|it| (225..375).contains(it)),
            "{firsts:?}"
        );
    }
}

#[test]
fn shrinking_ends_on_a_failure_that_is_no_later() {
    for (generator, _) in compositions() {
        let fails = |value: String| weight(&value).is_multiple_of(2);
        let last = (0..generator.count().unwrap().indices())
            .rev()
            .find(|&it| generator.nth(it).unwrap().is_some_and(fails));
        let Some(last) = last else { continue };
        let shrunk = generator.shrink(last, fails);
        assert!(shrunk <= last && generator.nth(shrunk).unwrap().is_some_and(fails));
    }
    let digits = product((0..30).map(|at| values(at.to_string(), 0..10)));
    let shrunk = digits.shrink(10u128.pow(30) - 1, |digits| digits[4] > 2 && digits[20] > 6);
    assert_eq!(digits.choices(shrunk).unwrap().id(), "4=3,20=7");
}

#[test]
fn a_covering_has_every_combination_in_few_values() {
    let space = product((0..6).map(|at| values(at.to_string(), 0..3)))
        .filter(|it| it[0] != 2 || it[1] != 2);
    for (strength, most) in [(1, 4), (2, 20), (3, 70)] {
        let combinations = |value: Vec<i32>| value.into_iter().enumerate().combinations(strength);
        let covering = space.covering(strength).unwrap();
        let held: HashSet<_> =
            covering.iter().flat_map(|&it| combinations(space.nth(it).unwrap().unwrap())).collect();
        assert_eq!(held, space.iter().unwrap().flat_map(combinations).collect());
        assert!(covering.len() <= most, "{} values at strength {strength}", covering.len());
    }
}

#[test]
fn collections_have_their_known_counts_and_no_repeats() {
    let digit = || values("digit", 0..3);
    for (generator, count) in [
        (sequences("s", digit(), 0..=4), 121),
        (subsets("s", 0..7), 128),
        (permutations("p", 0..6), 720),
        (fresh_names("n", 0..9, 7), 877),
        (fresh_names("n", 0..2, 7), 64),
        (optional("o", digit()).map(Vec::from_iter).boxed(), 4),
    ] {
        assert_eq!(generator.count().unwrap().exact(), Some(count));
        assert_eq!(generator.iter().unwrap().unique().count() as u128, count);
        assert!(
            (0..count).all(|it| generator.find(&generator.choices(it).unwrap().id()) == Some(it))
        );
    }
}

#[test]
fn sharing_changes_no_value() {
    let rule = |trees: &Smaller<String>, nodes: usize| match nodes {
        0 => literal(String::new()).boxed(),
        _ => concat((0..nodes).map(|left| (trees.of(left), trees.of(nodes - 1 - left))))
            .map(|(a, b)| format!("({a}){b}"))
            .boxed(),
    };
    let plain = recursive(rule).up_to(8).iter().unwrap().collect_vec();
    assert!(plain.len() == 2056 && plain.iter().all_unique());
    assert!(recursive(rule).sharing().up_to(8).iter().unwrap().eq(plain));
}

#[test]
fn what_cannot_be_counted_is_an_error() {
    fn endless() -> BoxGen<u8> {
        values("n", 0..2).and_then(|_| endless()).boxed()
    }
    assert_eq!(endless().count(), Err(GenError::Unbounded));
    assert_eq!(
        recursive::<u8, _>(|same, size| same.of(size)).of(3).count(),
        Err(GenError::Unbounded)
    );
    assert_eq!(
        recursive(|_, _| literal(0).boxed()).of(usize::MAX).count(),
        Err(GenError::TooLarge)
    );
    assert_eq!(subsets("s", 0..128).count(), Err(GenError::Overflow));
    assert_eq!(permutations("p", 0..35).count(), Err(GenError::Overflow));
    assert!(permutations("p", 0..34).count().is_ok());
    assert!(matches!(
        subsets("s", 0..100).dependent(|_| literal(0)).count(),
        Err(GenError::TooManyParents(_))
    ));
}

#[test]
#[should_panic = "choices: a=2,b=3"]
fn a_check_reports_the_smallest_failure() {
    (values("a", 0..5), values("b", 0..5)).check(|(a, b)| assert!(a * b < 6));
}

#[test]
#[should_panic = "nothing was checked"]
fn a_check_of_nothing_fails() {
    values("n", 0..5).filter(|n| *n > 9).check(|_| ());
}

#[test]
fn a_composition_can_be_cloned_and_printed() {
    let parts = (concat([values("a", 0..2)]), product([values("b", 0..2).within("inner")]));
    let all = parts
        .map(|(a, b)| a + b[0])
        .filter(|&sum| sum > 0)
        .and_then(|&sum| values("c", 0..sum))
        .chain(literal(9))
        .labelled("kind", "all")
        .pinned("kind", "all");
    assert_eq!(all.clone().iter().unwrap().collect_vec(), [0, 0, 0, 1, 9]);
    assert!(format!("{all:?}").contains(r#"dimension: "b""#), "{all:?}");
}

#[test]
fn going_in_order_gives_the_value_of_each_index() {
    let part = |name: &'static str, size: u32| {
        (name, values("n", 0..size).filter(|n| n % 7 != 3).map(move |n| (name, n)).boxed())
    };
    let sizes = [("a", 0), ("b", 300), ("c", 0), ("d", 1), ("e", 200), ("f", 0)];
    let sum = alternatives("part", sizes.map(|(name, size)| part(name, size))).boxed();
    let pairs = (values("outer", 0..3), sum.clone(), values("inner", 0..2));
    let by_index = (0..3 * 501 * 2).filter_map(|index| pairs.nth(index).unwrap());
    assert_eq!(pairs.iter().unwrap().collect_vec(), by_index.collect_vec());

    let trees = recursive(|trees, nodes| match nodes {
        0 => literal(".".to_owned()).boxed(),
        _ => concat((0..nodes).map(|left| (trees.of(left), trees.of(nodes - 1 - left))))
            .map(|(left, right)| format!("({left}{right})"))
            .boxed(),
    });
    let by_index = trees.of(9).shard(0, 1).unwrap().collect_vec();
    assert_eq!(by_index.len(), 4862);
    assert_eq!(trees.of(9).iter().unwrap().collect_vec(), by_index);
    let (once, twice) = (trees.sharing().of(9), values("turn", 0..2));
    let shared = (twice, once).map(|(_, tree)| tree);
    assert_eq!(shared.iter().unwrap().collect_vec(), [by_index.clone(), by_index].concat());
}
