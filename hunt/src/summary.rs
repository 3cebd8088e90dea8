//! What a run found. This is `summary.json`.

use std::{collections::BTreeMap, fmt, ops::AddAssign};

use astgen_core::{Class, Verdict};
use serde::{Deserialize, Serialize};

/// The format of the output folder and of everything in it.
pub(crate) const FORMAT: u32 = 1;

/// The result of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this format.
    pub format: u32,
    /// Whether the run reached its end, its limit or its budget, and was not stopped.
    pub complete: bool,
    /// Totals. `generated` and `invalid` count cases, and the rest add up all engines' answers.
    pub counts: Counts,
    /// The counts of each refactoring in each engine.
    pub refactorings: Vec<Row>,
    /// Defects first, and among them silent changes of behaviour, then crashes.
    pub findings: Vec<Finding>,
    /// The versions of astgen, the compiler and each engine.
    pub versions: BTreeMap<String, String>,
    /// How long it took.
    pub seconds: f64,
}

/// What became of cases. For one engine, the other fields add up to `generated`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Cases.
    pub generated: u64,
    /// The compiler rejected the input.
    pub invalid: u64,
    /// The engine could not be judged on the input, for want of the std source.
    pub left_out: u64,
    /// The engine had no such refactoring there.
    pub not_offered: u64,
    /// The engine declined.
    pub refused: u64,
    /// The engine crashed, hung or gave an unusable edit.
    pub failed: u64,
    /// The engine went ahead.
    pub applied: u64,
}

impl Counts {
    /// The cases in which the engine had the refactoring, whatever it then did.
    pub fn offered(&self) -> u64 {
        self.refused + self.failed + self.applied
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        self.generated += other.generated;
        self.invalid += other.invalid;
        self.left_out += other.left_out;
        self.not_offered += other.not_offered;
        self.refused += other.refused;
        self.failed += other.failed;
        self.applied += other.applied;
    }
}

/// One refactoring in one engine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The refactoring.
    pub refactoring: String,
    /// The engine.
    pub engine: String,
    /// What became of the cases.
    pub counts: Counts,
    /// The valid cases that say that they must be refused.
    pub meant_to_refuse: u64,
    /// How many cases got each verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// How many cases each oracle objected to, decisively or not.
    pub oracles: BTreeMap<String, u64>,
    /// How far through the cases the run got.
    pub coverage: Coverage,
}

/// The last stage that was judged in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Coverage {
    /// Not every choice.
    #[default]
    Partial,
    /// Every choice.
    Choices,
    /// Every pair of choices.
    Pairs,
    /// Every triple of choices.
    Triples,
    /// Every case.
    All,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Coverage::Partial => "partial",
            Coverage::Choices => "choices",
            Coverage::Pairs => "pairs",
            Coverage::Triples => "triples",
            Coverage::All => "all",
        })
    }
}

/// Failures that look alike, with one of them as their reproducer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Comes from what the failures have in common, so it is the same in every run.
    pub id: String,
    /// The operation that is to blame.
    pub refactoring: String,
    /// The engine.
    pub engine: String,
    /// What kind of thing went wrong.
    pub verdict: Verdict,
    /// Whether it is the engine's to fix.
    pub class: Class,
    /// Why it is only advisory.
    pub reason: Option<String>,
    /// One line on the reproducer. It begins with the compiler's error code where there is one.
    pub detail: String,
    /// How many cases fail this way.
    pub cases: u64,
    /// The smallest sets of choices that set it off. An empty set means that it needs none.
    pub causes: Vec<Vec<String>>,
    /// The path of a fixture, from the output folder.
    pub reproducer: String,
    /// The command that judges the reproducer again, from the folder in which the run started.
    pub replay: String,
    /// What the engine did to the reproducer.
    pub diff: String,
}

impl Finding {
    /// The causes in words, with at most `most` of them spelled out.
    pub fn explanation(&self, most: usize) -> String {
        if self.causes.iter().any(Vec::is_empty) {
            return "even in the simplest case".to_owned();
        }
        let shown: Vec<_> =
            self.causes.iter().take(most).map(|cause| cause.join(" and ")).collect();
        match self.causes.len() - shown.len() {
            0 => format!("when {}", shown.join(", or ")),
            more => format!("when {}, or in {more} more ways", shown.join(", or ")),
        }
    }
}
