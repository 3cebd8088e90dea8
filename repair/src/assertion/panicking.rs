//! A branch that panics is an assertion of what leads to the other branch.
//!
//! ```text
//! if a != b { panic!() }                     ->  a == b
//! match a { Some(1) => {}, _ => panic!() }    ->  matches!(a, Some(1))
//! let Some(1) = a else { panic!() };         ->  matches!(a, Some(1))
//! ```

use proc_macro2::Span;
use syn::{BinOp, Block, Expr, Macro, Pat, Stmt};

use super::{Predicate, PredicateKind, bare, conjuncts};
use crate::test_code::last_name;

/// An `if` whose condition alone decides whether the test panics.
pub(crate) struct Condition {
    /// The `!` of the panic.
    pub(crate) key: Span,
    /// What the condition is when the test goes on.
    pub(crate) passes_when: bool,
    pub(crate) predicates: Vec<Predicate>,
}

/// A value that must fit a pattern.
pub(crate) struct Destructuring<'e> {
    /// The `!` of the first panic.
    pub(crate) key: Span,
    pub(crate) scrutinee: &'e Expr,
    /// The branches that panic.
    pub(crate) failures: Vec<&'e Expr>,
    /// The pattern of the branch that does not, if there is just one.
    pattern: Option<&'e Pat>,
}

impl Destructuring<'_> {
    pub(crate) fn predicate(&self) -> Predicate {
        let pattern = self.pattern.cloned().unwrap_or_else(|| syn::parse_quote!(_));
        Predicate::new(PredicateKind::Matches(Box::new(pattern)), vec![self.scrutinee.clone()])
    }
}

pub(crate) fn condition(branch: &syn::ExprIf) -> Option<Condition> {
    if conjuncts(&branch.cond).iter().any(|it| matches!(it, Expr::Let(_))) {
        return None;
    }
    let otherwise = branch.else_branch.as_ref().and_then(|(_, it)| panic_of(it));
    match (panic_in(&branch.then_branch), otherwise) {
        (Some(key), None) => {
            let negated = |it| {
                let predicate = Predicate::of(it);
                Predicate { is_negated: !predicate.is_negated, ..predicate }
            };
            let predicates = disjuncts(&branch.cond).into_iter().map(negated).collect();
            Some(Condition { key, passes_when: false, predicates })
        }
        (None, Some(key)) => {
            let predicates = conjuncts(&branch.cond).into_iter().map(Predicate::of).collect();
            Some(Condition { key, passes_when: true, predicates })
        }
        _ => None,
    }
}

pub(crate) fn of_match(choice: &syn::ExprMatch) -> Option<Destructuring<'_>> {
    let (failing, passing): (Vec<_>, Vec<_>) =
        choice.arms.iter().partition(|it| panic_of(&it.body).is_some());
    Some(Destructuring {
        key: panic_of(&failing.first().filter(|_| !passing.is_empty())?.body)?,
        scrutinee: &choice.expr,
        failures: failing.iter().map(|it| &*it.body).collect(),
        pattern: Some(&passing[0].pat).filter(|_| passing.len() == 1),
    })
}

pub(crate) fn of_if_let(branch: &syn::ExprIf) -> Option<Destructuring<'_>> {
    let (Expr::Let(test), Some((_, otherwise))) = (&*branch.cond, &branch.else_branch) else {
        return None;
    };
    Some(Destructuring {
        key: panic_of(otherwise)?,
        scrutinee: &test.expr,
        failures: vec![otherwise],
        pattern: Some(&test.pat),
    })
}

pub(crate) fn of_let_else(local: &syn::Local) -> Option<Destructuring<'_>> {
    let init = local.init.as_ref()?;
    let (_, otherwise) = init.diverge.as_ref()?;
    Some(Destructuring {
        key: panic_of(otherwise)?,
        scrutinee: &init.expr,
        failures: vec![otherwise],
        pattern: Some(&local.pat),
    })
}

fn disjuncts(condition: &Expr) -> Vec<&Expr> {
    match bare(condition) {
        Expr::Binary(syn::ExprBinary { left, op: BinOp::Or(_), right, .. }) => {
            [disjuncts(left), disjuncts(right)].concat()
        }
        _ => vec![condition],
    }
}

/// The `!` of the panic that `expression` ends with.
fn panic_of(expression: &Expr) -> Option<Span> {
    match expression {
        Expr::Macro(it) => panic_call(&it.mac),
        Expr::Block(it) => panic_in(&it.block),
        _ => None,
    }
}

fn panic_in(block: &Block) -> Option<Span> {
    match block.stmts.last()? {
        Stmt::Macro(it) => panic_call(&it.mac),
        Stmt::Expr(it, _) => panic_of(it),
        _ => None,
    }
}

fn panic_call(call: &Macro) -> Option<Span> {
    let is_false =
        || call.tokens.clone().into_iter().next().is_some_and(|it| it.to_string() == "false");
    let name = last_name(&call.path);
    (name == "panic" || name == "unreachable" || name == "assert" && is_false())
        .then_some(call.bang_token.span)
}
