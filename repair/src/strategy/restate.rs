//! An assertion that cannot be mended in place is written anew, as strongly as the value allows.
//!
//! ```text
//! match seats(9) { Ok(_) => panic!(), Err(_) => {} }    ->  assert_eq!(seats(9), Ok(9));
//! assert!(find("a").is_none());                        ->  assert_eq!(find("a"), Some(3));
//! ```
//!
//! Whether a type has `PartialEq`, or is in scope, is not known. So there are several forms, and the
//! first that compiles counts.

use itertools::Itertools;
use quote::ToTokens;
use syn::{Expr, Stmt, Type};

use super::{Context, EvaluatedPredicate, Proposal};
use crate::{
    assertion::{Form, PredicateKind},
    edit::{self, Edit},
    enclosing::{Enclosing, as_receiver},
    requirement::Requirement,
    source::Place,
    tokens::{identifiers, mentioned_names},
    value::Value,
};

/// A longer `Debug` text is no longer a value that a reader could check.
const MAX_DEBUG_TEXT: usize = 160;

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Vec<Proposal> {
    let (site, context) = (evaluated.site, evaluated.context);
    let (actual, is_weak) = match (&evaluated.predicate.kind, site.form()) {
        _ if site.assertion.as_ref().is_none_or(|it| it.predicates.len() > 1) => return Vec::new(),
        (PredicateKind::Check(name), Some(Form::Standard(_) | Form::Foreign)) => {
            (0, name == "is_ok" || name == "is_err")
        }
        (PredicateKind::Matches(_), _) if !evaluated.predicate.is_negated => (0, true),
        (PredicateKind::Equal, Some(Form::Standard(_)))
            if !evaluated.predicate.is_negated && evaluated.value(0) != evaluated.value(1) =>
        {
            let Ok(expected) = evaluated.expected_side() else { return Vec::new() };
            (1 - expected, true)
        }
        _ => return Vec::new(),
    };
    let (operand, ty) = (&evaluated.predicate.operands[actual], evaluated.ty(actual));
    let Some(value) = evaluated.value(actual).filter(|_| evaluated.written(operand).is_some())
    else {
        return Vec::new();
    };
    let is_comparison = matches!(evaluated.predicate.kind, PredicateKind::Equal);
    // `is_none` says all that there is to say.
    if matches!((value.outcome(), site.form()), (Some((_, None)), Some(Form::Standard(_))))
        && !is_weak
    {
        return Vec::new();
    }
    let text = as_receiver(context.sources, operand).unwrap_or_default();
    let mut forms = assertions(context, &text, &value, ty.as_ref(), site.whole);
    if is_comparison && value.outcome().is_none() {
        forms.extend(by_debug(evaluated, operand, actual));
    }
    let proposals = forms.iter().filter_map(|text| replacing(context, site.whole, text));
    proposals.map(|requirements| Proposal::guess("restate", requirements, is_weak)).collect()
}

/// For a value that can be neither written nor taken apart.
fn by_debug(evaluated: &EvaluatedPredicate<'_>, operand: &Expr, actual: usize) -> Option<String> {
    let value = evaluated
        .value(actual)
        .filter(|it| !it.has_address() && it.to_string().len() <= MAX_DEBUG_TEXT)?;
    let (_, text) = evaluated.written(operand)?;
    Some(format!("assert_eq!(format!(\"{{:?}}\", {text}), {:?})", value.to_string()))
}

/// The assertions that the expression `text` is `value`, from the strongest.
pub(super) fn assertions(
    context: Context<'_>,
    text: &str,
    value: &Value,
    ty: Option<&Type>,
    place: Place,
) -> Vec<String> {
    let types = context.types;
    let mut forms = Vec::from_iter(
        types.write(value, ty, None, place.file).map(|it| format!("assert_eq!({text}, {it})")),
    );
    if let Some((variant, Some(inner))) = value.outcome() {
        let unwrap = if variant == "Err" { "unwrap_err" } else { "unwrap" };
        let written = types.write(inner, types.part(ty, value, 0).as_ref(), None, place.file);
        forms.extend(
            written
                .filter(|it| it != "()")
                .map(|it| format!("assert_eq!({text}.{unwrap}(), {it})")),
        );
    }
    let pattern = types.write_pattern(value, ty, place.file);
    if !["_", "Ok(_)", "Err(_)", "Some(_)", "None"].contains(&pattern.as_str()) {
        forms.push(format!("assert!(matches!({text}, {pattern}))"));
    }
    forms.extend(
        value.outcome().map(|(it, _)| format!("assert!({text}.is_{}())", it.to_lowercase())),
    );
    forms
}

/// What it takes to have `assertion` in place of the statement at `place`. The statements that need
/// what that one bound go with it.
pub(super) fn replacing(
    context: Context<'_>,
    place: Place,
    assertion: &str,
) -> Option<Vec<Requirement>> {
    let (sources, around) = (context.sources, Enclosing::of(context.sources, place));
    let statement = around.statements.last()?;
    let own = sources.place_of(statement).filter(|it| !sources.text(*it).contains('$'))?;
    let edit = match statement {
        Stmt::Item(_) => return None,
        Stmt::Expr(..) | Stmt::Macro(_) if own.start != place.start => Edit::new(place, assertion),
        _ => Edit::new(own, format!("{assertion};")),
    };
    let mut edits = vec![edit];
    let bound = |it: &Stmt| match it {
        Stmt::Local(it) => identifiers(it.pat.to_token_stream())
            .into_iter()
            .filter(|it| it.starts_with(char::is_lowercase) && it != "mut")
            .collect_vec(),
        _ => Vec::new(),
    };
    let mut lost = bound(statement);
    for later in around.blocks.last().iter().flat_map(|it| &it.stmts) {
        let Some(place) = sources.place_of(later).filter(|it| it.start >= own.end) else {
            continue;
        };
        let used = match later {
            Stmt::Local(it) => {
                it.init.as_ref().map(|it| it.expr.to_token_stream()).unwrap_or_default()
            }
            _ => later.to_token_stream(),
        };
        if mentioned_names(used).iter().any(|it| lost.contains(it)) {
            edits.push(edit::removal(sources, place));
            lost.extend(bound(later));
        } else {
            lost.retain(|it| !bound(later).contains(it));
        }
    }
    let rewrite = |(at, edit): (usize, Edit)| Requirement::Rewrite {
        guard: if at == 0 { place } else { edit.place },
        edit,
    };
    Some(edits.into_iter().enumerate().map(rewrite).collect())
}
