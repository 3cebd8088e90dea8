use std::{collections::BTreeMap, fmt, ops::AddAssign};

use astgen_core::Verdict;
use serde::{Deserialize, Serialize};

/// What became of cases. For one engine, the fields from `invalid` to `applied` add up to
/// `generated`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseCounts {
    /// Cases.
    pub generated: u64,
    /// The compiler rejected the input, or the generator could not build it.
    pub invalid: u64,
    /// As it is set up, the engine cannot be judged on the input. Usually the std source is missing.
    pub left_out: u64,
    /// The engine had no such refactoring there.
    pub not_offered: u64,
    /// The engine declined.
    pub refused: u64,
    /// The engine crashed, hung or gave an unusable edit.
    pub failed: u64,
    /// The engine went ahead.
    pub applied: u64,
    /// Of all these, the cases that an oracle could not judge.
    #[serde(default)]
    pub inconclusive: u64,
}

impl CaseCounts {
    /// The cases in which the engine had the refactoring, whatever it then did.
    pub fn offered(&self) -> u64 {
        self.refused + self.failed + self.applied
    }
}

impl AddAssign for CaseCounts {
    fn add_assign(&mut self, other: CaseCounts) {
        self.generated += other.generated;
        self.invalid += other.invalid;
        self.left_out += other.left_out;
        self.not_offered += other.not_offered;
        self.refused += other.refused;
        self.failed += other.failed;
        self.applied += other.applied;
        self.inconclusive += other.inconclusive;
    }
}

/// What became of one refactoring's cases in one engine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RefactoringStats {
    /// The refactoring.
    pub refactoring: String,
    /// The engine.
    pub engine: String,
    /// What became of the cases.
    pub counts: CaseCounts,
    /// The valid cases that say that they must be refused.
    pub meant_to_refuse: u64,
    /// In a comparison of versions, the cases with a defect in both that has not got worse.
    #[serde(default)]
    pub shared_defects: u64,
    /// The cases in which the engine went ahead with a warning.
    #[serde(default)]
    pub warned: u64,
    /// The cases that are `ok` only because none of the chosen oracles had anything to check.
    #[serde(default)]
    pub unchecked: u64,
    /// The cases that are variations of others.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub varied: u64,
    /// The seeds and variations that do not build or do not end. They are not counted as cases.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub discarded: u64,
    /// If the generator panicked on some cases, which count as invalid, the message of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generator_panic: Option<String>,
    /// Beyond the tables, where a row's cases are of other refactorings, how often each was applied.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub applied_by_name: BTreeMap<String, u64>,
    /// For a linter, in how many cases each lint's fix was applied.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub applied_by_lint: BTreeMap<String, u64>,
    /// How many cases got each verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// How many cases each oracle objected to, decisively or not.
    pub oracles: BTreeMap<String, u64>,
    /// How far through the cases the run got.
    pub coverage: Coverage,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The largest scope whose cases were all judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
