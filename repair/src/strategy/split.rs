//! Gives an assertion an expected value of its own, where the one that it has is also an input, or
//! serves other runs that now need something else.
//!
//! ```text
//! assert_eq!(tidy(text), text)                    ->  assert_eq!(tidy(text), "a, b")
//! fn same(text: &str) { .. text .. } same("a,b")  ->  fn same(text: &str, expected: &str) { .. expected .. } same("a,b", "a, b")
//! for text in ["a", "a,b"] { .. text .. }         ->  for (text, expected) in [("a", "a"), ("a,b", "a, b")] { .. expected .. }
//! ```

use std::collections::BTreeMap;

use itertools::Itertools;
use syn::{Expr, Item, Stmt, Token, Type, parse::Parser, punctuated::Punctuated, spanned::Spanned};

use super::{EvaluatedPredicate, Proposal, equality, literal};
use crate::{
    assertion::PredicateKind,
    edit::{Edit, appending},
    enclosing::Enclosing,
    frame::{Frame, FrameKind},
    requirement::Requirement,
    source::{Place, Sources},
    term::{Node, Role, Term},
    tokens::identifiers,
    value::Value,
};

/// One execution of the assertion.
struct Run<'a> {
    /// The failing test that it belongs to.
    test: Option<usize>,
    /// The expression that is to differ from run to run.
    point: Place,
    /// Those through which it was reached, and that have not been passed yet.
    frames: &'a [Frame],
    old: String,
    new: String,
    ty: String,
    is_weak: bool,
}

