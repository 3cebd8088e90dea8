//! Parameters that have changed places.
//!
//! ```text
//! fn change(paid, due) is now fn change(due, paid)    change(9, 2)    ->  change(2, 9)
//! ```

use std::collections::BTreeMap;

use itertools::Itertools;
use syn::Stmt;

use super::{
    call::{Call, origins},
    changes::Changes,
    compile_error::anchor,
    fix::{Applied, Fix},
};
use crate::{
    edit::{self, Edit, Texts},
    enclosing::{Enclosing, for_each_expression},
    history::History,
    source::{Place, Sources},
    test_code::TestCode,
};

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
