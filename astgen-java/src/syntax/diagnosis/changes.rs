//! The tokens that an engine took out and those that it wrote.

use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::syntax::tree::{Node, Tree};

pub(super) struct Changes<'t> {
    pub(super) before: &'t Tree<'t>,
    pub(super) after: &'t Tree<'t>,
    /// Runs of tokens of `after`.
    pub(super) written: Vec<Vec<Node<'t>>>,
    removed: Vec<Node<'t>>,
}

impl<'t> Changes<'t> {
    pub(super) fn between(before: &'t Tree<'t>, after: &'t Tree<'t>) -> Self {
        let [old, new] = [before, after].map(|it| it.tokens().collect_vec());
        let [old_words, new_words] =
            [&old, &new].map(|it| it.iter().map(|it| it.text()).collect_vec());
        let steps = capture_diff_slices(Algorithm::Myers, &old_words, &new_words);
        let steps = steps.iter().filter(|it| it.tag() != DiffTag::Equal);
        let written =
            steps.clone().map(|it| new[it.new_range()].to_vec()).filter(|it| !it.is_empty());
        let removed = steps.flat_map(|it| &old[it.old_range()]).copied().collect();
        Changes { before, after, written: written.collect(), removed }
    }

    /// Whether the engine wrote some of `node`, which is of the result.
    pub(super) fn has_written_in(&self, node: Node<'t>) -> bool {
        self.written.iter().flatten().any(|it| node.contains(*it))
    }

    /// The last name that the engine took out, or else the last token. A declaration goes before a
    /// use, since which of the uses comes last is an accident.
    pub(super) fn last_removed(&self) -> Option<Node<'t>> {
        self.removed.iter().copied().max_by_key(|it| (it.declared().is_some(), it.is_identifier()))
    }
}
