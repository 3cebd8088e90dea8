//! How oracles word a failure for reports. Finding ids, which baselines hold, are made from the words
//! of a failure's `symptom`, so an oracle must never reword that.

use astgen_core::{CompileError, Failure, Promise, Verdict};
use itertools::Itertools;

/// What an oracle has to say when a build that it needs does not finish.
pub(crate) fn unbuilt(error: &CompileError) -> Failure {
    Failure::new(Verdict::Inconclusive, format!("the build did not finish: {}", error.message))
        .with_evidence(&error.rendered)
        .breaking(Promise::Compiles)
}

/// `message` without what is particular to one case: whatever is quoted, and numbers.
pub(crate) fn generalise(message: &str) -> String {
    let line = message.lines().next().unwrap_or_default();
    let unquoted = line.split('`').step_by(2).join("`_`");
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    unquoted.split(' ').map(|word| if is_number(word) { "N" } else { word }).join(" ")
}

/// The tokens around the first place where two normal forms differ, or `None` if they are equal.
pub(crate) fn first_difference(left: &[String], right: &[String]) -> Option<[String; 2]> {
    let shared = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    let excerpt =
        |tokens: &[String]| tokens.iter().skip(shared.saturating_sub(3)).take(9).join(" ");
    (left != right).then(|| [excerpt(left), excerpt(right)])
}
