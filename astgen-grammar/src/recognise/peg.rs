//! Asks pest's own interpreter whether a text is in a grammar.

use std::cell::Cell;

use astgen_core::catch_crash;
use pest::error::ErrorVariant;
use pest_meta::{
    ast::RuleType,
    optimizer::{OptimizedExpr, OptimizedRule},
};
use pest_vm::Vm;

/// A PEG can backtrack for an exponential time. Past this many calls of rules the answer is unknown.
const MOST_CALLS: u32 = 1_000_000;
/// It holds the start, which may be silent and would then not say how far it has matched.
const WHOLE: &str = "the whole text";

thread_local! {
    /// pest's own limit holds for the whole process, and so also for a parser under test.
    static CALLS: Cell<u32> = const { Cell::new(0) };
}

pub(crate) struct Peg(Vm);

impl Peg {
    pub(crate) fn new(mut rules: Vec<OptimizedRule>, start: &str) -> Peg {
        let expr = OptimizedExpr::Ident(start.to_owned());
        rules.push(OptimizedRule { name: WHOLE.to_owned(), ty: RuleType::Normal, expr });
        let stops = |_, _: &pest::Position<'_>| CALLS.replace(CALLS.get() + 1) >= MOST_CALLS;
        Peg(Vm::new_with_listener(rules, Box::new(stops)))
    }

    /// Whether the start matches all of `text`. `None` if pest gives up, or panics on an empty stack.
    pub(crate) fn matches(&self, text: &str) -> Option<bool> {
        CALLS.set(0);
        let answer = catch_crash(|| match self.0.parse(WHOLE, text) {
            Ok(mut pairs) => pairs.next().map(|it| it.as_span().end() == text.len()),
            Err(error) => {
                matches!(error.variant, ErrorVariant::ParsingError { .. }).then_some(false)
            }
        });
        answer.ok()?.filter(|_| CALLS.get() <= MOST_CALLS)
    }
}
