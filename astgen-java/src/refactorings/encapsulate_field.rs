//! Makes a field private, and goes through accessors wherever it was used.
//!
//! ```text
//! int $0f;  a.f = 1;    ->    private int f;  int getF()  void setF(int f)  a.setF(1);
//! ```

use itertools::Itertools;

use super::edit::{Edit, Rules};
use crate::syntax::Node;

pub(super) const RULES: Rules = Rules::new(objection);

fn objection(edit: Edit<'_>) -> Option<String> {
    let old = edit.declaration().filter(|it| it.is_field() && it.is_in(&["field_declaration"]))?;
    let (name, owner) = (old.name(), edit.type_after(old.owner()?)?);
    let Some(field) = owner.members_named(name).find(|it| it.is_field()) else {
        return Some(format!("the field `{name}` is gone"));
    };
    if !field.has_modifier("private") {
        return Some(format!("the field `{name}` is not private"));
    }
    // A constant has to stay where the language demands one, and a library may have a namesake.
    let may_mean_other = name == "length"
        || edit.before.all("import_declaration").next().is_some()
        || edit.before.declarations(name).exactly_one().is_err();
    if field.has_modifier("final") || may_mean_other {
        return None;
    }
    let is_accessor =
        |it: Node<'_>| ["get", "set", "is"].iter().any(|prefix| it.name().starts_with(prefix));
    let is_access = |it: &Node<'_>| {
        it.is_variable()
            && it.parent().and_then(|it| it.get("object")).is_none_or(|it| it.text() != "System")
    };
    let mut users = edit.after.uses(name).filter(is_access).filter_map(Node::enclosing_member);
    let user = users.find(|it| it.is_method() && !is_accessor(*it))?;
    Some(format!("`{}` still uses the field `{name}` without an accessor", user.name()))
}
