//! Adds the choices that led there to a panic in one of a generator's closures.
//!
//! Nothing is recorded while all goes well. The choices are found afterwards, by describing the
//! index again.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
};

use super::{Choices, Gen};
use crate::crash;

/// The value at `index`, without its choices.
#[inline]
pub(super) fn value_at<G: Gen + ?Sized>(generator: &G, index: u128) -> Option<G::Item> {
    naming_choices(generator, index, || generator.build(index, &mut Choices::ignored()))
}

/// Runs `work`, which is about the value of `generator` at `index`.
#[inline]
pub(super) fn naming_choices<G: Gen + ?Sized, T>(
    generator: &G,
    index: u128,
    work: impl FnOnce() -> T,
) -> T {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|it| panic_again(generator, index, it))
}

#[cold]
fn panic_again<G: Gen + ?Sized>(generator: &G, index: u128, payload: Box<dyn Any + Send>) -> ! {
    crash::reword(payload, |message| {
        // A panic while counting has its choices already, and has nothing to do with `index`.
        if crash::catch_crash(|| generator.count()).is_err() {
            return message.to_owned();
        }
        // If a filter is what panics, it does so again, and leaves the choices made before it.
        let mut choices = Choices::default();
        let _ = crash::catch_crash(|| generator.describe(index, &mut choices));
        format!("the generator panics at `{}`{}: {message}", choices.id(), choices.ambiguity())
    })
}
