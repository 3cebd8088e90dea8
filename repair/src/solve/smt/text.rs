//! An equation between texts, as integers: where in the goal each piece starts and ends. Z3's own
//! theory of strings takes a moment on such an equation in one version, and never ends in the next.
//!
//! ```text
//! format!("{} of {}", a, b) = "4 of 35"    ->  cuts at 1 and 5, a = 4, b = 35
//! ```

use std::ops::Range;

use itertools::Itertools;

use super::{arithmetic::integer, problem::Problem};
use crate::{
    term::{Assignment, Node, Term},
    value::Value,
};

/// The length of `i128::MIN`, written out.
const MAX_DIGITS: usize = 40;
/// For a literal that occurs more than once: how many new texts are tried, and offered to Z3.
const MAX_TEXTS_TRIED: usize = 100_000;
const MAX_TEXTS_OFFERED: usize = 1_000;

/// Where a literal that may change stands in a goal.
pub(super) struct LiteralInGoal<'a> {
    /// Its position among the free literals.
    pub(super) literal: usize,
    pub(super) goal: &'a str,
    /// The variables for its first byte, and the byte after its last.
    pub(super) cuts: [String; 2],
}

impl<'a> Problem<'a> {
    pub(super) fn require_text(&mut self, term: &Term, goal: &'a str) -> Option<()> {
        let start = self.cut(goal);
        let end = self.piece(term, goal, start.clone())?;
        self.require(&format!("(and (= {start} 0) (= {end} {}))", goal.len()));
        Some(())
    }

    /// Requires `goal` to have the text of `term` at `start`, and gives the variable for its end.
    fn piece(&mut self, term: &Term, goal: &'a str, start: String) -> Option<String> {
        let (value, can_change) = (term.value()?, self.can_change(term));
        match term.node() {
            Node::Concatenation(parts) if can_change => {
                return parts.iter().try_fold(start, |start, it| self.piece(it, goal, start));
            }
            Node::Formatted(it, format)
                if format.precision.is_none()
                    && (!format.is_debug || matches!(it.value(), Some(Value::Int(_)))) =>
            {
                return self.piece(it, goal, start);
            }
            _ => {}
        }
        let cuts = [start, self.cut(goal)];
        let condition = match (term.node(), value) {
            (_, Value::Int(_)) if can_change => {
                let number = self.number(term)?;
                any(numbers_in(goal).map(|(range, it)| {
                    format!("(and {} (= {number} {}))", spans(&cuts, range), integer(it))
                }))
            }
            (Node::Literal(literal, _), Value::Text(old)) if can_change => {
                let literal = self.position(literal)?;
                self.occurrences.push(LiteralInGoal { literal, goal, cuts: cuts.clone() });
                let (kept, [start, end]) = (holds(&cuts, goal, &old), &cuts);
                format!("(ite changed{literal} (<= {start} {end}) {kept})")
            }
            // A float is formatted in Rust, so it keeps its value.
            _ => holds(&cuts, goal, &term.text_with(&Assignment::new())?),
        };
        self.require(&condition);
        let [_, end] = cuts;
        Some(end)
    }

    /// A variable for a place between two characters of `goal`.
    fn cut(&mut self, goal: &str) -> String {
        let cut = self.declare("Int");
        self.require(&format!("(<= 0 {cut} {})", goal.len()));
        for inside in (0..goal.len()).filter(|&it| !goal.is_char_boundary(it)) {
            self.require(&format!("(distinct {cut} {inside})"));
        }
        self.cuts.push(cut.clone());
        cut
    }

    /// Requires each literal that changes to have the same text wherever it occurs.
    pub(super) fn require_same_texts(&mut self) {
        let by_literal = self.occurrences.iter().into_group_map_by(|it| it.literal);
        let repeated = by_literal.into_iter().filter(|(_, all)| all.len() > 1);
        let conditions = repeated.sorted_by_key(|(literal, _)| *literal).map(|(literal, all)| {
            let length = if let Value::Text(old) = &self.free[literal].1 { old.len() } else { 0 };
            let choices = common_texts(&all, length).into_iter().map(|text| {
                format!("(and {})", all.iter().map(|it| holds(&it.cuts, it.goal, text)).join(" "))
            });
            format!("(=> changed{literal} {})", any(choices))
        });
        conditions.collect_vec().iter().for_each(|it| self.require(it));
    }
}

/// The texts that are in each goal as often as the literal is, those nearest to `length` first.
fn common_texts<'a>(occurrences: &[&LiteralInGoal<'a>], length: usize) -> Vec<&'a str> {
    let needed = occurrences.iter().counts_by(|it| it.goal.as_ptr());
    let is_common = |text: &&str| {
        let is_in = |goal: &str| goal.matches(text).count() >= needed[&goal.as_ptr()];
        text.is_empty() || occurrences.iter().all(|it| is_in(it.goal))
    };
    let shortest = occurrences.iter().map(|it| it.goal).min_by_key(|it| it.len()).unwrap_or("");
    let lengths = (0..=shortest.len()).sorted_by_key(|it| it.abs_diff(length));
    let texts = lengths.flat_map(|length| {
        (0..=shortest.len()).filter_map(move |start| shortest.get(start..start + length))
    });
    texts.take(MAX_TEXTS_TRIED).unique().filter(is_common).take(MAX_TEXTS_OFFERED).collect()
}

/// Each part of `goal` that is how Rust prints an integer.
fn numbers_in(goal: &str) -> impl Iterator<Item = (Range<usize>, i128)> {
    let ranges = (0..goal.len()).cartesian_product(1..=MAX_DIGITS).map(|(at, more)| at..at + more);
    ranges.filter_map(|range| {
        let text = goal.get(range.clone())?;
        Some((range, text.parse().ok().filter(|it: &i128| it.to_string() == text)?))
    })
}

/// The condition that `goal` has `text` between `cuts`.
fn holds(cuts: &[String; 2], goal: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("(= {} {})", cuts[0], cuts[1]);
    }
    let starts =
        (0..goal.len()).filter(|&at| goal.get(at..).is_some_and(|it| it.starts_with(text)));
    any(starts.map(|start| spans(cuts, start..start + text.len())))
}

fn spans([start, end]: &[String; 2], range: Range<usize>) -> String {
    format!("(and (= {start} {}) (= {end} {}))", range.start, range.end)
}

fn any(mut conditions: impl Iterator<Item = String>) -> String {
    format!("(or false {})", conditions.join(" "))
}
