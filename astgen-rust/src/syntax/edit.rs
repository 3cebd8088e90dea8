//! An engine's edit, as the tokens that it took out and those that it wrote.

use astgen_core::Target;
use itertools::Itertools;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::syntax::{
    Token,
    tree::{Syntax, Tree},
};

pub(super) struct Edit<'t> {
    pub(super) before: &'t Tree<'t>,
    pub(super) after: &'t Tree<'t>,
    /// In the input. Empty where something was only inserted.
    pub(super) removed: Vec<Target>,
    /// In the result. Empty where something was only taken out.
    pub(super) written: Vec<Target>,
}

/// Whether the two overlap or meet.
pub(super) fn touches(a: &Target, b: &Target) -> bool {
    a.file == b.file && a.range.start <= b.range.end && b.range.start <= a.range.end
}

fn texts(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().map(|it| it.text.as_str()).collect()
}

impl<'t> Edit<'t> {
    pub(super) fn between(before: &'t Tree<'t>, after: &'t Tree<'t>) -> Self {
        let (mut removed, mut written) = (Vec::new(), Vec::new());
        for (file, new) in &after.tokens {
            let old = before.tokens_in(&Target::new(*file, 0..usize::MAX));
            let place = |tokens: &[Token], at: std::ops::Range<usize>| {
                let end = at.end.checked_sub(1).map_or(0, |last| tokens[last].range().end);
                let start = tokens[at].first().map_or(end, |it| it.range().start);
                Target::new(*file, start..end)
            };
            let steps = capture_diff_slices(Algorithm::Myers, &texts(old), &texts(new));
            for step in steps.iter().filter(|it| !matches!(it, DiffOp::Equal { .. })) {
                removed.push(place(old, step.old_range()));
                written.push(place(new, step.new_range()));
            }
        }
        Edit { before, after, removed, written }
    }

    /// Whether the engine wrote some of the result's `place`.
    pub(super) fn has_written(&self, place: &Target) -> bool {
        let overlaps = |it: &Target| {
            it.file == place.file
                && it.range.start < place.range.end
                && place.range.start < it.range.end
        };
        self.written.iter().any(overlaps)
    }

    /// Whether the input declares or imports `name`, and the result does so more often. A field's
    /// name clashes with those of other fields only.
    pub(super) fn declares_again(&self, name: &str) -> bool {
        [true, false].into_iter().any(|is_field| {
            let count = |tree: &Tree<'_>| {
                let named = tree.nodes.iter().filter(|it| it.name().is_some_and(|it| it == name));
                named.filter(|it| matches!(it.syntax, Syntax::Field(_)) == is_field).count()
            };
            (1..count(self.after)).contains(&count(self.before))
        })
    }

    /// Whether the input has the same run of tokens.
    pub(super) fn is_copied(&self, tokens: &[Token]) -> bool {
        let wanted = texts(tokens);
        let mut files = self.before.tokens.iter().map(|(_, it)| texts(it));
        !wanted.is_empty() && files.any(|it| it.windows(wanted.len()).contains(&&wanted[..]))
    }
}
