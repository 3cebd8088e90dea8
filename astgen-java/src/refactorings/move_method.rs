//! Moves a method to another type: a static one to the type that the rule names, and any other to
//! the type of the parameter or the field that it names.
//!
//! ```text
//! to=b:  class A { int $0m(B b) { return b.f; } }    ->    class B { int m() { return f; } }
//! ```

use astgen_core::{Contract, DifferenceKind, Ending, Failure, Request, Symptom, Trial};

use super::edit::{Edit, Rules, at_target, is_difference, is_reordering, request_at};
use crate::syntax::Node;

pub(super) const RULES: Rules = Rules { contract, inverse, objection };

fn contract() -> Contract {
    Contract::same_behaviour()
        .except(
            "receiver-first",
            "the argument that becomes the receiver is evaluated first",
            reorders_operands,
        )
        .except("null-receiver", "what becomes the receiver must not be null", has_null_receiver)
        .except(
            "class-initialisation",
            "a call of a static method initialises the class that has it",
            initialises_other_class,
        )
}

fn destination(request: &Request) -> Option<&str> {
    request.rule.as_deref()?.strip_prefix("to=")
}

fn reorders_operands(trial: &Trial<'_>, failure: &Failure) -> bool {
    let reorders = at_target(trial.case, |name| {
        let to = destination(&trial.case.request)?;
        let at = name.declared()?.parameters().iter().position(|it| it.name() == to)?;
        Some(name.tree().calls(name.text()).any(|call| {
            let operands =
                call.get("object").into_iter().chain(call.arguments().into_iter().take(at + 1));
            operands.filter(|it| it.has_effect()).count() > 1
        }))
    });
    is_reordering(failure) && reorders == Some(true)
}

fn has_null_receiver(trial: &Trial<'_>, failure: &Failure) -> bool {
    let Symptom::Difference(difference) = &failure.observed else { return false };
    let may_be_null = at_target(trial.case, |name| {
        let (tree, to) = (name.tree(), destination(&trial.case.request)?);
        let is_unset = tree.declarations(to).any(|it| it.is_field() && it.get("value").is_none());
        Some(
            !name.declared()?.has_modifier("static")
                && (is_unset || tree.all("null_literal").next().is_some()),
        )
    });
    let now_throws = matches!(
        difference.kind,
        DifferenceKind::Ending { before: Ending::Exited(0), after: Ending::Exited(1..) }
    );
    now_throws && may_be_null == Some(true)
}

fn initialises_other_class(trial: &Trial<'_>, failure: &Failure) -> bool {
    let initialises = at_target(trial.case, |name| {
        let method = name.declared().filter(|it| it.has_modifier("static"))?;
        let classes = [method.owner()?, name.tree().type_named(destination(&trial.case.request)?)?];
        // The class with `main` is initialised first in any case.
        let mut members = classes
            .into_iter()
            .filter(|it| !it.is_entry_point())
            .filter_map(|it| it.get("body"))
            .flat_map(Node::parts);
        Some(members.any(|it| {
            (it.kind() == "static_initializer"
                || it.kind() == "field_declaration" && it.has_modifier("static"))
                && it.has_effect()
        }))
    });
    is_difference(failure) && initialises == Some(true)
}

fn objection(edit: Edit<'_>) -> Option<String> {
    let method = edit.declaration().filter(|it| it.is_method())?;
    let (name, owner, to) = (method.name(), method.owner()?, destination(edit.request)?);
    let type_name = if method.has_modifier("static") {
        to
    } else {
        let fields = owner.members_named(to).filter(|it| it.is_field());
        method
            .parameters()
            .into_iter()
            .chain(fields)
            .find(|it| it.name() == to)?
            .whole()
            .get("type")?
            .simple_name()
    };
    let new_owner = edit.before.type_named(type_name).filter(|it| *it != owner)?;
    // The old type may keep a method that delegates, for the calls that cannot be redirected.
    let ([was, is], [had, has]) = (edit.counts(owner, method)?, edit.counts(new_owner, method)?);
    if has <= had {
        return Some(format!("`{type_name}` has no new method `{name}`"));
    }
    (is >= was && method.has_modifier("static"))
        .then(|| format!("`{name}` is still in `{}`", owner.name()))
}

/// A call without a qualifier gets one and keeps it, so each has to name the old type.
fn inverse(edit: Edit<'_>) -> Option<Request> {
    let method = edit.declaration().filter(|it| it.has_modifier("static"))?;
    let (moved, owner) = (edit.moved_unchanged(method)?, method.owner()?);
    let is_plain_call = |it: Node<'_>| {
        !owner.contains(it)
            && it
                .parent()
                .and_then(|it| it.get("object"))
                .is_some_and(|it| it.text() == owner.name())
    };
    let is_exact = owner.is_top_level() && edit.before.uses(method.name()).all(is_plain_call);
    Some(
        request_at("move-method", moved)
            .filter(|_| is_exact)?
            .with_rule(format!("to={}", owner.name())),
    )
}
