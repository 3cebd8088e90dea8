//! Generators' values from a fuzzer's bytes.

use std::collections::HashSet;

use arbitrary::{Error, Unstructured};
use astgen_core::*;
use itertools::iproduct;

fn drawn<G: Gen>(generator: &G, bytes: &[u8]) -> Result<G::Item, Error> {
    from_unstructured(generator, &mut Unstructured::new(bytes))
}

#[test]
fn short_inputs_reach_every_value_and_no_hole() {
    let triples = (values("a", 0..4), values("b", 0..4))
        .filter(|(a, b)| a != b)
        .dependent(|&(a, _)| values("c", 0..a));
    let reached: HashSet<_> =
        iproduct!(0..4, 0..4, 0..4).map(|(a, b, c)| drawn(&triples, &[a, b, c]).unwrap()).collect();
    assert_eq!(reached, triples.iter().unwrap().collect());
}

#[test]
fn each_byte_makes_one_choice_and_the_rest_is_left() {
    let pairs = (values("a", 0..10), values("b", 0..10));
    let mut input = Unstructured::new(&[3, 4, 5]);
    assert_eq!(from_unstructured(&pairs, &mut input), Ok((3, 4)));
    assert_eq!(from_unstructured(&pairs, &mut input), Ok((5, 0)));
}

#[test]
fn empty_input_gives_the_simplest_value() {
    assert_eq!(drawn(&Vec::<Option<u8>>::up_to_size(9), &[]), Ok(vec![]));
    assert_eq!(drawn(&values("n", 0..10).filter(|&n| n > 6), &[]), Ok(7));
    let after_many_holes = (values("a", 0..3), permutations("order", 0..20)).filter(|it| it.0 > 0);
    assert_eq!(drawn(&after_many_holes, &[]), Ok((1, (0..20).collect())));
}

#[test]
fn a_derived_type_has_a_value_for_every_input() {
    let lists = Vec::<Option<u8>>::up_to_size(12);
    let reached: HashSet<_> = (0..500u32)
        .map(|seed| drawn(&lists, &seed.wrapping_mul(0x9e37_79b9).to_be_bytes().repeat(8)).unwrap())
        .collect();
    assert!(reached.len() > 100, "{}", reached.len());
}

#[test]
fn a_generator_without_values_is_an_error() {
    assert_eq!(drawn(&BoxGen::<u8>::empty(), &[1]), Err(Error::EmptyChoose));
    assert_eq!(drawn(&values("n", 0..9).filter(|_| false), &[1]), Err(Error::IncorrectFormat));
}

#[test]
#[should_panic = "2^128 values or more"]
fn a_generator_that_cannot_be_counted_stops_the_fuzzer() {
    let _ = drawn(&permutations("order", 0..40), &[1]);
}
