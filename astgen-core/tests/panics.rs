//! A panic in a generator's closure says which choices led to it.

use std::panic::{catch_unwind, panic_any};

use astgen_core::{rayon::iter::ParallelIterator, *};

fn pairs() -> impl Gen<Item = (u8, u8)> {
    (values("a", 0..3), values("b", 0..3))
}

/// Panics on one pair, which has the index 5.
fn picky(pair: (u8, u8)) -> bool {
    assert!(pair != (1, 2), "not that one");
    true
}

#[track_caller]
fn check<T>(work: impl FnOnce() -> T, expected: &str) {
    let said = catch_crash(work).err().expect("it panics").to_string();
    assert!(said.starts_with(expected), "{said}");
    assert!(said.contains("tests/panics.rs:"), "the site is not the closure's: {said}");
}

const EXPECTED: &str = "the generator panics at `a=1,b=2`: not that one";

#[test]
fn every_way_to_a_value_names_the_choices() {
    let generators = [
        pairs().map(picky).boxed(),
        pairs().filter(|&pair| picky(pair)).map(|_| true).boxed(),
        pairs().and_then(|&pair| literal(picky(pair))).boxed(),
    ];
    for generator in generators {
        check(|| generator.nth(5), EXPECTED);
        check(|| generator.nth_with_choices(5), EXPECTED);
        check(|| generator.iter().unwrap().count(), EXPECTED);
        check(|| generator.iter_with_choices().unwrap().count(), EXPECTED);
        check(|| generator.shard(1, 2).unwrap().count(), EXPECTED);
        check(|| generator.sample(1).unwrap().count(), EXPECTED);
        check(|| generator.check(drop), EXPECTED);
        check(|| generator.shrink(8, |_| false), EXPECTED);
    }
}

#[test]
#[should_panic = "the generator panics at `a=1,b=2`: not that one"]
fn another_thread_names_them_too() {
    pairs().map(picky).par_iter().unwrap().count();
}

#[test]
fn planning_a_run_names_them() {
    let filtered = pairs().filter(|&pair| picky(pair));
    check(|| Scope::Medium.count(&filtered), EXPECTED);
    check(|| filtered.find("a=1,b=2"), EXPECTED);
}

#[test]
fn the_choices_keep_their_prefix() {
    let lists = sequences("list", pairs().filter(|&pair| picky(pair)), 0..=1);
    check(|| lists.check(drop), "the generator panics at `list=1,list.0.a=1,list.0.b=2`: not");
}

#[test]
fn a_child_that_panics_while_it_is_counted_names_each_parent() {
    let nested = values("a", 0..3)
        .and_then(|&a| values("b", 0..3).and_then(move |&b| literal(picky((a, b)))));
    check(|| nested.count(), "the generator panics at `a=1`: the generator panics at `b=2`: not");
}

#[test]
fn a_payload_that_is_no_text_passes_unchanged() {
    let payload = catch_unwind(|| literal(7u8).map(|n| -> u8 { panic_any(n) }).nth(0));
    assert_eq!(payload.unwrap_err().downcast_ref(), Some(&7u8));
}

#[test]
fn two_dimensions_with_one_name_are_pointed_out() {
    let twice = (values("a", 0..3), values("a", 0..3));
    let note = "a=0 a=2; `a` names several dimensions, so use `Table::named` or `Gen::within`";
    let failed = catch_crash(|| twice.check(|pair| assert_ne!(pair, (0, 2)))).unwrap_err();
    assert!(failed.to_string().contains(note), "{failed}");
    let crashed = catch_crash(|| twice.map(|pair| assert_ne!(pair, (0, 2))).nth(2)).unwrap_err();
    assert!(crashed.to_string().contains(note), "{crashed}");
}
