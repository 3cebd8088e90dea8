//! Where an expected value passes through code that is not understood, its literal is found by its
//! value. That is a guess, and verification decides.
//!
//! ```text
//! assert_eq!(next(), Version::parse("1.2").unwrap())    ->  "1.3"
//! assert_eq!(page(), include_str!("page.txt"))          ->  the file page.txt
//! ```

use std::mem::discriminant;

use itertools::Itertools;

use super::{PROTECTED, object::ValueMender, transplant::transplant};
use crate::{
    edit::Edit,
    requirement::Requirement,
    source::Place,
    term::{Node, Term},
    value::{Shape, Value},
};

impl ValueMender<'_> {
    /// Makes `term`, which came out as `was`, come out as `wanted`.
    pub(super) fn mend_by_value(
        &mut self,
        term: &Term,
        was: &Value,
        wanted: &Value,
    ) -> Result<(), String> {
        self.is_guess = true;
        self.calls.extend(term.origins().iter().filter_map(|it| it.place));
        if let Some(edit) = self.golden_file(term, was, wanted) {
            self.requirements.push(Requirement::Rewrite { guard: edit.place, edit });
            return Ok(());
        }
        let sources = term.derivation().into_iter().skip(1).filter(|it| it.place().is_some());
        let (stuck, free): (Vec<_>, Vec<_>) =
            sources.partition(|it| it.place().is_some_and(|it| self.is_protected(it)));
        // It may only have changed its type, as a list of `&str` does that becomes one of `String`.
        let as_list = |value: &Value| match value {
            Value::Compound(Shape::Unordered, parts) if parts.iter().all(|it| it.0.is_empty()) => {
                Value::Compound(Shape::List, parts.clone())
            }
            other => other.clone(),
        };
        let sorted =
            |value: &Value| value.leaves().into_iter().map(Value::to_string).sorted().collect_vec();
        let is_set = as_list(was) != *was;
        let whole = free.iter().find_map(|it| {
            let value = it.value()?;
            (value == *was || is_set && sorted(&value) == sorted(was)).then_some((it, value))
        });
        if let Some((source, value)) = whole {
            return self.mend(
                source,
                Some(&value),
                &in_order_of(&value, as_list(wanted), is_set),
                None,
            );
        }

        let literals =
            free.into_iter().filter(|it| matches!(it.node(), Node::Literal(..))).collect_vec();
        let old = literals.iter().filter_map(|it| it.value()).collect_vec();
        let printings = self.displays.clone().into_iter().chain(printings(was, wanted));
        let new = by_leaves(&old, was, wanted)
            .or_else(|| {
                printings.into_iter().find_map(|(was, wanted)| by_text(&old, &was, &wanted))
            })
            .or_else(|| sole(&old, wanted).filter(|it| *it != old));
        let new = new.ok_or(if stuck.is_empty() { super::object::UNTRACED } else { PROTECTED })?;
        literals.into_iter().zip(new).for_each(|(term, goal)| self.require(term, goal));
        Ok(())
    }

    /// The edit of the file that holds `was`, if the test does not give that to the code under test.
    fn golden_file(&self, term: &Term, was: &Value, wanted: &Value) -> Option<Edit> {
        let (was, wanted) = (as_text(was)?, as_text(wanted)?);
        let hints = |term: &Term| {
            term.source_literals()
                .iter()
                .filter_map(|it| it.text_with(&Default::default()))
                .collect_vec()
        };
        let (sources, ours, theirs) = (self.context.sources, hints(term), hints(self.actual));
        let is_input =
            |it: &&Term| it.value().as_ref().and_then(as_text).is_some_and(|it| it == was);
        let fit = |file: &Place, hints: &[String]| {
            let path = &sources.files[file.file].path;
            let parts = hints.iter().flat_map(|it| it.split('/')).filter(|it| path.contains(it));
            parts.map(str::len).sum::<usize>()
        };
        let files =
            self.context.data_files.iter().filter(|it| is_same_text(sources.text(**it), &was));
        let file = *files.max_set_by_key(|it| fit(it, &ours)).into_iter().exactly_one().ok()?;
        let shares_it =
            term.derivation().into_iter().filter(is_input).any(|read| {
                self.actual.derivation().iter().any(|it| it.identity() == read.identity())
            });
        if shares_it || fit(&file, &ours) <= fit(&file, &theirs) {
            return None;
        }
        let old = sources.text(file);
        let new = if old == was { wanted } else { transplant(&[old], &was, &wanted)?.pop()? };
        Some(Edit::new(file, new))
    }
}

