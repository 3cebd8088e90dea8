//! The literals and compound values that no repair may change, because they are inputs of a test
//! and not only its expected values.

use std::collections::{HashMap, HashSet};

use quote::ToTokens;

use crate::{
    source::Place,
    term::{Node, Role, Term},
    tokens::identifiers,
};

/// The call that a value was given to. `None` for any other use, such as in a condition.
type Use = Option<Place>;

#[derive(Default)]
pub(crate) struct ProtectedPlaces {
    uses: HashMap<Place, HashSet<Use>>,
    /// The calls that only prepare an expected value, as `trim` does.
    harmless: HashSet<Place>,
    /// Kept alive, so that no other term gets their identities.
    terms: HashMap<(usize, Use), Term>,
}

impl ProtectedPlaces {
    pub(crate) fn has(&self, place: Place) -> bool {
        self.has_beyond(place, &HashSet::new())
    }

    /// Whether something other than these `calls` uses the value at `place`.
    pub(crate) fn has_beyond(&self, place: Place, calls: &HashSet<Place>) -> bool {
        let counts =
            |it: &Use| it.is_none_or(|it| !self.harmless.contains(&it) && !calls.contains(&it));
        self.uses.get(&place).is_some_and(|uses| uses.iter().any(counts))
    }

    /// Notes that `operand` is compared. If no code under test made it, then the calls that did are
    /// no reason to protect their arguments.
    pub(super) fn note_operand(&mut self, operand: &Term) {
        if operand.role() == Role::Data {
            self.harmless.extend(operand.origins().iter().filter_map(|it| it.place));
        }
    }

    /// Keeps the variants and the lengths that a pattern tests, and leaves what they hold free.
    pub(super) fn add_shape(&mut self, term: &Term) {
        if let Node::Compound(compound) = term.node() {
            compound.place.into_iter().for_each(|it| self.mark(it, None));
            term.parts().into_iter().for_each(|part| self.add_shape(part));
        }
    }

    pub(super) fn add(&mut self, term: &Term) {
        self.add_use(term, None);
    }

    pub(super) fn add_use(&mut self, term: &Term, call: Use) {
        match term.node() {
            // Taking a value's length does not protect the value. The length is assumed to size a
            // buffer or to count, and so to stay right after a repair.
            Node::Length(_) | Node::Constant(_) => return,
            Node::Unknown | Node::Recorded(_) if term.origin().is_none() => return,
            _ if self.terms.insert((term.identity(), call), term.clone()).is_some() => return,
            Node::Closure(closure, seen) => {
                let names = identifiers(closure.to_token_stream());
                seen.iter()
                    .filter(|(name, _)| names.contains(name))
                    .for_each(|(_, it)| self.add_use(it, call));
            }
            _ => term.place().into_iter().for_each(|it| self.mark(it, call)),
        }
        term.sources().into_iter().for_each(|source| self.add_use(source, call));
    }

    fn mark(&mut self, place: Place, call: Use) {
        self.uses.entry(place).or_default().insert(call);
    }
}
