//! A pattern fits, and its guard compares what it binds with a literal.
//!
//! ```text
//! matches!(port("x"), Err(why) if why.contains("no digit"))    ->  .. if why.contains("no number")
//! ```

use syn::{Expr, Pat};

use super::{EvaluatedPredicate, Proposal, contains::new_needle, literal};
use crate::{
    assertion::{Predicate, PredicateKind, conjuncts},
    edit::Edit,
    requirement::Requirement,
    source::text_of,
    test_code::last_name,
    value::{Shape, Value},
};

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    let (PredicateKind::Matches(pattern), false) =
        (&evaluated.predicate.kind, evaluated.predicate.is_negated)
    else {
        return None;
    };
    let (Pat::Guard(guarded), actual) = (&**pattern, evaluated.value(0)?) else { return None };
    let (sources, mut bound) = (evaluated.context.sources, Vec::new());
    bind(&guarded.pat, &actual, &mut bound)?;
    let requirements = conjuncts(&guarded.guard)
        .into_iter()
        .map(Predicate::of)
        .filter(|it| !it.is_negated)
        .filter_map(|it| {
            let operands = it.operands.iter().map(core);
            let value = operands.clone().find_map(|it| {
                let Expr::Path(path) = it else { return None };
                bound.iter().find(|(name, _)| *name == last_name(&path.path)).map(|it| it.1)
            })?;
            let written = operands
                .clone()
                .find_map(|it| if let Expr::Lit(it) = it { Some(&it.lit) } else { None })?;
            let new = match (&it.kind, value, written) {
                (PredicateKind::Equal, ..) => value.clone(),
                (PredicateKind::Contains(search), Value::Text(haystack), syn::Lit::Str(needle)) => {
                    Value::Text(new_needle(haystack, &text_of(needle), search)?.0)
                }
                _ => return None,
            };
            let place = sources.place(written.span())?;
            let text = literal::restyled(sources.text(place), &new)
                .filter(|it| it != sources.text(place))?;
            Some(Requirement::Rewrite { guard: place, edit: Edit::new(place, text) })
        });
    let requirements: Vec<_> = requirements.collect();
    (!requirements.is_empty()).then(|| Ok(Proposal::guess("guard", requirements, false)))
}

/// `expression` without its references and conversions.
fn core(expression: &Expr) -> &Expr {
    match expression {
        Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. }) => core(expr),
        Expr::Unary(it) if matches!(it.op, syn::UnOp::Deref(_)) => core(&it.expr),
        Expr::MethodCall(it)
            if ["as_str", "as_ref", "to_string"].iter().any(|name| it.method == name) =>
        {
            core(&it.receiver)
        }
        _ => expression,
    }
}

/// Adds each name in `pattern` with its part of `value`. `None` if it has another variant.
fn bind<'v>(pattern: &Pat, value: &'v Value, bound: &mut Vec<(String, &'v Value)>) -> Option<()> {
    let is_called = |shape: &Shape, path| *shape == Shape::Named(last_name(path));
    match (pattern, value) {
        (Pat::Ident(it), _) => bound.push((it.ident.to_string(), value)),
        (Pat::Reference(it), _) => bind(&it.pat, value, bound)?,
        (
            Pat::TupleStruct(syn::PatTupleStruct { path, .. })
            | Pat::Struct(syn::PatStruct { path, .. }),
            Value::Compound(shape, _),
        ) if !is_called(shape, path) => return None,
        (
            Pat::TupleStruct(syn::PatTupleStruct { elems, .. })
            | Pat::Tuple(syn::PatTuple { elems, .. }),
            Value::Compound(_, parts),
        ) => elems.iter().zip(parts).try_for_each(|(it, (_, part))| bind(it, part, bound))?,
        (Pat::Struct(it), Value::Compound(_, parts)) => it.fields.iter().try_for_each(|field| {
            let part = parts
                .iter()
                .find(|(name, _)| matches!(&field.member, syn::Member::Named(it) if it == name))?;
            bind(&field.pat, &part.1, bound)
        })?,
        _ => {}
    }
    Some(())
}
