//! Differences that only certain values show: a NaN, an overflow, a destructor, a line number.

use astgen_core::{Control, Difference, Failure, Program, Trial, Verdict};
use astgen_rust::syntax::lex;
use itertools::Itertools;
use syn::{BinOp, Expr, ExprBinary};

use super::{
    Controls,
    deletion::keeps_code,
    edit::{apply, edited, insert, source},
    placeholders::PANIC,
};
use crate::syntax_index::{SyntaxIndex, holds, range, words};

/// The reason that [`prints_position`] tests.
pub(crate) const POSITION_REASON: &str =
    "the program prints its own line or column, which an edit moves";

/// The reason that [`goes_on_after_panic`] tests.
pub(crate) const OVERFLOW_REASON: &str = "it changes what overflow does, on purpose";

/// The same lines are printed in another order, and the program has destructors. In the control the
/// destructors are empty.
pub(crate) fn reorders_drops(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> Controls {
    failure.difference()?.is_reordering().then_some(())?;
    let target = &case.request.target;
    let emptied = |path: &str, text| {
        let bodies = SyntaxIndex::of_file(text).destructors.into_iter();
        let others = bodies.filter(|it| path != target.file || !holds(it, &target.range));
        others.map(|body| (body, "{}".to_owned())).collect_vec()
    };
    let edits = emptied(&target.file, case.program.file(&target.file)?);
    let mut control = edited(case, edits).unwrap_or_else(|| (*case).clone());
    for (path, text) in
        case.program.files().filter(|it| it.0 != target.file && it.1.contains("Drop"))
    {
        control.program.set_file(path, apply(text, emptied(path, text))?);
    }
    (control.program != case.program).then(|| vec![Control::WithoutExcuse(control)])
}

/// The program has floats, and the result has other comparisons than the input. In one control a
/// NaN is less than every number and in the other greater, so that both branches are tried.
pub(crate) fn flips_float_comparison(trial: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged && has_floats(&trial.case.program))
        .then_some(())?;
    let (case, nodes) = (trial.case, SyntaxIndex::of_input(trial.case));
    let operators = |nodes| comparisons(nodes).map(|it| words(&it.op)).collect_vec();
    let after = SyntaxIndex::of_target_file(case, trial.after()?);
    (operators(&nodes) != operators(&after)).then_some(())?;

    let function = nodes.function_around(&case.request.target.range).map(|it| &it.range);
    let near = comparisons(&nodes)
        .filter(|it| function.is_none_or(|function| holds(function, &range(it))));
    let operands = near.flat_map(|it| [range(&it.left), range(&it.right)]).collect_vec();
    let controls = ["", ".ok_or(())"].into_iter().filter_map(|order| {
        let end = format!(")).filter(|it| it == it){order}");
        let edits =
            operands.iter().flat_map(|it| [insert(it.start, "Some(&("), insert(it.end, &end)]);
        edited(case, edits.collect()).map(Control::WithoutExcuse)
    });
    Some(controls.collect())
}

fn comparisons(nodes: &SyntaxIndex) -> impl Iterator<Item = &ExprBinary> {
    let orders = |op| matches!(op, BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_));
    nodes.expressions.iter().filter_map(move |it| match it {
        Expr::Binary(it) if orders(it.op) => Some(it),
        _ => None,
    })
}

fn has_floats(program: &Program) -> bool {
    let mut tokens = program.files().flat_map(|(_, text)| lex(text).unwrap_or_default());
    tokens.any(|it| {
        it.text.ends_with("f32")
            || it.text.ends_with("f64")
            || syn::parse_str::<syn::LitFloat>(&it.text).is_ok()
    })
}

/// The program reads its own line or column. In the control it always gets 0.
pub(crate) fn prints_position(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged).then_some(())?;
    let tokens = lex(source(case))?;
    let has_location = tokens.iter().any(|it| it.text == "Location" || it.text == "location");
    let without_positions = |output: &str| {
        let is_of_position = |c: char| c == ':' || c.is_ascii_digit();
        output.split(".rs:").map(|it| it.trim_start_matches(is_of_position)).join(".rs:")
    };
    // No edit can make a whole `Location` print zeros.
    if let Some([was, is]) = failure.runs.as_deref().filter(|_| has_location)
        && (was.ending, without_positions(&was.output))
            == (is.ending, without_positions(&is.output))
    {
        return Some(Vec::new());
    }
    let edits = tokens.windows(4).filter_map(|run| {
        let place = run[0].range().start..run[3].range().end;
        match run.iter().map(|it| &it.text).join("").as_str() {
            "line!()" | "column!()" => Some((place, "0u32".to_owned())),
            ".line()" | ".column()" if has_location => Some(insert(place.end, ".min(0)")),
            _ => None,
        }
    });
    Some(vec![Control::WithoutExcuse(edited(case, edits.collect())?)])
}

/// The input panics, and the result prints the same up to that point and does not.
pub(crate) fn avoids_panic(_: &Trial<'_>, failure: &Failure) -> bool {
    let runs = failure.runs.as_deref();
    runs.is_some_and(|[was, is]| {
        was.ending == PANIC && is.bytes().starts_with(was.bytes()) && is.ending != PANIC
    })
}

/// The input panics, as it does on overflow, and the result prints the same up to that point.
pub(crate) fn goes_on_after_panic(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let [was, is] = &**failure.runs.as_ref()?;
    // A `#[should_panic]` test passes in the input, and fails in the result for lack of a panic.
    let is_test = is.output.contains("did not panic")
        || failure.difference().is_some_and(Difference::is_failing_test)
            && source(trial.case).contains("should_panic");
    let goes_on = was.ending == PANIC && is.bytes().starts_with(was.bytes());
    ((goes_on || is_test) && keeps_code(trial)).then(Vec::new)
}
