//! A struct or a variant that has gained or lost a field, and an enum that has gained a variant.
//!
//! ```text
//! Item { name }    ->  Item { name, count: 0 }        Fault::Large    ->  Fault::Large(0)
//! ```

use itertools::Itertools;
use syn::{Expr, Pat};

use super::{
    compile_error::CompileError,
    fix::Fix,
    invent::{self, MAX_VALUES},
};
use crate::{
    api::{ApiItem, Kind},
    edit::appending,
    source::Place,
    test_code::last_name,
};

pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let written = error
        .around
        .expressions
        .iter()
        .rev()
        .find_map(|it| if let Expr::Struct(it) = it { Some(it) } else { None });
    match (error.code, written) {
        ("E0063", Some(written)) => missing(error, written),
        ("E0559" | "E0560", Some(written)) => Vec::from_iter(surplus(error, written)),
        ("E0004", _) => Vec::from_iter(further_arm(error)),
        (
            "E0023" | "E0027" | "E0164" | "E0308" | "E0532" | "E0533" | "E0769" | "E0277" | "E0369"
            | "E0618",
            _,
        ) => reshaped(error).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// The struct or the variant at `path`.
fn definition<'e>(error: &CompileError<'e>, path: &syn::Path) -> Option<&'e ApiItem> {
    let owner = path.segments.iter().nth_back(1).map(|it| it.ident.to_string());
    let all = error
        .changes
        .now
        .named(&last_name(path))
        .filter(|it| matches!(it.kind, Kind::Type | Kind::Variant));
    all.max_by_key(|it| it.owner == owner)
}

/// A weak fix. Unless the value is an expected one, the code under test is given what was invented.
fn invented(error: &CompileError<'_>, place: Place, text: String) -> Fix {
    let statement =
        error.around.statements.last().and_then(|it| error.text(it)).unwrap_or_default();
    let is_argument = error.around.expressions.iter().any(|it| {
        super::call::Call::of(it).is_some_and(|it| it.name.starts_with(char::is_lowercase))
    });
    let is_expected = error.comparison().is_some() && !is_argument
        || statement.starts_with("let expected")
        || statement.starts_with("let want");
    Fix::replacing("field", place, text).guessed_if(!is_expected).weak_if(true)
}

/// A function that now reads the `field` may have had its value.
fn value(error: &CompileError<'_>, field: &String, ty: &str, choice: usize) -> String {
    let readers = error
        .changes
        .now
        .items
        .iter()
        .filter(|it| it.kind == Kind::Function && it.body.contains(field));
    let reader = readers
        .flat_map(|it| error.changes.functions(&it.name))
        .find(|(old, new)| !old.body.contains(field) && new.body.contains(field));
    invent::values(error.changes, ty, reader)
        .into_iter()
        .take(choice + 1)
        .next_back()
        .unwrap_or_default()
}

fn missing(error: &CompileError<'_>, written: &syn::ExprStruct) -> Vec<Fix> {
    let Some(braces) = error.sources.place(written.brace_token.span.join()) else {
        return Vec::new();
    };
    let is_written =
        |name: &String| written.fields.iter().any(|it| error.text(&it.member) == Some(name));
    let fields = definition(error, &written.path)
        .into_iter()
        .flat_map(|it| &it.parameters)
        .filter(|it| !is_written(&it.0))
        .collect_vec();
    let each = (0..MAX_VALUES).filter(|_| !fields.is_empty()).map(|choice| {
        fields
            .iter()
            .map(|(name, ty)| format!("{name}: {}", value(error, name, ty, choice)))
            .join(", ")
    });
    let has_default = definition(error, &written.path)
        .is_some_and(|it| error.changes.now.members(&it.name).any(|it| it.name == "default"));
    // A `Default` that is written by hand says what the old behaviour was.
    let rest = "..Default::default()".to_owned();
    let forms = if has_default {
        [rest].into_iter().chain(each).collect_vec()
    } else {
        each.chain([rest]).collect()
    };
    let fixes = forms.into_iter().map(|form| {
        let (place, text) = appending(error.sources, braces, &form);
        invented(error, place, text.replace("..Default::default(),", "..Default::default()"))
    });
    fixes.collect()
}

