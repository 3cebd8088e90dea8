//! What a language makes of one failure. Triage groups, titles and ranks findings by it.

use crate::Reduction;

/// The facts about a failure that its input and its result show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What the engine does wrong, to follow the refactoring's name: "moves a value that is used later".
    pub fault: String,
    /// Whether few causes lead to this fault. Mismatched types, for one, can have any.
    pub has_specific_error: bool,
    /// When it does so, to follow the fault: "when the code has a closure".
    pub circumstance: String,
    /// The syntax at which the result is wrong, in words that are equal where that is alike.
    pub site: String,
    /// Whether the engine wrote what is at the `site`.
    pub is_in_written_code: bool,
    /// The constructs of the input that not every program has, the rarest first.
    pub constructs: Vec<String>,
    /// How far the input is from everyday code. Each point about halves the share of users who meet it.
    pub oddness: u32,
    /// Whether the failures with its symptom, and no others, have its cause, in whichever engine.
    #[doc(hidden)]
    pub is_told_by_symptom: bool,
    /// Possible causes, the most telling first.
    pub suspects: Vec<Suspect>,
}

/// A possible cause of a failure, and how to test for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspect {
    /// Worded as a [`Diagnosis::fault`]. Failures of one refactoring with equal causes are one finding.
    pub cause: String,
    /// Takes the place of [`Diagnosis::circumstance`].
    pub circumstance: String,
    /// Whether it lies in code that refactorings share, so that one finding stands for them all.
    pub is_shared: bool,
    /// Whether its probe cures failures of many causes, so that it joins those with one symptom only.
    pub is_vague: bool,
    /// `None` if the texts alone show it.
    pub probe: Option<Probe>,
}

/// A small change that cures a failure if a [`Suspect`] is its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Probe {
    /// After this change to the input, the engine makes a sound edit.
    Input(Reduction),
    /// After this change to the result, it is sound.
    Result(Reduction),
}

impl Suspect {
    /// A `cause` within one refactoring.
    pub fn new(cause: impl Into<String>, probe: Option<Probe>) -> Self {
        let (cause, circumstance) = (cause.into(), String::new());
        Suspect { cause, circumstance, is_shared: false, is_vague: false, probe }
    }

    /// A `cause` in code that refactorings share.
    pub fn shared(cause: impl Into<String>, probe: Option<Probe>) -> Self {
        Suspect { is_shared: true, ..Suspect::new(cause, probe) }
    }
}
