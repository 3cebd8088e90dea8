//! Generators as strategies of `proptest`.

use std::fmt::Debug;

use astgen_core::*;
use itertools::Itertools;
use proptest::{
    prelude::*,
    strategy::{ValueTree, check_strategy_sanity},
    test_runner::{TestError, TestRunner},
};

fn run<S: Strategy>(strategy: S, holds: impl Fn(S::Value) -> bool) -> TestError<S::Value> {
    let test = |value| if holds(value) { Ok(()) } else { Err(TestCaseError::fail("it fails")) };
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    let rng = TestRunner::deterministic().new_rng();
    TestRunner::new_with_rng(config, rng).run(&strategy, test).unwrap_err()
}

fn shrunk<S: Strategy>(strategy: S, holds: impl Fn(S::Value) -> bool) -> S::Value {
    match run(strategy, holds) {
        TestError::Fail(_, value) => value,
        TestError::Abort(reason) => panic!("{reason}"),
    }
}

fn drawn<T: Debug>(strategy: GenStrategy<T>, times: usize) -> impl Iterator<Item = T> {
    let mut runner = TestRunner::deterministic();
    (0..times).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

#[test]
fn values_are_equally_likely_whatever_the_holes_and_branches() {
    // A choice at each fork would favour 0, and moving on from a hole would favour 90.
    let uneven = literal(0).chain(values("n", 1..100)).filter(|n| [0, 1, 2, 90].contains(n));
    let counts = drawn(strategy(uneven), 4000).counts();
    assert_eq!(counts.len(), 4);
    assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn a_rare_value_is_found() {
    let rare = values("n", 0..20_000).filter(|&n| n == 12_345);
    assert_eq!(drawn(strategy(rare), 3).collect_vec(), [12_345; 3]);
}

#[test]
fn the_whole_of_a_huge_space_is_reached() {
    let firsts = drawn(strategy(permutations("order", 0..30)), 500).map(|order| order[0]);
    assert_eq!(firsts.unique().count(), 30);
}

#[test]
fn a_generator_without_values_says_why() {
    let digits = || values("n", 0..2000);
    for (generator, expected) in [
        (BoxGen::empty(), "the generator has no values"),
        (digits().filter(|_| false).boxed(), "all 2000 are filtered out"),
        ((digits(), digits()).map(|(n, _)| n).filter(|_| false).boxed(), "values in a row"),
        (permutations("order", 0..40).map(|order| order[0]).boxed(), "2^128 values or more"),
    ] {
        let error = run(strategy(generator), |_| true);
        let is_expected = matches!(&error, TestError::Abort(it) if it.message().contains(expected));
        assert!(is_expected, "{error}");
    }
}

#[test]
fn a_failure_shrinks_to_the_simplest_choices() {
    let lists = sequences("list", values("n", 0..10), 0..=20);
    assert_eq!(shrunk(strategy(lists), |list| list.iter().all(|&n| n <= 6)), [7]);
    assert_eq!(shrunk(strategy(values("n", 0..20_000)), |n| n < 12_345), 12_345);
}

#[test]
fn shrinking_stays_out_of_holes() {
    let odd = values("n", 0..30).filter(|n| n % 2 == 1);
    assert_eq!(shrunk(strategy(odd), |n| n < 10), 11);
}

#[test]
fn it_shrinks_among_other_strategies() {
    let digit = || strategy(values("n", 0..10));
    let all = (digit(), 0..100, digit().prop_filter("is even", |n| n % 2 == 0));
    assert_eq!(shrunk(all, |(a, b, c)| a < 3 || b < 40 || c < 5), (3, 40, 6));
}

#[test]
fn it_keeps_the_contract_of_a_strategy() {
    let pairs = (values("a", 0..4), values("b", 0..3)).filter(|(a, b)| a != b);
    check_strategy_sanity(strategy(pairs), None);
}
