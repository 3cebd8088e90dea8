//! Changes to a text.

use std::ops::Range;

/// Puts `text` in the place of `span`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Edit {
    pub(super) span: Range<usize>,
    pub(super) text: String,
}

impl Edit {
    pub(super) fn new(span: Range<usize>, text: impl Into<String>) -> Edit {
        Edit { span, text: text.into() }
    }

    /// The one edit that leads from `old` to `new` and touches the least.
    pub(super) fn between(old: &str, new: &str) -> Edit {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        };
        let start = shared(&mut old.chars().zip(new.chars()));
        let end = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        Edit::new(start..old.len() - end, &new[start..new.len() - end])
    }

    pub(super) fn applied(&self, text: &str) -> String {
        apply(text, std::slice::from_ref(self))
    }

    /// The same edit, for the text that `others` make. `None` if one of them overlaps it.
    pub(super) fn after(&self, others: &[Edit]) -> Option<Edit> {
        let (mut added, mut removed) = (0, 0);
        for other in others {
            if other.span.end <= self.span.start {
                (added, removed) = (added + other.text.len(), removed + other.span.len());
            } else if other.span.start < self.span.end {
                return None;
            }
        }
        let start = self.span.start + added - removed;
        Some(Edit::new(start..start + self.span.len(), &self.text))
    }
}

/// `edits` are in order, and do not overlap.
pub(super) fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits {
        edited.extend([&text[done..edit.span.start], &edit.text]);
        done = edit.span.end;
    }
    edited + &text[done..]
}

/// The deletions of the whole of `text`, of its halves, and so on down to single characters.
pub(super) fn stretches(text: &str) -> Vec<Edit> {
    let bounds: Vec<_> = text.char_indices().map(|it| it.0).chain([text.len()]).collect();
    let count = bounds.len() - 1;
    let lengths = std::iter::successors(Some(count), |it| Some(it / 2)).take_while(|&it| it > 0);
    let spans = lengths
        .flat_map(|length| (0..count).step_by(length).map(move |at| (at, count.min(at + length))));
    spans.map(|(start, end)| Edit::new(bounds[start]..bounds[end], "")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_moves_with_the_text_before_it_and_is_lost_under_another() {
        let edit = Edit::between("[ä,b]", "[ä,,b]");
        assert_eq!(edit, Edit::new(4..4, ","));
        assert_eq!(edit.after(&[Edit::new(1..3, "a")]).unwrap().applied("[a,b]"), "[a,,b]");
        assert_eq!(edit.after(&[Edit::new(3..5, "")]), None);
    }
}
