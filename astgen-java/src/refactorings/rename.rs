//! Renames a field, a method, a type or a local variable.
//!
//! ```text
//! int $0f;  a.f = 1;    ->    int g;  a.g = 1;
//! ```

use astgen_core::{Contract, Failure, Request, Target, Trial};
use itertools::{Itertools, izip};

use super::edit::{Edit, Rules, at_target, is_difference};
use crate::syntax::{Node, Tree};

pub(super) const RULES: Rules = Rules { contract, inverse, objection };

fn contract() -> Contract {
    Contract::same_behaviour()
        .except("entry-point", "the program is started by the name that changes", is_entry_point)
        .except(
            "printed-name",
            "a program can print the name of a type, an enum constant or a record's component",
            is_printed,
        )
}

/// The declarations that the name at the target may mean.
fn meanings(name: Node<'_>) -> Vec<Node<'_>> {
    name.declared().map_or_else(|| name.tree().declarations(name.text()).collect(), |it| vec![it])
}

fn is_entry_point(trial: &Trial<'_>, _: &Failure) -> bool {
    let starts = |it: &Node<'_>| {
        it.is_entry_point() || it.kind() == "constructor_declaration" && it.name() == "Main"
    };
    at_target(trial.case, |name| Some(meanings(name).iter().any(starts))) == Some(true)
}

/// A new name that the program lacks can capture nothing, so only the name itself can show.
fn is_printed(trial: &Trial<'_>, failure: &Failure) -> bool {
    let is_printed = at_target(trial.case, |name| {
        let (tree, new_name) = (name.tree(), trial.case.request.new_name.as_deref()?);
        let is_known_at_run_time = |it: &Node<'_>| {
            let is_component = it.parent().is_some_and(|it| it.is_in(&["record_declaration"]));
            it.is_type() || it.is(&["enum_constant", "constructor_declaration"]) || is_component
        };
        // A component's accessor may override, or come to.
        let has_method = tree.declarations(name.text()).any(Node::is_method);
        let is_fresh = tree.tokens().all(|it| it.text() != new_name);
        Some(is_fresh && !has_method && meanings(name).iter().any(is_known_at_run_time))
    });
    is_difference(failure) && is_printed == Some(true)
}

/// Each token of the input with the one in its place. `None` if the engine added or removed some, as
/// it may to qualify a name.
fn pairs(edit: Edit<'_>) -> Option<Vec<(Node<'_>, Node<'_>)>> {
    let has = |tree: &Tree<'_>, path: &str| tree.files().any(|it| it.path() == path);
    // The file of a renamed type has another path, and comes last on both sides.
    let [old, new] = [(edit.before, edit.after), (edit.after, edit.before)].map(|(tree, other)| {
        let files = tree.files().sorted_by_key(|it| (!has(other, it.path()), it.path()));
        let code = files.flat_map(Node::parts).filter(|it| it.kind() != "import_declaration");
        code.flat_map(Node::tokens).collect_vec()
    });
    (old.len() == new.len()).then(|| izip!(old, new).collect())
}

fn is_accessor_of(method: &str, field: &str) -> bool {
    let mut properties = ["get", "set", "is"].iter().filter_map(|it| method.strip_prefix(it));
    properties.any(|it| it.eq_ignore_ascii_case(field))
}

fn objection(edit: Edit<'_>) -> Option<String> {
    let target = edit.target().filter(|it| it.is_identifier())?;
    let (from, to) = (target.text(), edit.request.new_name.as_deref()?);
    pairs(edit)?.into_iter().find_map(|(old, new)| match (old.text(), new.text()) {
        texts if texts == (from, to) => None,
        (_, is) if old == target => Some(format!("the name at the target is `{is}`, not `{to}`")),
        (was, is) if was == is || is_accessor_of(was, from) => None,
        (was, is) => Some(format!("`{was}` became `{is}`, which was not asked for")),
    })
}

fn inverse(edit: Edit<'_>) -> Option<Request> {
    let target = edit.target().filter(|it| it.is_identifier())?;
    let to = edit.request.new_name.as_deref()?;
    // Renaming back would take along a method that has come to override, or to be an accessor.
    let mut methods = edit.before.all("method_declaration").map(Node::name);
    if methods.any(|it| it == to || is_accessor_of(it, to)) {
        return None;
    }
    let (_, new) =
        pairs(edit)?.into_iter().find(|(old, new)| *old == target && new.text() == to)?;
    let request = Request::new(&edit.request.refactoring, Target::cursor(new.path(), new.start()));
    Some(request.with_new_name(target.text()))
}
