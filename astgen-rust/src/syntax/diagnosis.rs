//! Reads a reduced failure: what its input has, what the engine wrote, and where rustc objects.

mod brackets;
mod constructs;
mod macros;
mod names;
mod selection;
mod suspects;
#[cfg(test)]
mod tests;
mod wording;

use astgen_core::{Case, CompileError, Diagnosis, Program, Symptom, Target};
use itertools::Itertools;

use super::{
    edit::Edit,
    index::IndexedTree,
    reduce::gets_every_cut,
    tree::{Node, Syntax, Tree},
};
pub(super) use wording::kind;

/// A title names at most this many constructs.
const NAMED_CONSTRUCTS: usize = 2;

pub(super) fn diagnose(case: &Case, after: Option<&Program>, symptom: &Symptom) -> Diagnosis {
    let (tree, target) = (Tree::of(&case.program), &case.request.target);
    let index = IndexedTree::of(&tree);
    let constructs = constructs::of(&index, target, matches!(symptom, Symptom::Difference(_)));
    let error = if let Symptom::Rejection(error) = symptom { Some(error) } else { None };

    let mut diagnosis = Diagnosis::default();
    diagnosis.oddness = constructs.iter().map(|it| it.oddness).sum::<u32>()
        + constructs::contrivance(&index)
        + selection::oddness(&tree, target);
    diagnosis.constructs =
        constructs.iter().filter(|it| it.oddness > 0).map(|it| it.name.to_owned()).collect();
    diagnosis.fault = error.map(wording::fault).unwrap_or_default();
    let named = diagnosis.constructs.iter().take(NAMED_CONSTRUCTS).join(" and ");
    // What nearly every file has is worth a word only where there is nothing else.
    let named = constructs.first().filter(|_| named.is_empty()).map_or(&*named, |it| it.name);
    // A name says less than what it is used in, and so does a type that is not selected.
    let is_name = |it: &&Node| match it.syntax {
        Syntax::Type(_) => target.range.is_empty(),
        Syntax::Pattern(syn::Pat::Ident(_) | syn::Pat::Type(_)) => true,
        Syntax::Typed(_) => {
            tree.parent(it).is_some_and(|it| matches!(it.syntax, Syntax::Pattern(_)))
        }
        _ => matches!(it.expression(), Some(syn::Expr::Path(_))),
    };
    diagnosis.circumstance = match tree.around(target).find(|it| !is_name(it)) {
        _ if !gets_every_cut(&index) => String::new(),
        _ if !named.is_empty() => format!("when the code has {named}"),
        Some(node) => format!("on {}", wording::kind(node)),
        None => String::new(),
    };
    let result = after.map(Tree::of);
    let edit = result.as_ref().map(|result| Edit::between(&tree, result));
    let place = after.zip(error).and_then(|(after, error)| place_of(error, after));
    diagnosis.has_specific_error = error.is_some_and(wording::is_specific);
    diagnosis.site = edit.as_ref().map(|it| site(it, place.as_ref())).unwrap_or_default();
    diagnosis.is_in_written_code =
        edit.as_ref().zip(place.as_ref()).is_some_and(|(edit, it)| edit.has_written(it));
    diagnosis.suspects = suspects::of(&index, target, edit.as_ref(), error.zip(place.as_ref()));
    diagnosis
}

/// The character at which `error` points, from the `--> FILE:LINE:COLUMN` that rustc prints.
fn place_of(error: &CompileError, program: &Program) -> Option<Target> {
    let place = error.place.as_ref()?;
    let arrow = error.rendered.lines().find(|it| it.trim_start().starts_with("-->"))?;
    let column: usize = arrow.rsplit(':').next()?.trim().parse().ok()?;
    let mut lines = program.file(&place.file)?.split_inclusive('\n');
    let start: usize = lines.by_ref().take(place.line.checked_sub(1)?).map(str::len).sum();
    let (offset, character) = lines.next()?.char_indices().nth(column.checked_sub(1)?)?;
    Some(Target::new(&place.file, start + offset..start + offset + character.len_utf8()))
}

/// The syntax at rustc's `error` and around it, or else around the last change to the input.
fn site(edit: &Edit<'_>, error: Option<&Target>) -> String {
    match (error, edit.removed.last()) {
        (Some(place), _) => edit.after.around(place).take(2).map(wording::kind).join(" in "),
        (None, Some(last)) => edit
            .before
            .around(last)
            .find(|it| it.place != *last)
            .map(wording::kind)
            .unwrap_or_default()
            .to_owned(),
        (None, None) => String::new(),
    }
}
