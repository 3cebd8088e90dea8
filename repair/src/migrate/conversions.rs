//! A value of one type where another is now wanted. The compiler names both.
//!
//! ```text
//! add(item)    ->  add(&item)        assert_eq!(find("a"), 3)    ->  assert_eq!(find("a"), Some(3))
//! ```

use itertools::Itertools;
use syn::Expr;

use super::{
    compile_error::{CompileError, quoted},
    fix::Fix,
    results::wrapper,
};
use crate::{
    api::{ApiItem, Kind, head},
    enclosing::as_receiver,
    number::IntegerType,
    test_code::last_name,
};

pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let (label, message) = (quoted(error.label), quoted(error.message()));
    let of = |expression: &Expr, from: &str, to: &str| {
        let texts = conversions(error, expression, from, to).into_iter();
        texts
            .filter_map(|it| {
                Some(Fix::replacing("conversion", error.sources.written(expression)?, it))
            })
            .collect_vec()
    };
    let both_ways = |[left, right]: &[Expr; 2], ours: &str, theirs: &str| {
        // The side that is written out changes first.
        let is_written = |it: &Expr| {
            matches!(it, Expr::Lit(_) | Expr::Reference(_) | Expr::Array(_) | Expr::Macro(_))
        };
        let mut sides = [of(right, theirs, ours), of(left, ours, theirs)];
        if is_written(left) && !is_written(right) {
            sides.reverse();
        }
        sides
            .into_iter()
            .map(Vec::into_iter)
            .reduce(|a, b| a.interleave(b).collect_vec().into_iter())
            .into_iter()
            .flatten()
            .collect_vec()
    };
    match (error.code, error.comparison()) {
        ("E0308", comparison) if let Some((to, from)) = expected_and_found(error.label) => {
            let is_own = |it: &&Expr| error.sources.written(it) == Some(error.place);
            let is_whole = |(operands, whole): &([Expr; 2], Option<_>)| {
                is_own(&&operands[1]) || *whole == Some(error.place)
            };
            match comparison.filter(is_whole) {
                Some((operands, _)) => both_ways(&operands, to, from),
                None if let Some(fix) = in_pattern(error, to, from) => vec![fix],
                None => {
                    error.expression().filter(is_own).map(|it| of(it, from, to)).unwrap_or_default()
                }
            }
        }
        ("E0277", Some((operands, _)))
            if let (true, [left, right]) =
                (error.message().starts_with("can't compare"), &message[..]) =>
        {
            both_ways(&operands, left, right)
        }
        ("E0369", Some((operands, Some(whole)))) if message.first() == Some(&"==") => {
            let forms = without_equality(error, &operands).into_iter();
            forms
                .map(|(text, is_weak)| Fix::replacing("comparison", whole, text).weak_if(is_weak))
                .collect()
        }
        // A bound that the value meets in another form.
        ("E0277", _)
            if let Some(it) = error.expression().filter(|it| {
                error.sources.written(it) == Some(error.place) && !label.is_empty()
            }) =>
        {
            let forms = [
                error.text(it).and_then(|it| it.strip_prefix('&')).map(str::to_owned),
                as_receiver(error.sources, it).map(|it| format!("&{it}")),
            ];
            forms
                .into_iter()
                .flatten()
                .map(|it| Fix::replacing("conversion", error.place, it))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn expected_and_found(label: &str) -> Option<(&str, &str)> {
    let (expected, found) = label.strip_prefix("expected ")?.split_once(", found ")?;
    let ty = |text| quoted(text).first().copied().unwrap_or(text);
    Some((ty(expected), ty(found)))
}

/// The variant that `expression` is written as, and what it holds.
fn variant(expression: &Expr) -> Option<(String, &Expr)> {
    let Expr::Call(call) = expression else { return None };
    let Expr::Path(function) = &*call.func else { return None };
    Some((last_name(&function.path), call.args.first()?))
        .filter(|it| ["Some", "Ok", "Err"].contains(&&*it.0))
}

/// Texts for `expression`, which has the type `from`, that may have the type `to`.
fn conversions(error: &CompileError<'_>, expression: &Expr, from: &str, to: &str) -> Vec<String> {
    let Some((text, receiver)) = error.text(expression).zip(as_receiver(error.sources, expression))
    else {
        return Vec::new();
    };
    let success = |it: &str| if it == "Option" { "Some" } else { "Ok" };
    let inner = variant(expression).filter(|it| it.0 != "Err").and_then(|it| error.text(it.1));
    let is_number = |ty: &str| {
        IntegerType::named(ty).is_some() && !ty.starts_with('&')
            || ["f32", "f64", "integer", "floating-point number"].contains(&ty)
    };
    let methods = |names: &[&str]| names.iter().map(|it| format!("{receiver}.{it}")).collect_vec();
    match (wrapper(from), wrapper(to)) {
        (None, Some(to)) => vec![format!("{}({text})", success(to))],
        (Some(_), None) => inner.map_or_else(|| methods(&["unwrap()"]), |it| vec![it.to_owned()]),
        (Some(from), Some(to)) if from != to => match inner {
            Some(inner) => vec![format!("{}({inner})", success(to))],
            None if from == "Result" && variant(expression).is_none() => methods(&["ok()"]),
            None => Vec::new(),
        },
        (Some(_), Some(_)) if variant(expression).is_some() => Vec::new(),
        (Some(_), Some(_)) => methods(&["cloned()", "as_deref()", "as_ref()"]),
        _ if is_number(from) && is_number(to) => match expression {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(it), .. }) => {
                vec![format!(
                    "{}{}",
                    text.trim_end_matches(it.suffix()).trim_end_matches('_'),
                    if to.starts_with('f') { ".0" } else { "" }
                )]
            }
            _ => Vec::from_iter(
                (!to.contains(' ') && to != "integer").then(|| format!("{receiver} as {to}")),
            ),
        },
        _ if to
            .strip_prefix("&mut ")
            .is_some_and(|it| head(it) == head(from.trim_start_matches('&'))) =>
        {
            vec![format!("&mut {}", text.strip_prefix('&').unwrap_or(&receiver))]
        }
        _ if to.strip_prefix('&') == Some(from) => vec![format!("&{receiver}")],
        _ if from.strip_prefix('&') == Some(to) => {
            text.strip_prefix('&').map_or_else(|| methods(&["clone()"]), |it| vec![it.to_owned()])
        }
        _ => [by_api(error, text, &receiver, from, to), by_std(text, &receiver, from, to)].concat(),
    }
}

