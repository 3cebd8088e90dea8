//! A way to mend one error, and the record of having made it.

use super::compile_error::Anchor;
use crate::{
    edit::Edit,
    source::{Place, Sources},
};

#[derive(Clone)]
pub(super) struct Fix {
    pub(super) strategy: &'static str,
    pub(super) edits: Vec<Edit>,
    pub(super) is_weak: bool,
    /// Whether the code under test is given something that was guessed.
    pub(super) is_input_guessed: bool,
}

impl Fix {
    pub(super) fn new(strategy: &'static str, edits: Vec<Edit>) -> Fix {
        Fix { strategy, edits, is_weak: false, is_input_guessed: false }
    }

    pub(super) fn replacing(strategy: &'static str, place: Place, text: impl Into<String>) -> Fix {
        Fix::new(strategy, vec![Edit::new(place, text)])
    }

    pub(super) fn weak_if(self, is_weak: bool) -> Fix {
        Fix { is_weak, ..self }
    }

    pub(super) fn guessed_if(self, is_guessed: bool) -> Fix {
        Fix { is_weak: is_guessed, is_input_guessed: is_guessed, ..self }
    }
}

/// A fix that has been made.
#[derive(Clone)]
pub(super) struct Applied {
    pub(super) anchor: Anchor,
    pub(super) strategy: &'static str,
    pub(super) is_weak: bool,
    pub(super) is_input_guessed: bool,
    /// The error that it was for.
    pub(super) said: String,
    pub(super) texts: Vec<String>,
    /// The files that it edits.
    pub(super) paths: Vec<String>,
    pub(super) has_next: bool,
}

impl Applied {
    pub(super) fn new(sources: &Sources, anchor: Anchor, fix: &Fix) -> Applied {
        let Fix { strategy, is_weak, is_input_guessed, .. } = *fix;
        let texts = fix.edits.iter().map(|it| it.text.clone()).collect();
        let paths = fix.edits.iter().map(|it| sources.files[it.place.file].path.clone()).collect();
        Applied {
            anchor,
            strategy,
            is_weak,
            is_input_guessed,
            said: String::new(),
            texts,
            paths,
            has_next: false,
        }
    }

    /// Whether it wrote this `use`.
    pub(super) fn added(&self, import: Option<&str>) -> bool {
        import.is_some_and(|import| self.texts.iter().any(|it| it.contains(import)))
    }
}
