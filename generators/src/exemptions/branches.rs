//! Assists that change which code runs, on purpose. Each may change only the branch in question.

use std::ops::Range;

use astgen_core::{Control, Failure, Trial, Verdict};
use astgen_rust::syntax::lex;
use syn::{Arm, Expr};

use super::{
    Controls,
    deletion::keeps_code_outside,
    edit::{edited, insert, source},
    locals::is_mentioned,
    moves::is_moved_whole,
};
use crate::syntax_index::{SyntaxIndex, holds, range};

/// The reason that [`drops_branches`] tests.
pub(crate) const DROPPING_REASON: &str = "it drops branches on purpose";

/// The reason that [`falls_through`] tests.
pub(crate) const GUARD_REASON: &str =
    "a failed guard goes on to the next arm and a failed `if` does not, as upstream intends";

/// Errors that are to be expected when a condition, a pattern, a loop or another branch is gone: a
/// name, a label or an `else` is missing, a type is unknown, a pattern can fail, or a variable is not set or is set
/// twice.
const ERRORS_OF_DROPPING: &[&str] = &[
    "E0005",
    "E0267",
    "E0268",
    "E0282",
    "E0283",
    "E0284",
    "E0317",
    "E0381",
    "E0382",
    "E0384",
    "E0425",
    "E0426",
    "E0571",
    "E0689",
    "E0695",
    "unconditional_panic",
    "arithmetic_overflow",
];

/// What an assist drops of the `if`, `match` or loop at the target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dropped {
    /// Everything but the block at the target.
    AllButTargetBlock,
    /// The `else` at the target, with its block and the branches after it.
    ElseBranches,
}

/// The only code that is gone is what the assist was asked to drop.
pub(crate) fn drops_branches(trial: &Trial<'_>, failure: &Failure, dropped: Dropped) -> Controls {
    let (nodes, target) = (SyntaxIndex::of_input(trial.case), &trial.case.request.target.range);
    let is_branching = |it: &&Expr| {
        matches!(
            it,
            Expr::If(_) | Expr::Match(_) | Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_)
        )
    };
    let let_else = nodes.locals.iter().rfind(|it| {
        holds(&range(it), target) && it.init.as_ref().is_some_and(|init| init.diverge.is_some())
    });
    let candidates =
        nodes.around(target).find(is_branching).map(range).into_iter().chain(let_else.map(range));
    let innermost = candidates.min_by_key(Range::len)?;
    // An `else if` ends where its whole chain does, so the outermost `if` with that end is the
    // chain.
    let chain = nodes.around(target).filter(|it| matches!(it, Expr::If(_))).map(range);
    let whole = chain.filter(|it| it.end == innermost.end).last().unwrap_or(innermost);
    let keeps_block = dropped == Dropped::AllButTargetBlock;
    let kept = nodes
        .blocks
        .iter()
        .find(|it| keeps_block && (it.start..=it.start + 1).contains(&target.start));
    let may_go =
        |place: &Range<usize>| holds(&whole, place) && kept.is_none_or(|it| !holds(it, place));

    let branches = |text: &str| {
        let tokens = lex(text).unwrap_or_default();
        let keywords = ["if", "else", "match", "for", "while", "loop"];
        tokens.iter().filter(|it| keywords.contains(&it.text.as_str())).count()
    };
    let after = trial.after()?.file(&trial.case.request.target.file)?;
    let is_after_else =
        |block: &Range<usize>| source(trial.case)[..block.start].trim_end().ends_with("else");
    let follows = failure.verdict != Verdict::DoesNotCompile
        || failure.has_error_code(ERRORS_OF_DROPPING)
        // Without its `else`, an `if` gives `()`.
        || failure.has_error_code(&["E0308"]) && (!keeps_block || kept.is_some_and(is_after_else));
    (follows && branches(after) < branches(source(trial.case)) && keeps_code_outside(trial, may_go))
        .then(Vec::new)
}

/// A failed guard goes on to the next arm, and a failed `if` does not. In the control the condition
/// never fails. `find_condition` says where that condition is in the arm at the target.
pub(crate) fn falls_through(
    trial: &Trial<'_>,
    find_condition: fn(&Arm) -> Option<Range<usize>>,
) -> Controls {
    is_moved_whole(trial).then_some(())?;
    let (nodes, target) = (SyntaxIndex::of_input(trial.case), &trial.case.request.target.range);
    let arm = nodes.arms.iter().rfind(|it| holds(&range(it), target))?;
    let Range { start, end } = find_condition(arm)?;
    let control = edited(trial.case, vec![insert(start, "("), insert(end, ") || true")]);
    Some(control.map(Control::WithoutExcuse).into_iter().collect())
}

/// Where the last condition of the first `if` in the body of `arm` is.
pub(crate) fn last_condition_in_body(arm: &Arm) -> Option<Range<usize>> {
    let body = SyntaxIndex::of_expression(&arm.body);
    last_condition(body.expressions.iter().find(|it| matches!(it, Expr::If(_)))?).map(range)
}

/// The last condition of a chain of `if`s. `None` if a final `else` leaves nothing to fall through.
fn last_condition(chain: &Expr) -> Option<&Expr> {
    let Expr::If(first) = chain else { return None };
    first.else_branch.as_ref().map_or(Some(&first.cond), |(_, rest)| last_condition(rest))
}

/// The `let` at the target binds a variable that later code uses.
pub(crate) fn leaves_later_uses(trial: &Trial<'_>, failure: &Failure) -> Controls {
    // A selection may reach past the statement in which it starts.
    let (nodes, start) = (SyntaxIndex::of_input(trial.case), trial.case.request.target.range.start);
    let local = nodes.locals.iter().rfind(|it| holds(&range(it), &(start..start)))?;
    let block = nodes.blocks.iter().rfind(|it| holds(it, &range(local)))?;
    let later = source(trial.case).get(range(local).end..block.end)?;
    // The `else` of a `let` may go with it, and so may its type.
    let diverging = local.init.as_ref().and_then(|it| it.diverge.as_ref()).map(|(_, it)| range(it));
    let may_go = |place: &Range<usize>| {
        diverging.iter().chain([&range(&local.pat)]).any(|it| holds(it, place))
    };
    // The value is now dropped at the end of the empty body.
    let follows = is_mentioned(&local.pat, later) || failure.verdict == Verdict::BehaviourChanged;
    (follows && keeps_code_outside(trial, may_go)).then(Vec::new)
}
