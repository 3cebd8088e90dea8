//! Moves a field or a method to each direct subclass.
//!
//! ```text
//! class A { int $0f; }  class B extends A {}    ->    class A {}  class B extends A { int f; }
//! ```

use astgen_core::Request;

use super::{
    edit::{Edit, Rules, request_at},
    pull_up::contract,
};

pub(super) const RULES: Rules = Rules { contract, inverse, objection };

fn objection(edit: Edit<'_>) -> Option<String> {
    let member = edit.declaration().filter(|it| it.is_field() || it.is_method())?;
    let (name, owner) =
        (member.name(), member.owner().filter(|it| it.kind() == "class_declaration")?);
    let [was, is] = edit.counts(owner, member)?;
    let stays_abstract =
        edit.type_after(owner)?.members_named(name).any(|it| it.has_modifier("abstract"));
    if is >= was && !stays_abstract {
        return Some(format!("`{name}` is still in `{}`", owner.name()));
    }
    let mut subclasses = owner.subtypes().filter(|_| !member.has_modifier("abstract"));
    let lacking = subclasses.find(|it| matches!(edit.counts(*it, member), Some([_, 0])))?;
    Some(format!("the subclass `{}` has no member `{name}`", lacking.name()))
}

fn inverse(edit: Edit<'_>) -> Option<Request> {
    let method = edit.declaration()?;
    let moved = edit.moved_unchanged(method)?;
    let is_below = moved.owner()?.superclass()?.name() == method.owner()?.name();
    request_at("pull-up-method", moved).filter(|_| is_below)
}
