//! The literals and compound values that no repair may change, because they are inputs of a test
//! and not only its expected values.

use std::collections::{HashMap, HashSet};

use quote::ToTokens;

use super::identifiers;
use crate::{
    source::Place,
    term::{Node, Term},
};

#[derive(Default)]
pub(crate) struct ProtectedPlaces {
    places: HashSet<Place>,
    /// Kept alive, so that no other term gets their identities.
    terms: HashMap<usize, Term>,
}

impl ProtectedPlaces {
    pub(crate) fn has(&self, place: Place) -> bool {
        self.places.contains(&place)
    }

    /// Keeps the variants and the lengths that a pattern tests, and leaves what they hold free.
    pub(super) fn add_shape(&mut self, term: &Term) {
        if let Node::Compound(compound) = term.node() {
            self.places.extend(compound.place);
            term.parts().into_iter().for_each(|part| self.add_shape(part));
        }
    }

    pub(super) fn add(&mut self, term: &Term) {
        match term.node() {
            // Taking a value's length does not protect the value. The length is assumed to size a
            // buffer or to count, and so to stay right after a repair.
            Node::Length(_) | Node::Unknown | Node::Recorded(_) | Node::Constant(_) => return,
            _ if self.terms.insert(term.identity(), term.clone()).is_some() => return,
            Node::Literal(literal, _) => _ = self.places.insert(literal.place),
            Node::Compound(compound) => self.places.extend(compound.place),
            Node::Closure(closure, seen) => {
                let names = identifiers(closure.to_token_stream());
                seen.iter()
                    .filter(|(name, _)| names.contains(name))
                    .for_each(|(_, it)| self.add(it));
            }
            _ => {}
        }
        term.parts().into_iter().for_each(|part| self.add(part));
    }
}
