//! A result that has become a `Result` or an `Option`, or has stopped being one.
//!
//! ```text
//! let cart = load("a");            ->  let cart = load("a").unwrap();
//! total(&cart).unwrap()            ->  total(&cart)
//! assert!(find("a").is_none())     ->  assert!(find("a").is_err())
//! ```

use quote::ToTokens;
use syn::{Expr, Stmt};

use super::{
    call::Call,
    compile_error::{CompileError, quoted},
    fix::Fix,
};
use crate::{
    api::head,
    edit::Edit,
    enclosing::{as_receiver, for_each_expression},
    source::Place,
    tokens::{identifiers, mentioned_names},
};

const COUNTERPARTS: [(&str, &str); 2] = [("is_some", "is_ok"), ("is_none", "is_err")];

/// `Option` or `Result`, if `ty` is one. An alias such as `ParseResult` counts.
pub(super) fn wrapper(ty: &str) -> Option<&'static str> {
    ["Option", "Result"].into_iter().find(|it| head(ty).ends_with(it) && !ty.starts_with('&'))
}

pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let is_about_a_type = error.is(&[
        "E0277", "E0308", "E0369", "E0599", "E0600", "E0605", "E0608", "E0609", "E0614", "E0282",
    ]);
    let fixes = [at_the_use(error), at_the_calls(error), unwrapped_receiver(error)];
    fixes.into_iter().flatten().filter(|_| is_about_a_type).collect()
}

/// Unwraps or awaits each newly wrapped result that the statement uses, where it is made.
fn at_the_calls(error: &CompileError<'_>) -> Option<Fix> {
    let (sources, own) = (error.sources, error.around.statements.last()?);
    let (mut feeding, mut names) = (vec![own.clone()], mentioned_names(own.to_token_stream()));
    for earlier in error.around.blocks.iter().flat_map(|it| &it.stmts).rev() {
        if let Stmt::Local(local) = earlier
            && sources.place_of(earlier).is_some_and(|it| it.end <= error.place.start)
            && !identifiers(local.pat.to_token_stream()).is_disjoint(&names)
        {
            names.extend(mentioned_names(earlier.to_token_stream()));
            feeding.push(earlier.clone());
        }
    }
    let mut edits = Vec::new();
    for_each_expression(&feeding, &mut |expression| {
        let callees = Call::of(expression).map(|it| it.callees(error.changes)).unwrap_or_default();
        let Some(call) = sources.place_of(expression) else { return };
        let text = &sources.files[call.file].text;
        let end =
            call.end + if text[call.end..].starts_with(".await") { ".await".len() } else { 0 };
        let is_handled = ["?", ".unwrap", ".expect", ".is_", ".ok("]
            .iter()
            .any(|it| text[end..].trim_start().starts_with(it));
        if end == call.end && callees.iter().any(|(old, new)| new.is_async && !old.is_async) {
            edits.push(Edit::new(call.at(end), ".await"));
        } else if !is_handled
            && callees
                .iter()
                .any(|(old, new)| wrapper(&old.ty).is_none() && wrapper(&new.ty).is_some())
        {
            edits.push(Edit::new(call.at(end), ".unwrap()"));
        }
    });
    (!edits.is_empty()).then(|| Fix::new("result", edits))
}

/// For a method of `Option` or `Result` that the value does not have.
fn at_the_use(error: &CompileError<'_>) -> Option<Fix> {
    let Some(Expr::MethodCall(call)) = error.expression().filter(|_| error.code == "E0599") else {
        return None;
    };
    let (sources, ty) = (error.sources, *quoted(error.message()).get(1)?);
    let other =
        COUNTERPARTS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|it| call.method == it.0);
    match (wrapper(ty), other) {
        (Some(_), Some((_, other))) => {
            Some(Fix::replacing("result", sources.place_of(&call.method)?, other))
        }
        (None, _) if call.method == "unwrap" || call.method == "expect" => {
            let place =
                Place { start: sources.written(&call.receiver)?.end, ..sources.written(call)? };
            Some(Fix::replacing("result", place, ""))
        }
        _ => None,
    }
}

/// For a method, a field or an index of what is wrapped.
fn unwrapped_receiver(error: &CompileError<'_>) -> Option<Fix> {
    let receiver = match error.expression()? {
        Expr::MethodCall(it)
            if error.code == "E0599" && error.message().starts_with("no method") =>
        {
            &it.receiver
        }
        Expr::Field(syn::ExprField { base: it, .. })
        | Expr::Index(syn::ExprIndex { expr: it, .. }) => it,
        _ => return None,
    };
    quoted(error.message()).into_iter().find_map(wrapper)?;
    Some(Fix::replacing(
        "result",
        error.sources.written(receiver)?,
        format!("{}.unwrap()", as_receiver(error.sources, receiver)?),
    ))
}
