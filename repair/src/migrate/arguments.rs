//! Parameters that were reordered, added or removed. An argument goes to the parameter that has the
//! name of its old one, or else its type.
//!
//! ```text
//! fn pad(text, width) is now fn pad(width, text, fill)    pad("a", 3)    ->  pad(3, "a", ' ')
//! ```

use std::collections::BTreeMap;

use itertools::Itertools;
use syn::{Expr, Stmt};

use super::{
    changes::Changes,
    compile_error::{CompileError, anchor},
    fix::Fix,
    invent::{self, MAX_VALUES},
    search::Applied,
};
use crate::{
    api::ApiItem,
    edit::{self, Edit, Texts, appending},
    enclosing::{Enclosing, for_each_expression},
    history::History,
    source::{Place, Sources},
    test_code::{TestCode, last_name},
};

/// A call of a function or a method.
pub(super) struct Call<'e> {
    pub(super) name: String,
    /// The type in its path.
    owner: Option<String>,
    is_method: bool,
    arguments: Vec<&'e Expr>,
    brackets: syn::token::Paren,
}

impl<'e> Call<'e> {
    pub(super) fn of(expression: &'e Expr) -> Option<Call<'e>> {
        let (name, owner, arguments, brackets) = match expression {
            Expr::MethodCall(it) => (it.method.to_string(), None, &it.args, it.paren_token),
            Expr::Call(it) if let Expr::Path(function) = &*it.func => {
                let owner =
                    function.path.segments.iter().nth_back(1).map(|it| it.ident.to_string());
                (
                    last_name(&function.path),
                    owner.filter(|it| it.starts_with(char::is_uppercase)),
                    &it.args,
                    it.paren_token,
                )
            }
            _ => return None,
        };
        Some(Call {
            name,
            owner,
            is_method: matches!(expression, Expr::MethodCall(_)),
            arguments: arguments.iter().collect(),
            brackets,
        })
    }

    /// The functions that it may be of, then and now.
    pub(super) fn callees<'c>(&self, changes: &'c Changes) -> Vec<(&'c ApiItem, &'c ApiItem)> {
        let mut callees = changes.functions(&self.name);
        callees.retain(|(_, new)| {
            if self.is_method {
                new.has_receiver
            } else {
                new.owner == self.owner
                    || self.owner.is_none() && self.name.starts_with(char::is_uppercase)
            }
        });
        callees
    }

    /// How many arguments come before that of the first parameter: the receiver, as in `Cart::add(&cart, 1)`.
    fn skipped(&self, function: &ApiItem) -> usize {
        usize::from(function.has_receiver && !self.is_method)
    }
}

/// For each parameter of `new`, the position of the one of `old` that it is.
fn origins(old: &ApiItem, new: &ApiItem) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.parameters.len()];
    let rules: [fn(&(String, String), &(String, String)) -> bool; 3] = [
        |a, b| !a.0.is_empty() && a.0.trim_start_matches('_') == b.0.trim_start_matches('_'),
        |a, b| a.1 == b.1,
        |a, b| a.1.trim_start_matches('&') == b.1.trim_start_matches('&'),
    ];
    for is_same in rules {
        for (at, parameter) in new.parameters.iter().enumerate() {
            let free = (0..old.parameters.len()).find(|&it| {
                !origins.contains(&Some(it)) && is_same(&old.parameters[it], parameter)
            });
            origins[at] = origins[at].or(free);
        }
    }
    // What is left on both sides has changed its name and its type.
    let mut rest = (0..old.parameters.len())
        .filter(|it| !origins.contains(&Some(*it)))
        .collect_vec()
        .into_iter();
    origins.into_iter().map(|it| it.or_else(|| rest.next())).collect()
}

/// For a call that has the old number of arguments.
pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let Some(call) =
        error.around.expressions.iter().rev().find_map(Call::of).filter(|_| error.code == "E0061")
    else {
        return Vec::new();
    };
    let (sources, mut fixes) = (error.sources, Vec::new());
    let Some(brackets) = sources.place(call.brackets.span.join()) else { return fixes };
    for (old, new) in call.callees(error.changes) {
        let (skipped, origins) = (call.skipped(new), origins(old, new));
        if skipped + old.parameters.len() != call.arguments.len()
            || origins.len() == old.parameters.len()
        {
            continue;
        }
        let is_invented = origins.contains(&None);
        let dropped =
            (0..old.parameters.len()).filter(|it| !origins.contains(&Some(*it))).collect_vec();
        let setters = dropped
            .iter()
            .map(|&at| setter(error, new, &old.parameters[at].0, call.arguments[skipped + at]));
        let setters = setters.collect::<Option<String>>();
        let is_lost = setters.is_none()
            && dropped.iter().any(|&at| {
                !matches!(
                    call.arguments[skipped + at],
                    Expr::Lit(_) | Expr::Path(_) | Expr::Reference(_)
                )
            });
        for choice in 0..if is_invented { MAX_VALUES } else { 1 } {
            let argument = |(origin, (_, ty)): (&Option<usize>, &(String, String))| match origin {
                Some(at) => error.text(call.arguments[skipped + at]).map(str::to_owned),
                None => invent::values(error.changes, ty, Some((old, new)))
                    .into_iter()
                    .take(choice + 1)
                    .next_back(),
            };
            let receiver =
                call.arguments[..skipped].iter().map(|it| error.text(it).map(str::to_owned));
            let Some(texts) = receiver
                .chain(origins.iter().zip(&new.parameters).map(argument))
                .collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let is_extended = origins
                .iter()
                .take(old.parameters.len())
                .copied()
                .eq((0..old.parameters.len()).map(Some));
            let (place, text) = match is_extended {
                true => appending(sources, brackets, &texts[call.arguments.len()..].join(", ")),
                false => (brackets, format!("({})", texts.join(", "))),
            };
            let fix =
                Fix::replacing("arguments", place, text + setters.as_deref().unwrap_or_default());
            fixes.push(
                fix.guessed_if(is_invented || setters.is_none()).weak_if(is_invented || is_lost),
            );
        }
    }
    fixes
}

