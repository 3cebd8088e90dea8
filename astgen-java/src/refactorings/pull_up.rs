//! Moves a field or a method to the superclass.
//!
//! ```text
//! class A {}  class B extends A { int $0f; }    ->    class A { int f; }  class B extends A {}
//! ```

use astgen_core::{Contract, Failure, Request, Trial};

use super::edit::{Edit, Rules, at_target, is_difference, request_at};

pub(super) const RULES: Rules = Rules { contract, inverse, objection };

/// Holds for pushing down too.
pub(super) fn contract() -> Contract {
    Contract::same_behaviour().except(
        "moved-initialiser",
        "a field's initialiser runs when its new class is initialised",
        moves_initialiser,
    )
}

fn moves_initialiser(trial: &Trial<'_>, failure: &Failure) -> bool {
    let has_effect = at_target(trial.case, |name| {
        Some(name.declared().filter(|it| it.is_field())?.get("value")?.has_effect())
    });
    is_difference(failure) && has_effect == Some(true)
}

fn objection(edit: Edit<'_>) -> Option<String> {
    let member = edit.declaration().filter(|it| it.is_field() || it.is_method())?;
    let (name, owner) = (member.name(), member.owner()?);
    // An interface gets only a declaration, so there is nothing to say of one.
    let superclass = owner.superclass()?;
    let ([was, is], [_, above]) = (edit.counts(owner, member)?, edit.counts(superclass, member)?);
    if above == 0 {
        return Some(format!("the superclass `{}` has no member `{name}`", superclass.name()));
    }
    (is >= was).then(|| format!("`{name}` is still in `{}`", owner.name()))
}

fn inverse(edit: Edit<'_>) -> Option<Request> {
    let method = edit.declaration()?;
    let moved = edit.moved_unchanged(method)?;
    let superclass = method.owner()?.superclass()?;
    let is_only_subclass = edit.before.uses(superclass.name()).count() == 1;
    request_at("push-down-method", moved).filter(|_| is_only_subclass)
}