fn by_std(text: &str, receiver: &str, from: &str, to: &str) -> Vec<String> {
    let is_text = ["&str", "String", "&String", "&'static str"].contains(&from);
    let forms: &[&str] = match head(to) {
        "String" => &["$.to_string()"],
        "&str" if from == "String" || from.starts_with("Cow") => &["&*$"],
        "PathBuf" | "&Path" if is_text => &["std::path::Path::new(#)", "#.into()"],
        "&[u8]" if is_text => &["$.as_bytes()"],
        "Vec" if from.starts_with(['[', '&']) => &["$.to_vec()", "$.into()"],
        "Vec" => &["$.collect::<Vec<_>>()"],
        "Box" | "Rc" | "Arc" => &["@::new(#)"],
        _ if to.starts_with("&[") && from.starts_with(['V', '[']) => &["&$", "&$[..]"],
        _ if to.starts_with('[') && !from.starts_with(['V', '[', '&']) => {
            &["$.collect::<Vec<_>>()"]
        }
        _ if to.starts_with('&') => &[],
        _ => &["$.into()"],
    };
    let part = |c: char| match c {
        '$' => receiver.to_owned(),
        '#' => text.to_owned(),
        '@' => head(to).to_owned(),
        _ => c.to_string(),
    };
    forms.iter().map(|it| it.chars().map(part).collect()).collect()
}