/// A proposal for each failing test among the `executions` of one predicate, each of which comes with
/// its test if that is to be repaired.
pub(super) fn propose(
    executions: &[(Option<usize>, EvaluatedPredicate<'_>)],
) -> BTreeMap<usize, Proposal> {
    let mut proposals = BTreeMap::new();
    let failed = executions.iter().filter(|(test, it)| test.is_some() && !it.event.passed);
    let Some((side, first)) = failed.clone().find_map(|(_, it)| Some((side(it)?, it))) else {
        return proposals;
    };
    let sources = first.context.sources;
    for point in failed.filter_map(|(_, it)| point(it, side)).unique() {
        let is_operand = operand(first, side) == Some(point);
        let own = executions.iter().filter(|(_, it)| {
            is_operand
                || it.terms[side].source_literals().iter().any(|it| it.place() == Some(point))
        });
        let Some(runs) = own
            .map(|(test, it)| run(*test, it, side, point, is_operand))
            .collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let mut splitter = Splitter { sources, shared: Vec::new(), own: Vec::new() };
        let tests = runs
            .iter()
            .filter(|it| it.old != it.new)
            .filter_map(|it| Some((it.test?, it.is_weak)))
            .into_group_map();
        let Some(lifted) = splitter.lift(runs) else { continue };
        splitter.write(point, lifted, |it| it.to_owned());
        for (test, weak) in tests {
            let own = splitter.own.iter().filter(|(it, _)| it.contains(&test)).map(|(_, it)| it);
            let requirements = splitter.shared.iter().chain(own).cloned().map(Requirement::Edit);
            let proposal = proposals
                .entry(test)
                .or_insert_with(|| Proposal::guess("split", Vec::new(), false));
            proposal.requirements.extend(requirements);
            proposal.is_weak |= weak.contains(&true);
        }
    }
    proposals
}

fn side(evaluated: &EvaluatedPredicate<'_>) -> Option<usize> {
    let is_equality =
        matches!(evaluated.predicate.kind, PredicateKind::Equal | PredicateKind::Near)
            && !evaluated.predicate.is_negated;
    let side = is_equality.then(|| evaluated.expected_side().ok())??;
    (evaluated.terms[side].role() < Role::Computed).then_some(side)
}

/// Where the operand stands in the assertion, which may be in a macro's body.
fn operand(evaluated: &EvaluatedPredicate<'_>, side: usize) -> Option<Place> {
    let written = evaluated.site.assertion.as_ref()?.predicates.first()?.operands.get(side)?;
    evaluated.context.sources.written(written)
}

/// The literal that changed, if it is written in the helper or the loop, and else the whole operand.
fn point(evaluated: &EvaluatedPredicate<'_>, side: usize) -> Option<Place> {
    let is_within = |place: &Place| {
        !evaluated.context.protected.has(*place)
            && evaluated.frames.iter().any(|it| it.body.holds(*place))
    };
    let literal = changed_literal(evaluated, side).and_then(|(it, _)| it.place());
    literal.filter(is_within).or_else(|| operand(evaluated, side))
}

/// The one literal that has to change, and its new value.
fn changed_literal<'e>(
    evaluated: &'e EvaluatedPredicate<'_>,
    side: usize,
) -> Option<(&'e Term, Value)> {
    let (was, wanted) = (evaluated.value(side)?, equality::wanted(evaluated, side)?);
    let [(old, new)] = was.changes(&wanted)[..] else { return None };
    let is_it = |it: &&Term| matches!(it.node(), Node::Literal(literal, value) if value == old && literal.segment.is_none());
    Some((
        evaluated.terms[side].source_literals().into_iter().filter(is_it).exactly_one().ok()?,
        new.clone(),
    ))
}

fn run<'a>(
    test: Option<usize>,
    evaluated: &EvaluatedPredicate<'a>,
    side: usize,
    point: Place,
    is_operand: bool,
) -> Option<Run<'a>> {
    let (context, term) = (evaluated.context, &evaluated.terms[side]);
    let was = evaluated.value(side)?;
    let changes = test.is_some() && !evaluated.event.passed;
    let wanted = if changes { equality::wanted(evaluated, side)? } else { was.clone() };
    let literal = if is_operand {
        term
    } else {
        term.source_literals().into_iter().find(|it| it.place() == Some(point))?
    };
    let ty = evaluated.ty(side).filter(|_| is_operand);
    let is_bare = ty.as_ref().is_none_or(|it| {
        ["&str", "str"].contains(&&*plain_type(it))
            || was.number().is_some() && !matches!(it, Type::Reference(_))
    });
    let (old, new, ty) = match literal.node() {
        Node::Literal(written, value) if is_bare => {
            let old = context.sources.text(written.place);
            let new = match changes {
                true if is_operand => literal::restyled(old, &wanted)?,
                true => literal::restyled(
                    old,
                    &changed_literal(evaluated, side)
                        .filter(|(it, _)| it.place() == Some(point))?
                        .1,
                )?,
                false => old.to_owned(),
            };
            let ty = match value {
                Value::Text(_) => "&str".to_owned(),
                _ => evaluated.ty(side).map(|it| plain_type(&it))?,
            };
            (old.to_owned(), new, ty)
        }
        _ => {
            let write = |value: &Value| context.types.write(value, ty.as_ref(), None, point.file);
            (write(&was)?, write(&wanted)?, plain_type(ty.as_ref()?))
        }
    };
    // A literal in place of a formula, or of a second implementation, says less than that did.
    let is_formula = term
        .derivation()
        .iter()
        .any(|it| it.origin().is_some() || matches!(it.node(), Node::Arithmetic(..)));
    let is_weak = is_operand && is_formula || equality::is_flip(term, Some(&was), &wanted);
    Some(Run { test, point, frames: evaluated.frames, old, new, ty, is_weak })
}

/// A type as `type_name` gives it, without its paths.
fn plain_type(ty: &Type) -> String {
    let text = quote::ToTokens::to_token_stream(ty).to_string();
    let words = text.split(' ').collect_vec();
    let is_in_path = |at: usize| words[at] == "::" || words.get(at + 1) == Some(&"::");
    (0..words.len()).filter(|&at| !is_in_path(at)).map(|at| words[at]).join("").replace(',', ", ")
}

/// The expression for a point: as it is while its tests are left alone, and once they are repaired.
struct Lifted {
    old: String,
    new: String,
    tests: Vec<usize>,
}

struct Splitter<'s> {
    sources: &'s Sources,
    /// The edits without which none of the tests compiles.
    shared: Vec<Edit>,
    /// Those that only these tests need.
    own: Vec<(Vec<usize>, Edit)>,
}

