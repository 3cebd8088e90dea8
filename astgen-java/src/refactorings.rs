//! The refactorings of Java: what each promises, how to undo it, and what its result has to look like.
//!
//! The rules go by spelling and have to hold for any program, so each is silent when in doubt.

mod change_signature;
mod edit;
mod encapsulate_field;
mod extract_method;
mod extract_variable;
mod inline_method;
mod inline_variable;
mod member_to_top;
mod move_method;
mod pull_up;
mod push_down;
mod rename;
#[cfg(test)]
mod tests;

use astgen_core::{BoxGen, Case, Contract, Inverse, Program, Refactoring, Structure};

use crate::syntax::Tree;
use edit::{Edit, Rules};

/// Gives the cases of a refactoring by its name.
type Cases = fn(&str) -> Option<BoxGen<Case>>;

/// Each name with its family and its rules.
const ENTRIES: &[(&str, &str, Rules)] = &[
    ("encapsulate-field", "encapsulate-field", encapsulate_field::RULES),
    ("rename", "rename", rename::RULES),
    ("rename-field", "rename-field", rename::RULES),
    ("rename-method", "rename-method", rename::RULES),
    ("rename-type", "rename-type", rename::RULES),
    ("rename-local", "rename-local", rename::RULES),
    ("pull-up", "pull-up", pull_up::RULES),
    ("pull-up-field", "pull-up", pull_up::RULES),
    ("pull-up-method", "pull-up", pull_up::RULES),
    ("push-down", "push-down", push_down::RULES),
    ("push-down-field", "push-down", push_down::RULES),
    ("push-down-method", "push-down", push_down::RULES),
    ("change-signature", "change-signature", change_signature::RULES),
    ("member-to-top", "member-to-top", member_to_top::RULES),
    ("extract-method", "extract-method", extract_method::RULES),
    ("extract-variable", "extract-variable", extract_variable::RULES),
    ("inline-method", "inline-method", inline_method::RULES),
    ("inline-variable", "inline-variable", inline_variable::RULES),
    ("move-method", "move-method", move_method::RULES),
];

/// Every refactoring, with the cases that `cases` has for its name.
pub(crate) fn catalog(cases: Cases) -> Vec<JavaRefactoring> {
    let entries = ENTRIES.iter();
    entries.map(|&(name, family, rules)| JavaRefactoring { name, family, rules, cases }).collect()
}

/// An entry of the [`catalog`].
pub(crate) struct JavaRefactoring {
    name: &'static str,
    family: &'static str,
    rules: Rules,
    cases: Cases,
}

impl Refactoring for JavaRefactoring {
    fn name(&self) -> &str {
        self.name
    }

    fn family(&self) -> &str {
        self.family
    }

    fn contract(&self) -> Contract {
        (self.rules.contract)()
    }

    fn cases(&self) -> Option<BoxGen<Case>> {
        (self.cases)(self.name)
    }

    fn inverse(&self, case: &Case, after: &Program) -> Option<Inverse> {
        apply(self.rules.inverse, case, after).map(Inverse::Ask)
    }

    fn structure(&self, case: &Case, after: &Program) -> Structure {
        apply(self.rules.objection, case, after).map_or(Structure::Holds, Structure::Wrong)
    }
}

/// `None` also if a program does not parse, which is the compiler's to report.
fn apply<T>(rule: fn(Edit<'_>) -> Option<T>, case: &Case, after: &Program) -> Option<T> {
    let (before, after) = (Tree::of(&case.program)?, Tree::of(after)?);
    rule(Edit { request: &case.request, before: &before, after: &after })
}
