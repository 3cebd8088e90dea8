//! Edits of a case's text that keep track of its target.

use std::ops::Range;

use astgen_core::{Case, Program, Target};
use itertools::Itertools;

// While text is edited, these private-use characters stand at the two ends of the target. So the
// target goes wherever its text is moved.
pub(super) const START: char = '\u{e000}';
pub(super) const END: char = '\u{e001}';

pub(super) type Edit = (Target, String);

/// One way to vary a case.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Change {
    pub(super) edits: Vec<Edit>,
    pub(super) new_files: Vec<(String, String)>,
    pub(super) removed_file: Option<String>,
    pub(super) edition: Option<&'static str>,
}

impl Change {
    pub(super) fn new(place: Target, text: impl Into<String>) -> Change {
        Change::default().and(place, text)
    }

    pub(super) fn and(self, place: Target, text: impl Into<String>) -> Change {
        self.and_all([(place, text.into())])
    }

    pub(super) fn and_all(mut self, edits: impl IntoIterator<Item = Edit>) -> Change {
        self.edits.extend(edits);
        self
    }

    pub(super) fn with_file(mut self, path: String, text: String) -> Change {
        self.new_files.push((path, text));
        self
    }

    pub(super) fn without_file(self, path: &str) -> Change {
        Change { removed_file: Some(path.to_owned()), ..self }
    }

    pub(super) fn apply(&self, case: &Case) -> Case {
        let written =
            self.edits.iter().map(|it| &it.1).chain(self.new_files.iter().map(|it| &it.1));
        let has_moved = written.into_iter().any(|it| it.contains(START));
        let target = Some(&case.request.target).filter(|_| !has_moved);
        let kept = case.program.files().filter(|it| Some(it.0) != self.removed_file.as_deref());
        let edited = kept.map(|(path, text)| {
            (
                path.to_owned(),
                splice(&case.program, &Target::new(path, 0..text.len()), &self.edits, target),
            )
        });

        let edition = self.edition.unwrap_or(case.program.edition());
        let mut varied =
            Case::new(Program::new(case.program.root(), "", edition), case.request.clone());
        for (path, text) in edited.chain(self.new_files.iter().cloned()) {
            if let Some((start, end)) = text.find(START).zip(text.find(END)) {
                varied.request.target =
                    Target::new(&path, start..end.saturating_sub(START.len_utf8()).max(start));
            }
            varied.program.set_file(path, text.replace([START, END], ""));
        }
        varied
    }
}

/// The text at `place` with those of `edits` that lie in it, and with marks around `target`. Of two
/// edits that overlap, the first is made.
pub(super) fn splice(
    program: &Program,
    place: &Target,
    edits: &[Edit],
    target: Option<&Target>,
) -> String {
    let is_inside = |it: &Target| crate::syntax::tree::holds(place, it);
    let edits = edits.iter().filter(|it| is_inside(&it.0));
    // At one offset, what is inserted goes outside the target, and what is replaced inside it.
    let mut pieces = edits.map(|(at, text)| (at.range.clone(), 1, text.clone())).collect_vec();
    if let Some(Target { range, .. }) = target.filter(|it| is_inside(it)) {
        let replaced = |offset: usize| {
            pieces.iter().map(|it| &it.0).find(|it| it.start < offset && offset < it.end).cloned()
        };
        let start = replaced(range.start).map_or(range.start, |it| it.start);
        let end = replaced(range.end).map_or(range.end, |it| it.end);
        pieces.push((start..start, 2, START.to_string()));
        pieces.push(if range.is_empty() {
            (start..start, 3, END.to_string())
        } else {
            (end..end, 0, END.to_string())
        });
    }
    pieces.sort_by_key(|(range, order, _)| (range.start, !range.is_empty(), *order));

    let text = |range: Range<usize>| {
        program.file(&place.file).and_then(|it| it.get(range)).unwrap_or_default()
    };
    let (mut spliced, mut done) = (String::new(), place.range.start);
    for (range, _, piece) in pieces {
        if range.start >= done {
            spliced.extend([text(done..range.start), &piece]);
            done = range.end;
        }
    }
    spliced + text(done..place.range.end)
}