impl Splitter<'_> {
    /// What to write at the point of `runs`. Where they differ, that is a new parameter of the
    /// nearest frame, and each of its calls is a point in turn.
    fn lift(&mut self, runs: Vec<Run<'_>>) -> Option<Lifted> {
        let first = runs.first()?;
        if runs.iter().map(|it| (&it.old, &it.new)).all_equal() {
            let tests = runs.iter().filter_map(|it| it.test).collect();
            return Some(Lifted { old: first.old.clone(), new: first.new.clone(), tests });
        }
        let ty = first.ty.clone();
        let calls = runs.into_iter().map(|run| {
            let at = run.frames.iter().rposition(|it| it.body.holds(run.point))?;
            Some((
                run.frames[at],
                Run { point: run.frames[at].arguments, frames: &run.frames[..at], ..run },
            ))
        });
        let calls = calls.collect::<Option<Vec<_>>>()?;
        let frame =
            *calls.iter().map(|(it, _)| it).unique_by(|it| it.parameters).exactly_one().ok()?;
        let taken = identifiers(self.sources.text(frame.body).parse().ok()?);
        let name = ["expected", "expected_value", "expected_now"]
            .into_iter()
            .find(|it| !taken.contains(*it))?;
        let (parameter, used) = match frame.kind {
            FrameKind::Function => (format!("{name}: {ty}"), name.to_owned()),
            FrameKind::Macro => (format!("${name}:expr"), format!("${name}")),
            FrameKind::Row { is_borrowed, .. } => {
                (name.to_owned(), format!("{}{name}", if is_borrowed { "*" } else { "" }))
            }
        };
        let is_table = matches!(frame.kind, FrameKind::Row { .. });
        let pattern = self.sources.text(frame.parameters);
        let parameters = Place {
            start: frame.parameters.end - pattern.trim_start_matches('&').len(),
            ..frame.parameters
        };
        let is_new_tuple = is_table && !self.sources.text(parameters).starts_with('(');
        self.extend(
            parameters,
            is_new_tuple,
            Lifted { old: parameter.clone(), new: parameter, tests: Vec::new() },
        );
        if let Some(row) = self.row_type(frame).filter(|_| is_table) {
            self.extend(row, is_new_tuple, Lifted { old: ty.clone(), new: ty, tests: Vec::new() });
        }
        let by_call = calls.into_iter().into_group_map().into_iter();
        let by_call = by_call
            .map(|(call, runs)| Some((self.arguments(call)?, runs)))
            .collect::<Option<Vec<_>>>()?;
        for (arguments, runs) in by_call.into_iter().sorted_by_key(|it| it.0) {
            let lifted = self.lift(runs)?;
            self.extend(arguments, is_new_tuple, lifted);
        }
        Some(Lifted { old: used.clone(), new: used, tests: Vec::new() })
    }

    /// Adds `item` to the bracketed `list`, or if that `is_single`, makes a pair of the two.
    fn extend(&mut self, list: Place, is_single: bool, item: Lifted) {
        let sources = self.sources;
        match is_single {
            true => self.write(list, item, |it| format!("({}, {it})", sources.text(list))),
            false => self
                .write(appending(sources, list, "").0, item, |it| appending(sources, list, it).1),
        }
    }

    fn write(&mut self, place: Place, lifted: Lifted, text: impl Fn(&str) -> String) {
        self.shared.push(Edit::fallback(place, text(&lifted.old)));
        if lifted.old != lifted.new {
            self.own.push((lifted.tests, Edit::new(place, text(&lifted.new))));
        }
    }

    /// The arguments of a call, or the row of a table.
    fn arguments(&self, frame: Frame) -> Option<Place> {
        let FrameKind::Row { position, .. } = frame.kind else { return Some(frame.arguments) };
        let list = self.sources.text(frame.arguments);
        let rows = Punctuated::<Expr, Token![,]>::parse_terminated
            .parse_str(list.get(1..list.len() - 1)?)
            .ok()?;
        let (range, start) =
            (rows.iter().nth(position)?.span().byte_range(), frame.arguments.start + 1);
        Some(Place { start: start + range.start, end: start + range.end, ..frame.arguments })
    }

    /// Where the type of a table's rows is written.
    fn row_type(&self, frame: Frame) -> Option<Place> {
        let around = Enclosing::of(self.sources, frame.arguments);
        let mut ty = match (around.items.last(), around.statements.last()) {
            (
                Some(
                    Item::Const(syn::ItemConst { ty, .. })
                    | Item::Static(syn::ItemStatic { ty, .. }),
                ),
                _,
            ) => &**ty,
            (_, Some(Stmt::Local(syn::Local { pat: syn::Pat::Type(typed), .. }))) => &typed.ty,
            _ => return None,
        };
        while let Type::Reference(it) = ty {
            ty = &it.elem;
        }
        self.sources.place_of(match ty {
            Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }) => {
                &**elem
            }
            _ => crate::types::argument(ty, 0)?,
        })
    }
}
