//! Makes a member type a top-level type.
//!
//! ```text
//! class A { class $0B {} }    ->    class A {}  class B {}
//! ```

use super::edit::{Edit, Rules};

pub(super) const RULES: Rules = Rules::new(objection);

fn objection(edit: Edit<'_>) -> Option<String> {
    let member = edit.declaration().filter(|it| it.is_type())?;
    let (name, owner) = (member.name(), member.owner()?);
    if !edit.after.declarations(name).any(|it| it.is_top_level()) {
        return Some(format!("there is no top-level type `{name}`"));
    }
    let [_, is] = edit.counts(owner, member)?;
    (is > 0).then(|| format!("`{name}` is still in `{}`", owner.name()))
}
