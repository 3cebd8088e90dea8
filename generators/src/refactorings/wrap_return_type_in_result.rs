//! A function returns a `Result` of what it returned. The user fills in the error type.
//!
//! ```text
//! fn h() -> $0u32 { 1 }    ->  fn h() -> Result<u32, _> { Ok(1) }
//! ```

use astgen_core::{Control, Failure, Promise, Trial, Verdict};
use itertools::Itertools;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        deletion::keeps_code,
        edit::apply,
        placeholders::is_ambiguous,
        signatures::{CALLERS_REASON, has_callers},
    },
    expected_edit::ExpectedEdit,
    programs::return_types::returning,
    syntax_index::{SyntaxIndex, range},
};

pub(super) fn entry() -> Entry {
    assist("wrap-return-type-in-result")
        .in_family("wrap-return-type")
        .promising(Promise::Parses, "it leaves `_` for the error type", leaves_error_type)
        .except_if_explained("callers", CALLERS_REASON, has_callers)
        .with_sources(returning(|ty, value| [ty, value]))
        .with_structure(ExpectedEdit::local().more("Result").check())
}

/// The result has `_` for its error type. With `()` in that place, it must build.
fn leaves_error_type(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let (case, mut completed) = (trial.case, trial.after()?.clone());
    keeps_code(trial).then_some(())?;
    let nodes = SyntaxIndex::of_target_file(case, &completed);
    let text = completed.file(&case.request.target.file)?.to_owned();
    let outputs = nodes.functions.iter().map(|it| range(&it.signature.output));
    let gaps = outputs.filter_map(|output| {
        let start = output.start + text.get(output.clone())?.strip_suffix("_>")?.len();
        Some((start..start + 1, "()".to_owned()))
    });
    let gaps = gaps.collect_vec();
    if gaps.is_empty() {
        // No function has the `_`, so a closure does, where it is allowed. The compiler may then
        // fail to infer it, or the closure's callers see the `Result`.
        return (is_ambiguous(failure) || failure.verdict == Verdict::BehaviourChanged)
            .then(Vec::new);
    }
    completed.set_file(&case.request.target.file, apply(&text, gaps)?);
    Some(vec![Control::Completed(completed)])
}
