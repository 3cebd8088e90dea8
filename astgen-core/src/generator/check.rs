//! Checks a property on every value. [`Gen::check`] documents it.

use std::fmt::Debug;

use super::{Choices, Gen, value_at};
use crate::catch_crash;

#[track_caller]
pub(super) fn check<G: Gen<Item: Debug>>(generator: &G, mut property: impl FnMut(G::Item)) {
    let count = match generator.count() {
        Ok(count) => count.indices(),
        Err(error) => panic!("{error}"),
    };
    let mut passed = 0u128;
    for index in 0..count {
        let Some(value) = value_at(generator, index) else { continue };
        if let Err(crash) = catch_crash(|| property(value)) {
            let mut choices = Choices::default();
            let value = generator.build(index, &mut choices).expect("a generator repeats itself");
            panic!(
                "the property fails on value {index}, after {passed} that pass\nchoices: {}{}\nvalue: {value:#?}\n{crash}",
                choices.id(),
                choices.ambiguity()
            );
        }
        passed += 1;
    }
    assert!(passed > 0, "the generator has no values, so nothing was checked");
}
