//! Matches each assertion to its event, which gives an observation.

use syn::{Expr, spanned::Spanned};

use super::{EarlyExit, Evaluation, Interpreter, Observation};
use crate::{
    assertion::{Predicate, PredicateKind, SLOTS, foreign, panicking::Destructuring},
    event_log::Event,
    term::{Node, Term},
};

impl<'a> Interpreter<'a, '_> {
    pub(super) fn assertion(
        &mut self,
        predicates: Vec<Predicate>,
        site: Option<usize>,
    ) -> Result<(), EarlyExit> {
        let predicates = self.operands(predicates)?;
        if let Some(at) =
            self.events.iter().position(|it| Some(it.site) == site).filter(|_| site.is_some())
        {
            self.observe_event(at, predicates);
        }
        Ok(())
    }

    /// `None` unless the statement `call` is an assertion of another crate.
    pub(super) fn foreign_call(&mut self, call: &Expr) -> Option<Evaluation> {
        let (name, predicate) = foreign::of_call(call)?;
        let site = self.site(name.span())?;
        Some(self.assertion(vec![predicate], Some(site)).map(|()| Term::unknown()))
    }

    /// Says whether `check` failed on the `scrutinee`. It reports only if it does.
    pub(super) fn destructuring(&mut self, check: &Destructuring<'_>, scrutinee: &Term) -> bool {
        let site = self.site(check.key);
        // The branch that panics may report that it was entered.
        let is_entry = |event: &&Event| {
            let key = self.sites.all.get(event.site).map(|it| it.key);
            let is_branch = |branch: &&Expr| {
                key.zip(self.sources.place(branch.span())).is_some_and(|(key, branch)| {
                    let between = self.sources.files[key.file].text.get(key.end..branch.start);
                    key.file == branch.file && between.is_some_and(|it| it.trim().is_empty())
                })
            };
            check.failures.iter().any(is_branch)
        };
        let at = self.events.iter().take(1).filter(is_entry).count();
        if site.is_none() || self.events.get(at).map(|it| it.site) != site {
            return false;
        }
        let predicate = check.predicate();
        let PredicateKind::Matches(pattern) = &predicate.kind else { return false };
        let terms = vec![scrutinee.clone(), self.expectation(pattern)];
        self.events = &self.events[at..];
        self.observe_event(0, vec![(predicate, terms)]);
        true
    }

    fn operands(
        &mut self,
        predicates: Vec<Predicate>,
    ) -> Result<Vec<(Predicate, Vec<Term>)>, EarlyExit> {
        let mut all = Vec::new();
        for predicate in predicates {
            let mut terms = self.arguments(&predicate.operands)?;
            match (&predicate.kind, &predicate.condition) {
                (PredicateKind::Matches(pattern), _) => terms.push(self.expectation(pattern)),
                (PredicateKind::Near, _) => {
                    terms.iter().skip(2).for_each(|tolerance| self.protected.add(tolerance))
                }
                (PredicateKind::Other, Some(condition)) => drop(self.evaluate(condition)?),
                _ => {}
            }
            all.push((predicate, terms));
        }
        Ok(all)
    }

    /// Observes the event at the position `at`, and passes over those before it.
    fn observe_event(&mut self, at: usize, predicates: Vec<(Predicate, Vec<Term>)>) {
        self.pass_over(at);
        let event = &self.events[0];
        self.events = &self.events[1..];
        self.observe(event, predicates);
    }

    fn observe(&mut self, event: &'a Event, mut predicates: Vec<(Predicate, Vec<Term>)>) {
        for (number, (predicate, terms)) in predicates.iter_mut().enumerate() {
            for (slot, term) in (number * SLOTS..).zip(&mut terms[..predicate.operands.len()]) {
                if let Some(recorded) = event.operand(slot) {
                    *term = self.reconcile(term.clone(), recorded);
                }
                self.protected.note_operand(term);
            }
        }
        let (frames, is_conditional) = (self.frames.clone(), self.has_branched);
        let literals = self
            .variables
            .iter()
            .filter(|(_, it)| !event.passed && matches!(it.node(), Node::Literal(..)));
        let variables = literals.filter_map(|(_, it)| it.value()).collect();
        self.observations.push(Observation {
            event,
            predicates,
            frames,
            variables,
            is_conditional,
        });
    }

    /// Gives up on tracing the next `count` events. An assertion among them is read by itself, which
    /// is enough for a value that is written in it.
    pub(super) fn pass_over(&mut self, count: usize) {
        let (passed, rest) = self.events.split_at(count);
        let outer = (std::mem::take(&mut self.variables), std::mem::take(&mut self.frames));
        self.events = &[];
        self.has_branched |= count > 0;
        for event in passed {
            if let Some(assertion) =
                self.sites.all.get(event.site).and_then(|it| it.assertion.as_ref())
            {
                let steps = std::mem::take(&mut self.steps);
                let predicates = self.operands(assertion.predicates.clone()).unwrap_or_default();
                self.steps = steps;
                self.observe(event, predicates);
            }
        }
        (self.events, (self.variables, self.frames)) = (rest, outer);
    }
}