/// The call by which the result of `function` now gets the `argument` of its old `parameter`.
fn setter(
    error: &CompileError<'_>,
    function: &ApiItem,
    parameter: &str,
    argument: &Expr,
) -> Option<String> {
    let mut methods =
        error.changes.now.members(function.owner.as_deref().filter(|_| !function.has_receiver)?);
    let sets_it = |it: &&ApiItem| {
        it.name.strip_prefix("with_").unwrap_or(&it.name) == parameter
            && it.has_receiver
            && it.parameters.len() == 1
    };
    Some(format!(".{}({})", methods.find(sets_it)?.name, error.text(argument)?))
}

/// The texts of the `targets` with their arguments in the new order. No error need show that this is
/// due, so it is done to each call that is still as it was.
pub(super) fn reordered(
    sources: &Sources,
    code: &BTreeMap<String, TestCode>,
    targets: &[String],
    changes: &Changes,
    history: Option<&History>,
) -> (Texts, Vec<Applied>) {
    let items = targets
        .iter()
        .filter_map(|it| code.get(it))
        .flat_map(|it| &it.items)
        .filter(|_| changes.then.is_some());
    let statements =
        items.unique_by(|it| sources.place_of(it)).cloned().map(Stmt::Item).collect_vec();
    let (mut calls, mut orders) = (Vec::new(), BTreeMap::new());
    for_each_expression(&statements, &mut |expression| {
        let Some(call) = Call::of(expression) else { return };
        let key = (call.name.clone(), call.owner.clone(), call.is_method, call.arguments.len());
        let order = orders.entry(key).or_insert_with(|| new_order(&call, changes)).clone();
        let places =
            call.arguments.iter().map(|it| sources.written(it)).collect::<Option<Vec<_>>>();
        let is_as_it_was = |brackets: Place| {
            let dense = |text: &str| text.split_whitespace().collect::<String>();
            let old = history.and_then(|it| it.old_text(&sources.files[brackets.file].path));
            old.is_none_or(|it| dense(it).contains(&dense(sources.text(brackets))))
        };
        calls.extend(
            order
                .zip(places)
                .filter(|_| sources.place(call.brackets.span.join()).is_some_and(is_as_it_was)),
        );
    });
    let (mut edits, mut applied) = (Vec::<Edit>::new(), Vec::new());
    // The inner calls first, so that an argument that moves takes their edits along.
    for (order, places) in calls.into_iter().rev() {
        let texts = places.iter().map(|&place| {
            let inner = edits.extract_if(.., |it| place.holds(it.place)).collect_vec();
            let growth: isize = inner
                .iter()
                .map(|it| it.text.len() as isize - it.place.range().len() as isize)
                .sum();
            let whole = edit::applied(sources, &inner).pop_first().map(|it| it.1);
            whole.map_or(sources.text(place).to_owned(), |it| {
                it[place.start..place.end.saturating_add_signed(growth)].to_owned()
            })
        });
        let texts = texts.collect_vec();
        let fix = Fix::new(
            "arguments",
            places.iter().zip(order).map(|(&place, from)| Edit::new(place, &texts[from])).collect(),
        );
        applied.push(Applied::new(
            sources,
            anchor(sources, places[0], &Enclosing::of(sources, places[0])),
            &fix,
        ));
        edits.extend(fix.edits);
    }
    (edit::applied(sources, &edits), applied)
}

/// For each argument of `call`, the one that takes its place, if every function that it may be of has
/// been reordered in that way.
fn new_order(call: &Call<'_>, changes: &Changes) -> Option<Vec<usize>> {
    let mut callees = call.callees(changes);
    if callees.is_empty() {
        let renamed = changes
            .successors(&call.name, &Vec::from_iter(call.owner.as_deref()))
            .into_iter()
            .filter(|it| it.is_sure);
        callees.extend(
            renamed
                .map(|it| (it.old, it.new))
                .filter(|(old, new)| old.has_receiver == new.has_receiver),
        );
    }
    let orders = callees
        .into_iter()
        .filter(|(old, new)| call.skipped(new) + old.parameters.len() == call.arguments.len())
        .map(|(old, new)| {
            let skipped = call.skipped(new);
            let moved = origins(old, new).into_iter().map(|it| Some(skipped + it?));
            (0..skipped)
                .map(Some)
                .chain(moved)
                .collect::<Option<Vec<_>>>()
                .filter(|it| it.len() == call.arguments.len())
        });
    orders.into_iter().all_equal_value().ok()?.filter(|it| !it.is_sorted())
}
