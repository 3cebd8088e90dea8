//! Where a value came from, through calls whose effect is not understood.
//!
//! ```text
//! Version::parse("1.2".trim()).unwrap()    ->  unwrap <- parse <- trim <- "1.2"
//! ```

use std::collections::HashSet;

use super::{Node, Term};
use crate::{source::Place, value::Shape};

/// A call, a macro, an operator or a field that made an unknown value.
pub(crate) struct Origin {
    pub(crate) name: String,
    pub(crate) place: Option<Place>,
    pub(crate) role: Role,
    pub(crate) inputs: Vec<Term>,
}

/// How much the code under test has to do with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Nothing: it follows from the test's own data.
    Data,
    /// Only constructors and parsers made it.
    Built,
    /// Other code made it, or it is not known what did.
    Computed,
}

impl Node {
    pub(super) fn role(&self) -> Role {
        let own = match self {
            Node::Unknown | Node::Recorded(_) => Role::Computed,
            Node::Constructed(..) => Role::Built,
            Node::Compound(it) if matches!(it.shape, Shape::Named(_)) && !it.shape.is_outcome() => {
                Role::Built
            }
            _ => Role::Data,
        };
        self.parts().iter().map(|it| it.role()).fold(own, Role::max)
    }
}

impl Term {
    /// Its parts, and the inputs of the call that made it.
    pub(crate) fn sources(&self) -> Vec<&Term> {
        self.parts().into_iter().chain(self.origin().iter().flat_map(|it| &it.inputs)).collect()
    }

    /// Itself and all that it comes from, each once, in the order of the source.
    pub(crate) fn derivation(&self) -> Vec<&Term> {
        let (mut all, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![self]);
        while let Some(term) = pending.pop() {
            if seen.insert(term.identity()) {
                all.push(term);
                pending.extend(term.sources().into_iter().rev());
            }
        }
        all
    }

    /// The calls in its derivation, from the last.
    pub(crate) fn origins(&self) -> Vec<&Origin> {
        self.derivation().into_iter().filter_map(Term::origin).collect()
    }

    /// The literals in its derivation.
    pub(crate) fn source_literals(&self) -> Vec<&Term> {
        self.derivation().into_iter().filter(|it| matches!(it.node(), Node::Literal(..))).collect()
    }

    /// Where it is written, if it is a literal or a compound value in one piece.
    pub(crate) fn place(&self) -> Option<Place> {
        match self.node() {
            Node::Literal(literal, _) => Some(literal.place),
            Node::Compound(compound) => compound.place,
            _ => None,
        }
    }
}