/// Whether a test that read the text `file` may have made `value` of it.
pub(crate) fn is_same_text(file: &str, value: &str) -> bool {
    file.trim().lines().eq(value.trim().lines())
}

/// A text, or bytes that are one.
pub(crate) fn as_text(value: &Value) -> Option<String> {
    if let Value::Text(text) = value {
        Some(text.clone())
    } else {
        String::from_utf8(bytes(value)?).ok()
    }
}

fn bytes(value: &Value) -> Option<Vec<u8>> {
    let Value::Compound(Shape::List, items) = value else { return None };
    items
        .iter()
        .map(|(_, it)| if let Value::Int(it) = it { u8::try_from(*it).ok() } else { None })
        .collect()
}

/// The members of a set in the order in which they are `written`, and the new ones last.
fn in_order_of(written: &Value, wanted: Value, is_set: bool) -> Value {
    match (written, wanted) {
        (Value::Compound(_, old), Value::Compound(shape, mut new)) if is_set => {
            new.sort_by_key(|member| old.iter().position(|it| it == member).unwrap_or(usize::MAX));
            Value::Compound(shape, new)
        }
        (_, wanted) => wanted,
    }
}

/// The two values as texts, in each way in which a test may have written them.
fn printings(was: &Value, wanted: &Value) -> Vec<(String, String)> {
    let both = |print: &dyn Fn(&Value) -> Option<String>| print(was).zip(print(wanted));
    let hex = |gap: &'static str| {
        move |it: &Value| Some(bytes(it)?.iter().map(|it| format!("{it:02x}")).join(gap))
    };
    let all = [both(&as_text), both(&hex("")), both(&hex(" ")), both(&|it| Some(it.to_string()))];
    all.into_iter().flatten().collect()
}

/// The new values of `literals`, if each part that changed is one of them.
fn by_leaves(literals: &[Value], was: &Value, wanted: &Value) -> Option<Vec<Value>> {
    let (mut new, leaves) = (literals.to_vec(), was.leaves());
    for (old, changed) in was.changes(wanted) {
        let holders = literals.iter().positions(|it| it.is_close_to(old)).collect_vec();
        let twins = leaves.iter().filter(|it| **it == old).collect_vec();
        // Several literals with one value are taken to come out in their order.
        let holder = match holders[..] {
            [only] => only,
            _ if holders.len() == twins.len() => {
                holders[twins.iter().position(|it| std::ptr::eq(**it, old))?]
            }
            _ => return None,
        };
        new[holder] = changed.clone();
    }
    Some(new).filter(|it| it.iter().map(discriminant).eq(literals.iter().map(discriminant)))
}

fn by_text(literals: &[Value], was: &str, wanted: &str) -> Option<Vec<Value>> {
    let texts = literals.iter().map(Value::plain_text).collect_vec();
    let new = transplant(&texts.iter().map(String::as_str).collect_vec(), was, wanted)?;
    let values = literals.iter().zip(texts).zip(new).map(|((value, old), new)| match value {
        _ if old == new => Some(value.clone()),
        Value::Text(_) => Some(Value::Text(new)),
        _ => Some(Value::parse(&new)).filter(|it| discriminant(it) == discriminant(value)),
    });
    values.collect()
}

/// For a value that wraps its one literal, such as a snapshot, and is compared with a plain one.
fn sole(literals: &[Value], wanted: &Value) -> Option<Vec<Value>> {
    match (literals, wanted) {
        ([Value::Text(old)], Value::Text(new)) if old.contains('\n') => {
            let indented = old.lines().filter(|it| !it.trim().is_empty());
            let margin = indented.map(|it| it.len() - it.trim_start().len()).min()?;
            let was = old
                .trim()
                .split('\n')
                .enumerate()
                .map(|(at, it)| if at == 0 { it } else { it.get(margin..).unwrap_or("") })
                .join("\n");
            by_text(literals, &was, new.trim_end())
        }
        ([old], _) if discriminant(old) == discriminant(wanted) => Some(vec![wanted.clone()]),
        _ => None,
    }
}
