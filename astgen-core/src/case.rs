use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Choices, Program};

/// Stretches of a program that do not overlap, each with the text to put in its place. A file whose
/// whole text is taken out is removed.
pub type Reduction = Vec<(Target, String)>;

/// A cursor or a selection.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Target {
    /// The path within the program.
    pub file: String,
    /// Offsets in bytes. The range is empty for a cursor.
    pub range: Range<usize>,
}

impl Target {
    /// The bytes `range` of `file`.
    pub fn new(file: impl Into<String>, range: Range<usize>) -> Self {
        Target { file: file.into(), range }
    }

    /// The position before byte `offset` of `file`.
    pub fn cursor(file: impl Into<String>, offset: usize) -> Self {
        Target::new(file, offset..offset)
    }
}

/// What an engine is asked to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// The refactoring's name, with `-` between words.
    pub refactoring: String,
    /// Where to apply it.
    pub target: Target,
    /// The name to give, for a rename.
    pub new_name: Option<String>,
    /// The rule of a structural search and replace, or the one lint that a linter is to fix.
    pub rule: Option<String>,
    /// The title of the offer to take, where the refactoring is offered several times at the target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offer: Option<String>,
    /// For a fix, the fault that is put into the code at the target first. The program is then the
    /// valid one, so that a smaller or a varied case can be known to have no other fault. No engine
    /// gets such a request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub break_with: Option<String>,
}

impl Request {
    /// Asks for `refactoring` at `target`. `-` and `_` are the same in the name.
    pub fn new(refactoring: &str, target: Target) -> Self {
        let refactoring = refactoring.replace('_', "-");
        Request { refactoring, target, new_name: None, rule: None, offer: None, break_with: None }
    }

    /// Sets the name to give.
    pub fn with_new_name(self, new_name: impl Into<String>) -> Self {
        Request { new_name: Some(new_name.into()), ..self }
    }

    /// Sets the rule.
    pub fn with_rule(self, rule: impl Into<String>) -> Self {
        Request { rule: Some(rule.into()), ..self }
    }

    /// Whether this is `rename` or one of its kinds, such as `rename-field`.
    pub fn is_rename(&self) -> bool {
        self.refactoring.split('-').next() == Some("rename")
    }
}

/// What a case knows of whether its refactoring is possible.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Expectation {
    /// The engine may go ahead or not.
    #[default]
    Unknown,
    /// It is safe, and the engine must go ahead.
    Apply,
    /// It is unsafe for the reason given, and the engine must refuse or warn.
    Refuse(String),
    /// The program has one fault, as the reason says, so the result of its fix must build.
    Build(String),
}

/// One test of an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The input.
    pub program: Program,
    /// What to do to it.
    pub request: Request,
    /// How it was generated. Empty for a case that was not.
    pub choices: Choices,
    /// Whether the engine must go ahead.
    pub expectation: Expectation,
}

impl Case {
    /// A case that leaves the engine free to go ahead or not.
    pub fn new(program: Program, request: Request) -> Self {
        Case { program, request, choices: Choices::default(), expectation: Expectation::Unknown }
    }

    /// Sets the expectation.
    pub fn expecting(self, expectation: Expectation) -> Self {
        Case { expectation, ..self }
    }

    /// Sets the choices.
    pub fn with_choices(self, choices: Choices) -> Self {
        Case { choices, ..self }
    }
}
