//! For a test that fails though none of its assertions does. All of these but a new message are weak.
//!
//! ```text
//! parse("").unwrap_err();                 ->  assert_eq!(parse(""), Ok(0));
//! #[test] fn divides()                    ->  #[test] #[should_panic(expected = "by zero")] fn divides()
//! #[should_panic(expected = "is empty")]  ->  #[should_panic(expected = "has no items")]
//! ```

use std::collections::HashMap;

use itertools::Itertools;
use quote::ToTokens;
use syn::{Attribute, Expr, ExprMethodCall, FnArg, Item, Stmt};

use super::{Context, Proposal, contains::new_needle, literal, restate};
use crate::{
    edit::{self, Edit},
    enclosing::{Enclosing, as_receiver, for_each_expression},
    frame::Frame,
    requirement::Requirement,
    source::{Place, Sources, text_of},
    suite::libtest::{self, Panic},
    test_code::{Function, TestCode, is_test, last_name},
    tokens::leaves,
    value::{Shape, Value},
};

/// Each method that panics, with the variant on which it does.
const UNWRAPS: [(&str, &str); 4] =
    [("unwrap", "Err"), ("expect", "Err"), ("unwrap_err", "Ok"), ("expect_err", "Ok")];
/// How the messages of std's own panics begin. Such a panic is more likely a bug than the one that a
/// `should_panic` test is meant to see.
const ACCIDENTS: [&str; 6] = [
    "called `",
    "attempt to ",
    "index out of bounds",
    "byte index",
    "not implemented",
    "not yet implemented",
];

/// A test that failed with this `output`.
pub(crate) struct Stopped<'a> {
    pub(crate) code: &'a TestCode,
    pub(crate) test: Option<&'a Function>,
    pub(crate) output: &'a str,
    /// Where it panicked, if that is in the sources.
    pub(crate) place: Option<Place>,
    /// The call of a helper in which it was last seen.
    pub(crate) call: Option<Frame>,
    /// The last site in its own body that it passed.
    pub(crate) last_site: Option<Place>,
}

pub(crate) fn should_panic(test: &Function) -> Option<&Attribute> {
    test.attributes.iter().find(|it| it.path().is_ident("should_panic"))
}

pub(crate) fn propose(
    context: Context<'_>,
    stopped: &Stopped<'_>,
) -> Result<Vec<Proposal>, String> {
    let (sources, panic) = (context.sources, libtest::last_panic(stopped.output));
    let rewriting = |strategy, edit: Edit, is_weak| {
        vec![Proposal::new(
            strategy,
            vec![Requirement::Rewrite { guard: edit.place, edit }],
            is_weak,
        )]
    };
    let proposals = match (stopped.test.and_then(should_panic), panic) {
        (Some(attribute), _) if stopped.output.contains("did not panic as expected") => {
            let place = sources
                .place_of(attribute)
                .filter(|_| stopped.test.is_some_and(|it| it.frames.is_empty()));
            place.map(|it| rewriting("expect-success", edit::removal(sources, it), true))
        }
        (Some(attribute), Some(panic)) => new_message(sources, attribute, panic.message)
            .map(|(edit, is_weak)| rewriting("message", edit, is_weak)),
        (None, Some(panic)) => match stopped.place.filter(|it| stopped.code.holds(*it)) {
            Some(place) => stopped
                .call
                .and_then(|it| unwrapped_in_helper(context, it, place, panic))
                .or_else(|| unwrapped(context, place, panic)),
            None => stopped
                .test
                .and_then(|it| expect_panic(sources, it, panic))
                .map(|it| rewriting("expect-failure", it, true)),
        },
        (_, None) => returned_error(context, stopped),
    };
    proposals.filter(|it| !it.is_empty()).ok_or_else(|| match panic {
        Some(panic) => {
            let place = stopped
                .place
                .map_or(format!("{}:{}", panic.path, panic.line), |it| sources.name(it));
            format!("no assertion fails, but it panics at {place}: {}", panic.first_line())
        }
        None => format!(
            "no assertion fails: {}",
            stopped.output.lines().next().unwrap_or("it says nothing")
        ),
    })
}