fn surplus(error: &CompileError<'_>, written: &syn::ExprStruct) -> Option<Fix> {
    let at = written
        .fields
        .iter()
        .position(|it| error.sources.written(it).is_some_and(|it| it.holds(error.place)))?;
    let place = |at: usize| error.sources.written(written.fields.iter().nth(at)?);
    let own = place(at)?;
    let gone = match (place(at + 1), at.checked_sub(1).and_then(place)) {
        (Some(next), _) => Place { end: next.start, ..own },
        (None, Some(before)) => Place { start: before.end, ..own },
        (None, None) => own,
    };
    Some(Fix::replacing("field", gone, "").weak_if(true))
}

/// For a variant that was written with fewer fields than it has, or with some that it no longer has.
fn reshaped(error: &CompileError<'_>) -> Option<Vec<Fix>> {
    let sources = error.sources;
    if let Some(pattern) = error.around.patterns.last() {
        let (path, count) = match pattern {
            Pat::Path(it) => (&it.path, 0),
            Pat::TupleStruct(it) => (&it.path, it.elems.len()),
            Pat::Struct(it) if error.code == "E0027" => {
                let (place, text) =
                    appending(sources, sources.place(it.brace_token.span.join())?, "..");
                return Some(vec![Fix::replacing("field", place, text.replace("..,", ".."))]);
            }
            _ => return None,
        };
        let (fields, path) = (
            &definition(error, path).filter(|_| error.code != "E0308")?.parameters,
            error.text(path)?,
        );
        let text = match (pattern, fields.first()) {
            (_, None) => path.to_owned(),
            (Pat::TupleStruct(it), Some((name, _))) if !name.is_empty() => {
                format!(
                    "{path} {{ {}, .. }}",
                    fields
                        .iter()
                        .zip(&it.elems)
                        .map(|((name, _), it)| error
                            .text(it)
                            .filter(|it| it != name)
                            .map_or(name.clone(), |it| format!("{name}: {it}")))
                        .join(", ")
                )
            }
            (Pat::TupleStruct(it), _) if count < fields.len() => {
                format!("{path}({}, ..)", error.text(&it.elems)?)
            }
            (_, Some((name, _))) if count == 0 => {
                format!("{path}{}", if name.is_empty() { "(..)" } else { " { .. }" })
            }
            _ => return None,
        };
        return Some(vec![Fix::replacing("field", sources.written(pattern)?, text)]);
    }
    let is_callee = |it: &&Expr| matches!(it, Expr::Call(call) if sources.written(&call.func) == Some(error.place));
    let whole = error.around.expressions.iter().rev().find(is_callee).or(error.expression())?;
    let (path, given) = match whole {
        Expr::Path(it) => (&it.path, Vec::new()),
        Expr::Call(it) if let Expr::Path(function) = &*it.func => {
            (&function.path, it.args.iter().filter_map(|it| error.text(it)).collect())
        }
        _ => return None,
    };
    let item = definition(error, path).filter(|it| it.kind == Kind::Variant)?;
    let (is_named, path) = (item.parameters.iter().any(|it| !it.0.is_empty()), error.text(path)?);
    let fixes = (0..MAX_VALUES)
        .filter(|_| is_named || given.len() != item.parameters.len())
        .filter_map(|choice| {
            let values = item.parameters.iter().enumerate().map(|(at, (name, ty))| {
                (
                    &**name,
                    given
                        .get(at)
                        .map_or_else(|| value(error, name, ty, choice), |&it| it.to_owned()),
                )
            });
            let text = crate::value::Shape::Named(path.to_owned()).write(values);
            let place = sources.written(whole)?;
            Some(if given.len() == item.parameters.len() {
                Fix::replacing("field", place, text)
            } else {
                invented(error, place, text)
            })
        });
    Some(fixes.collect())
}

/// A test that never met the new variants is not to meet them now.
fn further_arm(error: &CompileError<'_>) -> Option<Fix> {
    let choice = error
        .around
        .expressions
        .iter()
        .rev()
        .find_map(|it| if let Expr::Match(it) = it { Some(it) } else { None })?;
    let last = choice.arms.last()?;
    let place = error.sources.place_of(last)?;
    let comma = if last.comma.is_some() || matches!(*last.body, Expr::Block(_)) { "" } else { "," };
    Some(Fix::replacing(
        "variant",
        place.at(place.end),
        format!("{comma}{}_ => unreachable!(),", error.sources.line_break(place)),
    ))
}