/// Into a type of the code under test by a variant or a constructor, and out of one by an accessor.
fn by_api(
    error: &CompileError<'_>,
    text: &str,
    receiver: &str,
    from: &str,
    to: &str,
) -> Vec<String> {
    let fits = |ty: &str, other: &str| {
        let [ty, other] = [ty, other].map(|it| head(it.trim_start_matches('&')));
        ty == other || ty.len() == 1 || other == "integer" && IntegerType::named(ty).is_some()
    };
    let (now, owner, borrow) = (
        &error.changes.now,
        head(to.trim_start_matches('&')),
        if to.starts_with('&') { "&" } else { "" },
    );
    let takes_it = |it: &&ApiItem| {
        matches!(&it.parameters[..], [(_, ty)] if fits(ty, from)) && !it.has_receiver
    };
    let is_maker =
        |it: &&ApiItem| it.kind == Kind::Variant || ["Self", owner].contains(&head(&it.ty));
    let makers = now
        .members(owner)
        .filter(takes_it)
        .filter(is_maker)
        .sorted_by_key(|it| it.name != "new")
        .map(|it| format!("{owner}::{}", it.name));
    let tuple = now
        .named(owner)
        .filter(takes_it)
        .filter(|it| it.kind == Kind::Type && it.parameters[0].0.is_empty())
        .map(|_| owner.to_owned());
    let source = head(from.trim_start_matches('&'));
    let accessors = now.members(source).filter(|it| {
        it.has_receiver && it.parameters.is_empty() && it.ty.len() > 1 && fits(&it.ty, to)
    });
    let accessors = accessors.exactly_one().ok().map(|it| format!("{receiver}.{}()", it.name));
    makers.chain(tuple).map(|it| format!("{borrow}{it}({text})")).chain(accessors).collect()
}

/// For a pattern of `Option` where the value is now a `Result`, or the other way round.
fn in_pattern(error: &CompileError<'_>, to: &str, from: &str) -> Option<Fix> {
    let text = error.text(error.around.patterns.last()?)?;
    let new = match (wrapper(from)?, wrapper(to)?) {
        ("Option", "Result") => {
            text.strip_prefix("Some").map_or("Err(_)".to_owned(), |it| format!("Ok{it}"))
        }
        ("Result", "Option") => {
            text.strip_prefix("Ok").map_or("None".to_owned(), |it| format!("Some{it}"))
        }
        _ => return None,
    };
    Some(Fix::replacing("result", error.sources.written(error.around.patterns.last()?)?, new))
}

/// Assertions that need no `PartialEq` of the whole value, each with whether it is weak.
fn without_equality(error: &CompileError<'_>, [left, right]: &[Expr; 2]) -> Vec<(String, bool)> {
    let is_written = |it: &Expr| {
        variant(it).is_some()
            || matches!(it, Expr::Struct(_))
            || error.text(it).is_some_and(|it| {
                it.rsplit("::").next().is_some_and(|it| it.starts_with(char::is_uppercase))
            })
    };
    let (actual, expected) =
        if is_written(left) && !is_written(right) { (right, left) } else { (left, right) };
    let (Some(ours), Some(theirs), Some(receiver)) =
        (error.text(actual), error.text(expected), as_receiver(error.sources, actual))
    else {
        return Vec::new();
    };
    let unwrapped = variant(expected).and_then(|(name, inner)| {
        Some(format!(
            "assert_eq!({receiver}.{}(), {})",
            if name == "Err" { "unwrap_err" } else { "unwrap" },
            error.text(inner)?
        ))
    });
    // A variable would match anything.
    let names = crate::tokens::identifiers(quote::ToTokens::to_token_stream(expected));
    let is_pattern = is_written(expected)
        && (matches!(expected, Expr::Struct(_)) && !theirs.contains('(')
            || names.iter().all(|it| it.starts_with(char::is_uppercase)));
    let matched = is_pattern.then(|| format!("assert!(matches!({ours}, {theirs}))"));
    let printed = format!("assert_eq!(format!(\"{{:?}}\", {ours}), format!(\"{{:?}}\", {theirs}))");
    unwrapped.into_iter().chain(matched).map(|it| (it, false)).chain([(printed, true)]).collect()
}
