//! Causes that many refactorings can have, each with the test that shows it.

use astgen_core::{Probe, Reduction, Request, Suspect, Symptom, Target};
use itertools::Itertools;

use super::changes::Changes;
use crate::syntax::tree::{Node, Tree};

/// The expressions that come apart without brackets.
const LOOSE: &[&str] = &[
    "binary_expression",
    "ternary_expression",
    "assignment_expression",
    "instanceof_expression",
    "cast_expression",
    "unary_expression",
    "lambda_expression",
];
/// Each probe costs a build or a request.
const MOST_PROBES: usize = 3;

/// The most telling first.
pub(super) fn of(request: &Request, changes: &Changes<'_>, symptom: &Symptom) -> Vec<Suspect> {
    if request.is_rename() || !matches!(symptom, Symptom::Rejection(_) | Symptom::Difference(_)) {
        return Vec::new();
    }
    let subject = subject(changes.before, &request.target);
    let mut suspects = missing_brackets(changes);
    if let Some(subject) = subject {
        suspects.extend(captures(subject));
        if matches!(symptom, Symptom::Difference(_)) && request.target.range.is_empty() {
            suspects.extend(recounted_effect(subject, changes.after));
        }
    }
    suspects
}

/// The selected code, or the declaration that the cursor names.
fn subject<'t>(tree: &'t Tree<'t>, target: &Target) -> Option<Node<'t>> {
    let node = tree.at(target)?;
    if !target.range.is_empty() {
        return Some(node);
    }
    node.declared().or_else(|| tree.declarations(node.text()).next())
}

/// Stretches of the result that were meant as one expression and do not parse as one.
fn missing_brackets(changes: &Changes<'_>) -> Vec<Suspect> {
    let tokens = changes.after.tokens().collect_vec();
    let moved =
        changes.before.nodes().filter(|it| it.is(LOOSE)).map(Node::words).unique().collect_vec();
    let copies = moved.iter().flat_map(|words| {
        tokens
            .windows(words.len())
            .filter(|run| run.iter().map(|it| it.text()).eq(words.iter().copied()))
    });
    let copies = copies.map(|it| (it, "drops the brackets around an expression that it moves"));
    let written = changes
        .written
        .iter()
        .map(|it| (&it[..], "writes an expression without the brackets that it needs"));
    let suspects = copies.chain(written).filter_map(|(run, cause)| {
        let (first, last) = (*run.first()?, *run.last()?);
        let around = first.ancestors().find(|it| it.contains(last))?;
        let is_whole = (around.start(), around.end()) == (first.start(), last.end());
        let brackets = [(first.start(), "("), (last.end(), ")")];
        let probe = brackets.map(|(at, it)| (Target::cursor(first.path(), at), it.to_owned()));
        (run.len() > 1 && around.is(LOOSE) && !is_whole)
            .then(|| Suspect::new(cause, Some(Probe::Result(probe.into()))))
    });
    suspects.take(MOST_PROBES).collect()
}

/// A local variable or a parameter with the name of a field. The probe gives it another name.
fn captures(subject: Node<'_>) -> Vec<Suspect> {
    let tree = subject.tree();
    let variables = tree.nodes().filter(|it| it.is_local() || it.kind() == "formal_parameter");
    let clashing =
        variables.filter(|it| *it != subject && tree.declarations(it.name()).any(Node::is_field));
    let suspects = clashing.filter_map(|variable| {
        let fresh = (1..)
            .map(|it| format!("{}{it}", variable.name()))
            .find(|it| tree.tokens().all(|token| token.text() != it))?;
        let mentions = variable.get("name").into_iter().chain(variable.local_uses());
        let probe: Reduction = mentions.map(|it| it.replaced(&fresh)).collect();
        let cause = if subject.contains(variable) {
            "confuses a field with a variable of the code that it moves"
        } else {
            "lets a local variable capture the name of a field"
        };
        Some(Suspect::new(cause, Some(Probe::Input(probe))))
    });
    suspects.take(MOST_PROBES).collect()
}

/// An effect in the receiver or an argument of a use of `subject`, of which the result has more or
/// fewer copies than the input.
fn recounted_effect<'t>(subject: Node<'t>, after: &'t Tree<'t>) -> Option<Suspect> {
    let before = subject.tree();
    let uses = before
        .uses(subject.name())
        .filter(|it| matches!(it.role(), "name" | "field"))
        .filter_map(Node::parent);
    let mut operands = uses.flat_map(|it| {
        let receiver = it.get("object").map(|it| (it, "the receiver"));
        receiver.into_iter().chain(it.arguments().into_iter().map(|it| (it, "an argument")))
    });
    operands.find_map(|(operand, role)| {
        // Code that mentions the subject is rewritten, so its copies cannot be counted.
        let effect =
            operand.subtree().find(|it| it.is_effect() && !it.words().contains(&subject.name()))?;
        let copies = |within: &mut dyn Iterator<Item = Node<'t>>| {
            within.filter(|it| it.kind() == effect.kind() && it.words() == effect.words()).count()
        };
        if copies(&mut subject.subtree()) > 0 {
            return None;
        }
        let cause = match copies(&mut after.nodes()).cmp(&copies(&mut before.nodes())) {
            std::cmp::Ordering::Greater => format!("evaluates {role} more than once"),
            std::cmp::Ordering::Less => format!("drops the evaluation of {role}"),
            std::cmp::Ordering::Equal => return None,
        };
        Some(Suspect::new(cause, None))
    })
}