/// The edit of the message that `attribute` expects, and whether it is weak.
fn new_message(sources: &Sources, attribute: &Attribute, message: &str) -> Option<(Edit, bool)> {
    let mut value = match &attribute.meta {
        syn::Meta::NameValue(it) => it.value.clone(),
        _ => attribute.parse_args::<syn::MetaNameValue>().ok()?.value,
    };
    while let Expr::Group(inner) = value {
        value = *inner.expr;
    }
    let Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(old), .. }) = value else { return None };
    let first_line = message.lines().next()?;
    let (new, is_alike) =
        new_needle(message, &text_of(&old), "contains").unwrap_or((first_line.to_owned(), false));
    let place = sources.place(old.span())?;
    let is_accident = !is_alike && ACCIDENTS.iter().any(|it| message.starts_with(it));
    Some((
        Edit::new(place, literal::restyled(sources.text(place), &Value::Text(new))?),
        is_accident,
    ))
}

/// For a `panic` of `unwrap` or its kin at `place`: the statement asserts the other outcome.
fn unwrapped(context: Context<'_>, place: Place, panic: Panic<'_>) -> Option<Vec<Proposal>> {
    let (sources, mut calls) = (context.sources, Vec::new());
    let around = Enclosing::of(sources, place);
    for_each_expression(std::slice::from_ref(around.statements.last()?), &mut |it| {
        if let Expr::MethodCall(call) = it
            && let Some((value, name)) =
                outcome(call, panic.message).zip(sources.place_of(&call.method))
            && sources.line(name) == sources.line(place)
        {
            calls.push((name.start.abs_diff(place.start), call.receiver.clone(), value));
        }
    });
    // A panic's column counts how wide the characters look, so it may be a little off.
    let (_, receiver, value) = calls.into_iter().min_by_key(|it| it.0)?;
    let text = as_receiver(sources, &receiver)?;
    other_outcome(context, around.statements.last()?, &receiver, &text, &value)
}

/// For such a panic in a helper, which other tests may need as it is: the statement with the `call`
/// asserts the other outcome of what the helper unwraps.
fn unwrapped_in_helper(
    context: Context<'_>,
    call: Frame,
    place: Place,
    panic: Panic<'_>,
) -> Option<Vec<Proposal>> {
    let (sources, mut found) = (context.sources, Vec::new());
    let (around, inside) =
        (Enclosing::of(sources, call.arguments), Enclosing::of(sources, call.body));
    let statement = around.statements.last()?;
    // With `#[track_caller]`, the panic has the place of the call.
    (call.body.holds(place) || sources.place_of(statement)?.holds(place)).then_some(())?;
    let (Item::Fn(helper), Expr::Call(called)) = (inside.items.last()?, around.expressions.last()?)
    else {
        return None;
    };
    for_each_expression(&helper.block.stmts, &mut |it| {
        if let Expr::MethodCall(call) = it {
            found.extend(outcome(call, panic.message).map(|value| (call.receiver.clone(), value)));
        }
    });
    let (receiver, value) = found.into_iter().exactly_one().ok()?;
    let name = |it: &FnArg| {
        if let FnArg::Typed(it) = it { leaves(it.pat.to_token_stream()).pop() } else { None }
    };
    let arguments: HashMap<_, _> =
        helper.sig.inputs.iter().filter_map(name).zip(&called.args).collect();
    let (whole, mut text, mut edits) = (sources.place_of(&receiver)?, String::new(), Vec::new());
    for_each_expression(&[Stmt::Expr(*receiver.clone(), None)], &mut |it| {
        if let Expr::Path(path) = it {
            edits.extend(sources.place_of(it).zip(arguments.get(&last_name(&path.path))));
        }
    });
    let mut done = whole.start;
    for (parameter, argument) in edits {
        text.extend([
            sources.text(Place { start: done, end: parameter.start, ..whole }),
            &as_receiver(sources, argument)?,
        ]);
        done = parameter.end;
    }
    other_outcome(
        context,
        statement,
        &receiver,
        &(text + sources.text(Place { start: done, ..whole })),
        &value,
    )
}

