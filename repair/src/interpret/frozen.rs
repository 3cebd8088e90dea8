//! The literals and groups that must not change.

use std::collections::{HashMap, HashSet};

use quote::ToTokens;

use super::identifiers;
use crate::{
    source::Place,
    term::{Node, Term},
};

#[derive(Default)]
pub(crate) struct Frozen {
    places: HashSet<Place>,
    /// Kept alive, so that no other term gets their identities.
    terms: HashMap<usize, Term>,
}

impl Frozen {
    pub(crate) fn has(&self, place: Place) -> bool {
        self.places.contains(&place)
    }

    /// Keeps the variants and the lengths that a pattern tests, and leaves what they hold free.
    pub(super) fn add_shape(&mut self, term: &Term) {
        if let Node::Group(group) = term.node() {
            self.places.extend(group.place);
            term.parts().into_iter().for_each(|part| self.add_shape(part));
        }
    }

    pub(super) fn add(&mut self, term: &Term) {
        match term.node() {
            // A length is taken to size a buffer or to count, and follows a repair.
            Node::Length(_) | Node::Unknown | Node::Recorded(_) | Node::Constant(_) => return,
            _ if self.terms.insert(term.identity(), term.clone()).is_some() => return,
            Node::Literal(literal, _) => _ = self.places.insert(literal.place),
            Node::Group(group) => self.places.extend(group.place),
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
