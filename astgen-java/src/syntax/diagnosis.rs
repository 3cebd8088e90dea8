//! Reads a reduced failure: what its input has, what the engine wrote, and where javac objects.

mod changes;
mod constructs;
mod suspects;
#[cfg(test)]
mod tests;
mod wording;

use astgen_core::{Case, CompileError, Diagnosis, Program, Symptom, Target};
use itertools::Itertools;

use super::tree::{Node, Tree};
use changes::Changes;
pub(super) use wording::kind_in_words;

/// A title names at most this many constructs.
const NAMED_CONSTRUCTS: usize = 2;

/// What the texts of a reduced `case` and of its result say about the failure.
pub(crate) fn diagnose(case: &Case, after: Option<&Program>, symptom: &Symptom) -> Diagnosis {
    let mut diagnosis = Diagnosis::default();
    let error = if let Symptom::Rejection(error) = symptom { Some(error) } else { None };
    if let Some(error) = error {
        (diagnosis.fault, diagnosis.has_specific_error) = wording::fault(error);
    }
    let Some(before) = Tree::of(&case.program) else { return diagnosis };
    let constructs = constructs::of(&before, &case.request);
    diagnosis.oddness = constructs.iter().map(|it| it.oddness).sum();
    diagnosis.constructs = constructs.into_iter().map(|it| it.name).collect();
    if !diagnosis.constructs.is_empty() {
        let named = diagnosis.constructs.iter().take(NAMED_CONSTRUCTS).join(" and ");
        diagnosis.circumstance = format!("when the code has {named}");
    }

    let Some((program, result)) = after.and_then(|it| Some((it, Tree::of(it)?))) else {
        return diagnosis;
    };
    let changes = Changes::between(&before, &result);
    match error.and_then(|it| result.at(&place_of(it, program)?)) {
        Some(node) => {
            diagnosis.site = site(node);
            diagnosis.is_in_written_code = changes.has_written_in(node);
        }
        None => diagnosis.site = changes.last_removed().map(site).unwrap_or_default(),
    }
    diagnosis.suspects = suspects::of(&case.request, &changes, symptom);
    diagnosis
}

/// The code at which `error` points, or else its line.
fn place_of(error: &CompileError, program: &Program) -> Option<Target> {
    let place = error.place.as_ref()?;
    if let Some(bytes) = &place.bytes {
        return Some(Target::new(&place.file, bytes.clone()));
    }
    let mut lines = program.file(&place.file)?.split_inclusive('\n');
    let start: usize = lines.by_ref().take(place.line.checked_sub(1)?).map(str::len).sum();
    let line = lines.next()?.trim_end();
    Some(Target::new(&place.file, start + line.len() - line.trim_start().len()..start + line.len()))
}

/// The syntax at `node`. What is around an expression counts only for a name, which says little.
fn site(node: Node<'_>) -> String {
    let around = [node].into_iter().chain(node.ancestors());
    let telling =
        around.filter(|it| !it.is_token() || it.is_identifier()).map(kind_in_words).dedup();
    telling.take(if node.is_identifier() { 2 } else { 1 }).join(" in ")
}
