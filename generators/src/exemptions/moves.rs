//! Assists that put code in another place or order, on purpose. That explains a failure only if the
//! code arrives as it was: with its operators, its grouping, and the places that its jumps go to.
//!
//! ```text
//! a / b $0* c    ->  c * a / b
//! ```

use std::{collections::HashMap, mem::discriminant};

use astgen_core::{Failure, Trial};
use itertools::Itertools;
use syn::{BinOp, Expr};

use super::{Controls, deletion::keeps_code};
use crate::syntax_index::{SyntaxIndex, holds, range, words};

pub(crate) fn only_moves(trial: &Trial<'_>, _: &Failure) -> Controls {
    is_moved_whole(trial).then(Vec::new)
}

pub(super) fn is_moved_whole(trial: &Trial<'_>) -> bool {
    let Some(result) = trial.after() else { return true };
    let (before, after) =
        (SyntaxIndex::of_input(trial.case), SyntaxIndex::of_target_file(trial.case, result));
    let target = trial.case.request.target.range.start;
    keeps_code(trial) && keeps_operations(&before, &after, target) && keeps_jumps(&before, &after)
}

/// Whether each operator still has its operands, except for those around the offset `target`.
fn keeps_operations(before: &SyntaxIndex, after: &SyntaxIndex, target: usize) -> bool {
    let target = target..target;
    let operator = |expression: &Expr| match expression {
        Expr::Binary(it) => Some(discriminant(&it.op)),
        _ => None,
    };
    // In a chain of one operator, such as `a - b $0- c`, only the neighbours swap.
    let chain = before.around(&target).find_map(|it| match it {
        Expr::Binary(binary) if operator(&binary.left) == operator(it) => Some(range(&binary.left)),
        _ => None,
    });
    let must_stay = |it: &&Expr| !holds(&range(it), &target) && Some(range(it)) != chain;
    let required = operations(before).filter(must_stay).map(words).counts();
    let left = operations(after).map(words).counts();
    required.iter().all(|(operation, count)| left.get(operation).is_some_and(|left| left >= count))
}

/// The casts and the unary and binary operations. `&&` is left out, because an assist may join
/// conditions with it, and how it is grouped makes no difference.
fn operations(nodes: &SyntaxIndex) -> impl Iterator<Item = &Expr> {
    nodes.expressions.iter().filter(|it| match it {
        Expr::Binary(it) => !matches!(it.op, BinOp::And(_)),
        _ => matches!(it, Expr::Cast(_) | Expr::Unary(_)),
    })
}

/// Whether no `return` or `?` has crossed into or out of a closure, which it would then leave in
/// place of the function.
fn keeps_jumps(before: &SyntaxIndex, after: &SyntaxIndex) -> bool {
    let (before, after) = (jumps(before), jumps(after));
    before.iter().all(|(place, count)| after.get(place).is_some_and(|after| after >= count))
        && after.keys().all(|place| before.contains_key(place))
}

/// The number of `return`s and `?`s, by whether they are inside a closure or an `async` block.
fn jumps(nodes: &SyntaxIndex) -> HashMap<bool, usize> {
    let is_enclosed = |jump: &Expr| {
        nodes.around(&range(jump)).any(|it| matches!(it, Expr::Closure(_) | Expr::Async(_)))
    };
    let jumps = nodes.expressions.iter().filter(|it| matches!(it, Expr::Return(_) | Expr::Try(_)));
    jumps.counts_by(is_enclosed)
}
