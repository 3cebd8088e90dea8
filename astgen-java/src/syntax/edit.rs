//! Changes to the text of a program.

use astgen_core::{Case, Program, Reduction, Target};
use itertools::Itertools;

use super::tree::Node;

/// One change of a [`Reduction`].
pub(super) type Change = (Target, String);

impl Node<'_> {
    pub(crate) fn replaced(self, text: impl Into<String>) -> Change {
        (self.place(), text.into())
    }

    pub(super) fn removed(self) -> Change {
        self.replaced("")
    }

    /// Takes it out of a list, with one comma.
    pub(super) fn removed_from_list(self) -> Reduction {
        let commas =
            self.parent().into_iter().flat_map(Node::children).filter(|it| it.kind() == ",");
        let comma = commas.clone().find(|it| it.start() >= self.end()).or(commas.last());
        [self].into_iter().chain(comma).map(Node::removed).collect()
    }

    /// Takes away all of it but the stretch from `first` to `last`, so that a target there stays put.
    pub(super) fn narrowed(self, first: Self, last: Self) -> Reduction {
        let around = [self.start()..first.start(), last.end()..self.end()];
        let around = around.into_iter().filter(|it| !it.is_empty());
        around.map(|it| (Target::new(self.path(), it), String::new())).collect()
    }

    /// Its text after `changes`, which lie within it.
    pub(super) fn text_with(self, changes: Reduction) -> String {
        let mut text = self.text().to_owned();
        for (place, new) in outermost(changes).iter().rev() {
            text.replace_range(
                place.range.start - self.start()..place.range.end - self.start(),
                new,
            );
        }
        text
    }
}

/// `changes` in the order of the text, without those that overlap an earlier or a larger one.
pub(super) fn outermost(mut changes: Reduction) -> Reduction {
    changes
        .sort_by_key(|(it, _)| (it.file.clone(), it.range.start, std::cmp::Reverse(it.range.end)));
    changes.dedup_by(|(next, _), (kept, _)| {
        next.file == kept.file && next.range.start < kept.range.end
    });
    changes
}

/// `None` if a change does not fit the program.
pub(super) fn edited(program: &Program, changes: &Reduction) -> Option<Program> {
    let mut edited = program.clone();
    for (place, new) in changes.iter().sorted_by_key(|(it, _)| (it.range.start, it.range.end)).rev()
    {
        let text = edited.file(&place.file)?;
        let text = [text.get(..place.range.start)?, new, text.get(place.range.end..)?].concat();
        edited.set_file(&place.file, text);
    }
    Some(edited)
}

/// `case` after `changes`. `None` if one of them touches its target.
pub(crate) fn edited_case(case: &Case, changes: Reduction) -> Option<Case> {
    let (changes, target) = (outermost(changes), &case.request.target);
    let mut start = target.range.start;
    for (place, new) in changes.iter().filter(|(it, _)| it.file == target.file) {
        if place.range.end <= target.range.start {
            start = start + new.len() - place.range.len();
        } else if place.range.start <= target.range.end {
            return None;
        }
    }
    let mut request = case.request.clone();
    request.target.range = start..start + target.range.len();
    Some(Case::new(edited(&case.program, &changes)?, request))
}
