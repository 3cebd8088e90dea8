//! Programs that set off a lint, made from the example in its own explanation.
//!
//! ```text
//! if x { false } else { true }    ->  fn main() { let x: bool = true; let shown = if x { .. }; println!(..); }
//! ```
//!
//! An example leaves out its imports and declarations, and prints nothing. `complete` finds what it
//! lacks by asking the linter about guesses, and `observe` then adds what makes its values show.

mod complete;
mod draft;
mod example;
mod observe;
mod values;

use astgen_core::{Program, Target};
use itertools::izip;

use super::screen::make_safe;
pub use draft::{Complaint, Report};

/// Lints each program for one lint.
pub type Check<'a, E> = &'a dyn Fn(&[(&Program, &str)]) -> Result<Vec<Report>, E>;

/// A completed example.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// The lint that it sets off.
    pub lint: String,
    /// The program that prints its values, then the one that does not, each with the code that the lint
    /// has fixes for. They are safe to run.
    pub programs: Vec<(Program, Vec<Target>)>,
}

/// The triggers in the `explained` lints, each of which comes with its explanation. Each example gets
/// up to `rounds` rounds of guesses, and all examples share each call of `check`.
pub fn triggers<E>(
    explained: &[(String, String)],
    rounds: usize,
    check: Check<'_, E>,
) -> Result<Vec<Trigger>, E> {
    let examples = explained
        .iter()
        .flat_map(|(lint, text)| example::drafts(text).map(move |it| (lint.as_str(), it)));
    let completed = complete::complete(examples.collect(), rounds, check)?;
    let observed = observe::observe(&completed, check)?;
    let trigger = |(plain, observed): (complete::Completed<'_>, _)| {
        let programs = [observed, Some((plain.draft.program(), plain.fixes))].into_iter().flatten();
        let programs = programs.filter_map(|(program, fixes)| Some((make_safe(program)?, fixes)));
        Trigger { lint: plain.lint.to_owned(), programs: programs.collect() }
    };
    Ok(izip!(completed, observed).map(trigger).collect())
}
