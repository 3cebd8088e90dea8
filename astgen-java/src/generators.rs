//! The cases of each refactoring, and the programs that `astgen gen` writes.
//!
//! A generator is a skeleton with holes and a few dimensions whose choices fill them. See [`piece`].

mod assemble;
mod call;
mod encapsulate;
mod expression;
mod extract;
mod field;
mod hierarchy;
mod inline;
mod member_to_top;
mod mention;
mod method;
mod move_method;
mod piece;
mod rename_field;
mod rename_local;
mod rename_method;
mod rename_type;
mod signature;
mod statement;
mod support;
#[cfg(test)]
mod tests;

use astgen_core::{BoxGen, Case, Gen, Program};

use piece::Recipe;

type Recipes = fn() -> BoxGen<Recipe>;

const REFACTORINGS: [(&str, Recipes); 16] = [
    ("encapsulate-field", encapsulate::fields),
    ("rename-field", rename_field::recipes),
    ("rename-method", rename_method::recipes),
    ("rename-type", rename_type::recipes),
    ("rename-local", rename_local::recipes),
    ("pull-up-field", hierarchy::fields_to_pull_up),
    ("pull-up-method", hierarchy::methods_to_pull_up),
    ("push-down-field", hierarchy::fields_to_push_down),
    ("push-down-method", hierarchy::methods_to_push_down),
    ("change-signature", signature::recipes),
    ("member-to-top", member_to_top::recipes),
    ("extract-method", extract::methods),
    ("extract-variable", extract::variables),
    ("inline-method", inline::methods),
    ("inline-variable", inline::variables),
    ("move-method", move_method::recipes),
];

/// Every case of `refactoring`, or `None` if it has no generator.
pub(crate) fn cases(refactoring: &str) -> Option<BoxGen<Case>> {
    let &(name, recipes) = REFACTORINGS.iter().find(|(name, _)| *name == refactoring)?;
    Some(recipes().map(move |recipe| assemble::case(name, &recipe)).boxed())
}

/// The generators of the original ASTGen, by name.
pub(crate) fn programs() -> Vec<(&'static str, BoxGen<Program>)> {
    let programs =
        |recipes: BoxGen<Recipe>| recipes.map(|recipe| assemble::program(&recipe).0).boxed();
    vec![
        ("single-class-field-reference", programs(field::single_class_field_reference(&[]))),
        ("double-class-field-reference", programs(field::double_class_field_reference(&[]))),
    ]
}