/// For a test that has returned an error: the statement with the `?` asserts that error.
fn returned_error(context: Context<'_>, stopped: &Stopped<'_>) -> Option<Vec<Proposal>> {
    let (sources, error) =
        (context.sources, stopped.output.lines().find_map(|it| it.strip_prefix("Error: "))?);
    let is_ahead = |it: &&Stmt| {
        sources.place_of(it).zip(stopped.last_site).is_none_or(|(it, last)| it.start > last.start)
    };
    // A `let` or an assertion would have reported, so the test did not get past the next of those.
    let ahead = stopped
        .test?
        .body
        .stmts
        .iter()
        .filter(is_ahead)
        .take_while_inclusive(|it| matches!(it, Stmt::Expr(..)));
    let mut tried = Vec::new();
    for statement in ahead {
        for_each_expression(std::slice::from_ref(statement), &mut |it| {
            if let Expr::Try(it) = it {
                tried.push((statement, it.expr.clone()));
            }
        });
    }
    let (statement, call) = tried.into_iter().exactly_one().ok()?;
    let value =
        Value::Compound(Shape::Named("Err".to_owned()), vec![(String::new(), Value::parse(error))]);
    other_outcome(context, statement, &call, &as_receiver(sources, &call)?, &value)
}

/// Has `statement` assert that `call`, which is written as `text`, gives `value`.
fn other_outcome(
    context: Context<'_>,
    statement: &Stmt,
    call: &Expr,
    text: &str,
    value: &Value,
) -> Option<Vec<Proposal>> {
    let place = context.sources.place_of(statement)?;
    let forms =
        restate::assertions(context, text, value, result_type(context, call).as_ref(), place);
    let strategy = if matches!(value.outcome(), Some(("Ok", _))) {
        "expect-success"
    } else {
        "expect-failure"
    };
    let requirements = forms.iter().filter_map(|it| restate::replacing(context, place, it));
    Some(requirements.map(|it| Proposal::guess(strategy, it, true)).collect())
}

/// The value on which `call` panicked with `message`, if it is one that does so.
fn outcome(call: &ExprMethodCall, message: &str) -> Option<Value> {
    let (method, variant) = UNWRAPS.iter().find(|(it, _)| call.method == it)?;
    let rest = match call.args.first() {
        Some(Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(own), .. })) => {
            message.strip_prefix(&own.value())?
        }
        Some(_) => message.find(": ").map_or("", |at| &message[at..]),
        None => message.split_once(&format!("::{method}()` on a"))?.1.split_once("` value")?.1,
    };
    let (variant, parts) = match rest.strip_prefix(": ") {
        Some(inner) => (*variant, vec![(String::new(), Value::parse(inner))]),
        None => ("None", Vec::new()),
    };
    Some(Value::Compound(Shape::Named(variant.to_owned()), parts))
}

/// The result type of the function that `call` ends with, if the code under test has just one of that name.
fn result_type(context: Context<'_>, call: &Expr) -> Option<syn::Type> {
    let name = match call {
        Expr::MethodCall(it) => it.method.to_string(),
        Expr::Call(syn::ExprCall { func, .. }) if let Expr::Path(it) = &**func => {
            last_name(&it.path)
        }
        _ => return None,
    };
    let mut results = context
        .api
        .named(&name)
        .map(|it| it.ty.replace("Self", it.owner.as_deref().unwrap_or("Self")));
    syn::parse_str(&results.all_equal_value().ok()?).ok()
}

fn expect_panic(sources: &Sources, test: &Function, panic: Panic<'_>) -> Option<Edit> {
    // In a macro's body, or over rows, it would go on other tests too.
    let marker = test
        .attributes
        .iter()
        .find(|it| is_test(it))
        .filter(|_| test.frames.is_empty() && test.rows.is_empty());
    let marker = sources.place_of(marker?)?;
    let attribute = format!("#[should_panic(expected = {:?})]", panic.first_line());
    Some(Edit::new(marker.at(marker.end), sources.line_break(marker) + &attribute))
}
