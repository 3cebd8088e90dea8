//! What is said about a place in a grammar: why it cannot be read, or what of it is not honoured.

use std::{fmt, sync::Arc};

/// A line of a file. Line 0 stands for the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) file: Arc<str>,
    pub(crate) line: usize,
}

impl Place {
    pub(crate) fn error(&self, problem: impl Into<String>) -> Error {
        Error { place: self.clone(), problem: problem.into() }
    }

    pub(crate) fn note(&self, text: impl Into<String>) -> Note {
        Note { place: self.clone(), text: text.into() }
    }

    pub(crate) fn on_line(&self, line: usize) -> Place {
        Place { file: self.file.clone(), line }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}, line {line}", self.file),
        }
    }
}

/// Why a grammar cannot be read, or cannot give the strings that were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct Error {
    place: Place,
    problem: String,
}

impl Error {
    /// The line that it is about, counted from 1, unless it is about the whole grammar.
    pub fn line(&self) -> Option<usize> {
        Some(self.place.line).filter(|&it| it > 0)
    }
}

/// A part of a grammar that astgen cannot honour, such as an action or a predicate.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Note {
    place: Place,
    text: String,
}

impl Note {
    /// The file that has the part.
    pub fn file(&self) -> &str {
        &self.place.file
    }

    /// Its line, counted from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// What it is, and what astgen does about it.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.text)
    }
}
