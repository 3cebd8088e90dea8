//! Which operand of a comparison is the expected value: the one that has less to do with the code
//! under test.

use std::collections::HashSet;

use quote::ToTokens;
use syn::Expr;

use super::EvaluatedPredicate;
use crate::{
    term::{Node, Role, Term},
    tokens::identifiers,
    value::{Shape, Value},
};

/// How plainly a value is written out, from the plainest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Writing {
    Plain,
    /// With constructors, the outermost being `new`.
    New,
    /// A struct or a variant, with parts that are not known.
    Struct,
    Converted,
    /// With parts that are not known.
    Partial,
    /// With nothing that could change.
    Absent,
}

impl EvaluatedPredicate<'_> {
    /// The position of the expected operand, among the first two.
    pub(super) fn expected_side(&self) -> Result<usize, String> {
        let terms = [&self.terms[0], &self.terms[1]];
        let [writings, roles] =
            [terms.map(|it| self.writing(it) as u8), terms.map(|it| it.role() as u8)];
        let lower = |[left, right]: [u8; 2]| (left != right).then_some(usize::from(right < left));
        let is_plain = |side: &usize| writings[*side] <= Writing::Struct as u8;
        // What is compared with a constant of the code under test may itself be under test.
        let is_outdone = |side: &usize| {
            let other = terms[1 - side];
            let is_constant = matches!(other.node(), Node::Unknown | Node::Recorded(_))
                && other.origin().is_none();
            terms[*side].role() == Role::Data || !is_constant
        };
        // Beside a constructor that is given something, a type's function that is given nothing may be a constant.
        let is_constant = |side: &usize| {
            let is_nullary = matches!(&self.predicate.operands[*side], Expr::Call(call) if call.args.is_empty() && is_of_a_type(&call.func));
            is_nullary
                && terms[*side].origin().is_some()
                && writings[1 - side] == Writing::Converted as u8
                && !terms[1 - side].parts().is_empty()
        };
        if [0, 1].iter().any(is_constant) {
            return Err("either side may be the one under test".to_owned());
        }
        let side = lower(writings)
            .filter(is_plain)
            .or_else(|| lower(roles).filter(is_outdone))
            .or_else(|| lower(writings))
            .or_else(|| self.named_side())
            .or_else(|| simpler_side(terms));
        side.ok_or_else(|| {
            match terms.map(Term::role) {
                [Role::Data, Role::Data] if terms.iter().all(|it| it.origins().is_empty()) => {
                    "neither side calls the code under test"
                }
                _ if terms.iter().any(|it| it.source_literals().is_empty()) => {
                    "the expected value could not be traced to where it is written"
                }
                _ => "both sides call the code under test",
            }
            .to_owned()
        })
    }

    fn writing(&self, term: &Term) -> Writing {
        let protected = self.context.protected;
        let is_free = |node: &Node| match node {
            Node::Literal(literal, value) => {
                !protected.has(literal.place)
                    && (literal.segment.is_none() || *value != Value::Text(String::new()))
            }
            Node::Compound(compound) => compound.place.is_some_and(|it| !protected.has(it)),
            Node::Constructed(_, arguments) => arguments.is_empty(),
            _ => false,
        };
        match term.node() {
            _ if !term.any(&is_free) => Writing::Absent,
            Node::Compound(it)
                if matches!(it.shape, Shape::Named(_))
                    && !it.shape.is_outcome()
                    && term.role() == Role::Computed =>
            {
                Writing::Struct
            }
            _ if term
                .any(&|it| matches!(it, Node::Unknown | Node::Recorded(_) | Node::Closure(..))) =>
            {
                Writing::Partial
            }
            Node::Constructed(name, _) if name != "new" => Writing::Converted,
            _ if term.any(&|it| matches!(it, Node::Constructed(..))) => Writing::New,
            _ => Writing::Plain,
        }
    }

    /// The side that the test calls the expected one.
    fn named_side(&self) -> Option<usize> {
        let [left, right] = [0, 1].map(|at| {
            let Expr::MethodCall(call) = &self.predicate.operands[at] else {
                return is_named_expected(&self.predicate.operands[at]);
            };
            is_named_expected(&call.receiver)
        });
        (left != right).then_some(usize::from(right))
    }
}

fn is_of_a_type(function: &Expr) -> bool {
    let Expr::Path(it) = function else { return false };
    it.path
        .segments
        .iter()
        .nth_back(1)
        .is_some_and(|it| it.ident.to_string().starts_with(char::is_uppercase))
}

fn is_named_expected(operand: &Expr) -> bool {
    let names = identifiers(operand.to_token_stream()).into_iter().map(|it| it.to_lowercase());
    names.into_iter().any(|it| ["expected", "want", "golden"].iter().any(|word| it.contains(word)))
}

/// The side that calls only what the other does, and less, as in `parse("1") + parse("2") == parse("3")`.
fn simpler_side(terms: [&Term; 2]) -> Option<usize> {
    let calls = terms.map(|term| term.origins().iter().map(|it| &*it.name).collect::<HashSet<_>>());
    let is_simpler = |side: &usize| {
        let (own, other) = (&calls[*side], &calls[1 - side]);
        !own.is_empty() && own.len() < other.len() && own.is_subset(other)
    };
    [0, 1].into_iter().find(is_simpler)
}
