//! An assist is right to change nothing if its result would be the same as its input.

use astgen_core::{Case, Failure, Trial, Verdict};
use astgen_rust::syntax::{Kind, Token, lex};
use itertools::Itertools;

use super::edit::source;

/// The most tokens that are compared on each side of an operator.
const LONGEST_SIDE: usize = 256;

/// An assist that swaps two pieces of code changed nothing, because the two are equal.
pub(crate) fn flips_equal_sides(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    failure.verdict == Verdict::EmptyEdit
        && case.request.refactoring.starts_with("flip-")
        && has_equal_sides(case)
}

/// Whether the same tokens stand on both sides of the operator at the target.
fn has_equal_sides(case: &Case) -> bool {
    let tokens = lex(source(case)).unwrap_or_default();
    let cursor = case.request.target.range.start;
    let texts = |tokens: &[Token]| tokens.iter().map(|it| it.text.clone()).collect_vec();
    // An operator has up to three characters, each of which is a token.
    let operators = (0..tokens.len()).cartesian_product(1..=3).filter(|&(at, length)| {
        tokens.get(at..at + length).is_some_and(|run| {
            run.iter().all(|it| it.kind == Kind::Punctuation)
                && (run[0].range().start..=run[length - 1].range().end).contains(&cursor)
        })
    });
    let mut sides = operators.map(|(at, length)| (&tokens[..at], &tokens[at + length..]));
    sides.any(|(left, right)| {
        // An operator may have no operands at all, as in `(..)`.
        let is_bare = left.last().is_some_and(|it| it.kind == Kind::Open || it.text == "=");
        is_bare
            || (1..=left.len().min(right.len()).min(LONGEST_SIDE))
                .any(|length| texts(&left[left.len() - length..]) == texts(&right[..length]))
    })
}
