//! Renames a field, a method, a type or a local variable.
//!
//! ```text
//! int $0f;  a.f = 1;    ->    int g;  a.g = 1;
//! ```

use astgen_core::{Request, Target};
use itertools::{Itertools, izip};

use super::edit::{Edit, Rules};
use crate::syntax::{Node, Tree};

pub(super) const RULES: Rules = Rules { inverse, ..Rules::new(objection) };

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
