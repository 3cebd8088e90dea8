//! Changes the parameters, the visibility or the result type of a method, as the request's rule says.
//!
//! ```text
//! swap:  void $0m(int a, long b)  m(1, 2L);    ->    void m(long b, int a)  m(2L, 1);
//! ```

use astgen_core::{Contract, Control, Failure, Request, Symptom, Trial};
use itertools::Itertools;

use super::edit::{Edit, Rules, at_target, is_difference, request_at};
use crate::syntax::{Node, edited_case, literal_of};

pub(super) const RULES: Rules = Rules { contract, inverse, objection };

/// From the narrowest.
const VISIBILITIES: [&str; 4] = ["private", "package", "protected", "public"];

#[derive(Clone, Copy)]
enum Change<'r> {
    Swap,
    Remove(usize),
    Add { name: &'r str, default: &'r str },
    Visibility(&'r str),
    Return(&'r str),
}

impl<'r> Change<'r> {
    fn of(request: &'r Request) -> Option<Self> {
        let rule = request.rule.as_deref()?;
        match rule.split_once('=').unwrap_or((rule, "")) {
            ("swap", "") => Some(Change::Swap),
            ("remove", at) => at.parse().ok().map(Change::Remove),
            ("add", parameter) => {
                let (declaration, default) = parameter.split_once('=')?;
                Some(Change::Add { name: declaration.split_whitespace().last()?, default })
            }
            ("visibility", it) => Some(Change::Visibility(it)),
            ("return", it) => Some(Change::Return(it)),
            _ => None,
        }
    }
}

fn contract() -> Contract {
    Contract::same_behaviour()
        .except_if_explained(
            "argument-effects",
            "arguments are evaluated as the new signature lists them",
            argument_effects,
        )
        .except("asked-for", "the new signature itself does not suit the program", is_asked_for)
}

/// The control has a constant for each argument that moves or goes.
fn argument_effects(trial: &Trial<'_>, failure: &Failure) -> Option<Vec<Control>> {
    let moved = match Change::of(&trial.case.request).filter(|_| is_difference(failure))? {
        Change::Swap => 0..=1,
        Change::Remove(at) => at..=at,
        Change::Add { default, .. } => {
            return ["(", "++", "--", "="].iter().any(|it| default.contains(it)).then(Vec::new);
        }
        Change::Visibility(_) | Change::Return(_) => return None,
    };
    at_target(trial.case, |name| {
        let parameters = name.declared()?.parameters();
        let mut constants = Vec::new();
        for call in name.tree().calls(name.text()) {
            for (at, argument) in call.arguments().into_iter().enumerate() {
                let at = at.min(parameters.len().checked_sub(1)?);
                if moved.contains(&at) && (argument.has_effect() || argument.may_throw()) {
                    let of_type = parameters[at].type_text();
                    constants
                        .push(argument.replaced(format!("({of_type}) {}", literal_of(of_type))));
                }
            }
        }
        (!constants.is_empty()).then(|| {
            edited_case(trial.case, constants).map(Control::WithoutExcuse).into_iter().collect()
        })
    })
}

/// Whether the failure is what the user has to expect of a narrower visibility, of another result
/// type, or of removing a parameter that is in use.
fn is_asked_for(trial: &Trial<'_>, failure: &Failure) -> bool {
    let key = match &failure.observed {
        Symptom::Rejection(error) => error.code.as_deref().unwrap_or_default(),
        Symptom::Difference(_) => "",
        _ => return false,
    };
    let rank = |name: &str| VISIBILITIES.iter().position(|it| *it == name);
    let is_asked_for = at_target(trial.case, |name| {
        let method = name.declared()?;
        Some(match Change::of(&trial.case.request)? {
            Change::Visibility(new) => rank(new) < rank(visibility(method)),
            // The engine has to keep the overriding methods in step.
            Change::Return(_) => !key.contains("override"),
            Change::Remove(at) => {
                let mut parameters = name
                    .tree()
                    .declarations(name.text())
                    .filter_map(|it| it.parameters().get(at).copied());
                parameters.any(|it| !it.local_uses().is_empty())
            }
            Change::Swap | Change::Add { .. } => false,
        })
    });
    is_asked_for == Some(true)
}

fn visibility(method: Node<'_>) -> &'static str {
    let implied = if method.is_in(&["interface_body"]) { "public" } else { "package" };
    VISIBILITIES.into_iter().find(|it| method.has_modifier(it)).unwrap_or(implied)
}

/// The method at the target, before and after.
fn methods(edit: Edit<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let old = edit.declaration().filter(|it| it.is_method())?;
    let (owner, name) = (old.owner()?, old.name());
    let at = owner.members_named(name).position(|it| it == old)?;
    let [was, is] = edit.counts(owner, old)?;
    Some((old, edit.type_after(owner)?.members_named(name).nth(at).filter(|_| was == is)?))
}

fn objection(edit: Edit<'_>) -> Option<String> {
    let (old, new) = methods(edit)?;
    let [mut expected, actual] =
        [old, new].map(|it| it.parameters().into_iter().map(Node::name).collect_vec());
    match Change::of(edit.request)? {
        Change::Swap => expected.get_mut(..2)?.reverse(),
        Change::Remove(at) => {
            expected.get(at)?;
            expected.remove(at);
        }
        Change::Add { name, .. } => expected.push(name),
        Change::Visibility(wanted)
            if wanted != visibility(new) && !new.is_in(&["interface_body"]) =>
        {
            return Some(format!("the visibility is `{}`, not `{wanted}`", visibility(new)));
        }
        Change::Return(wanted)
            if wanted.chars().all(char::is_alphanumeric)
                && wanted != new.get("type")?.simple_name() =>
        {
            return Some(format!("the result type is `{}`, not `{wanted}`", new.type_text()));
        }
        Change::Visibility(_) | Change::Return(_) => {}
    }
    (expected != actual).then(|| {
        format!("the parameters are `{}`, not `{}`", actual.join(", "), expected.join(", "))
    })
}

fn inverse(edit: Edit<'_>) -> Option<Request> {
    let (old, new) = methods(edit)?;
    // A call may have gone over to an overload, and a method reference may have become a lambda.
    let mut signatures = edit
        .before
        .declarations(old.name())
        .map(|it| it.parameters().into_iter().map(Node::type_text).collect_vec());
    if !signatures.all_equal() || edit.before.all("method_reference").next().is_some() {
        return None;
    }
    let rule = match Change::of(edit.request)? {
        Change::Swap => "swap".to_owned(),
        Change::Add { name, .. } if edit.before.mentions(name).next().is_none() => {
            format!("remove={}", old.parameters().len())
        }
        _ => return None,
    };
    Some(request_at("change-signature", new)?.with_rule(rule))
}
