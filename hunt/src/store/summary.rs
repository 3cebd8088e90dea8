//! What a run found. This is `summary.json`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use astgen_core::Class;
use serde::{Deserialize, Serialize};

use super::{
    FORMAT,
    counts::{CaseCounts, RefactoringStats},
    finding::{BaselineStatus, Finding, KnownFinding},
    history::CaseHistory,
};
use crate::{error::Error, judge::VersionDiff, plan::SkippedFile, text};

/// A thousand findings take about 2 MiB.
const MOST_BYTES: u64 = 256 << 20;

/// The result of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this format.
    pub format: u32,
    /// Whether the run reached its end, its limit or its budget, and was not stopped.
    pub complete: bool,
    /// Totals. `generated` and `invalid` count cases, and the rest add up all engines' answers.
    pub counts: CaseCounts,
    /// The counts of each refactoring in each engine.
    pub refactorings: Vec<RefactoringStats>,
    /// The most important first: differences between two versions, then defects, ranked by their harm
    /// and by how ordinary their reproducers are.
    pub findings: Vec<Finding>,
    /// What became of each entry of the baseline, if there is one.
    pub baseline: Option<Vec<KnownFinding>>,
    /// The baseline's file, as the run was given it.
    #[serde(default)]
    pub baseline_file: Option<PathBuf>,
    /// What makes the run less telling than it seems.
    pub warnings: Vec<String>,
    /// What the run was asked to test and did not, which fails it.
    #[serde(default)]
    pub untested: Vec<String>,
    /// The files of real code that could not be tested on.
    #[serde(default)]
    pub set_aside: Vec<SkippedFile>,
    /// For a run of a linter, which of its lints were tested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lints: Option<LintReach>,
    /// The older and the newer engine, if two versions were compared.
    #[serde(default)]
    pub compared: Option<[String; 2]>,
    /// How far the budget went, if there was one.
    pub reach: Option<BudgetReach>,
    /// Which cases of each refactoring were judged and which had a defect, for a baseline to keep.
    #[serde(default)]
    pub seen: BTreeMap<String, CaseHistory>,
    /// The versions of astgen, the compiler and each engine.
    pub versions: BTreeMap<String, String>,
    /// How long it took.
    pub seconds: f64,
}

impl Summary {
    /// Reads the summary in the output folder `folder`.
    pub fn read(folder: &Path) -> Result<Summary, Error> {
        let path = folder.join("summary.json");
        let damaged = |error| Error::unusable(&path, error);
        let json: serde_json::Value =
            serde_json::from_slice(&text::read_bytes(&path, MOST_BYTES)?).map_err(damaged)?;
        Error::check_format(&path, json["format"].as_u64().unwrap_or_default(), FORMAT)?;
        serde_json::from_value(json).map_err(damaged)
    }

    /// The one finding whose id, or else one of whose aliases, is `start` or begins with it.
    pub fn finding(&self, start: &str) -> Result<&Finding, Error> {
        let tests: [&dyn Fn(&Finding) -> bool; 3] =
            [&|it| it.id == start, &|it| it.id.starts_with(start), &|it| {
                it.aliases.iter().any(|alias| alias.starts_with(start))
            }];
        let matching =
            tests.map(|test| self.findings.iter().filter(|it| test(it)).collect::<Vec<_>>());
        match matching.iter().find(|it| !it.is_empty()).map(Vec::as_slice) {
            Some([only]) if !start.is_empty() => Ok(only),
            Some(several) => {
                let lines =
                    several.iter().take(10).map(|it| format!("\n  {}  {}", it.id, it.title));
                let (count, lines) = (several.len(), lines.collect::<String>());
                Err(Error::Usage(format!(
                    "{count} findings begin with `{start}`; give more of the id{lines}"
                )))
            }
            None => {
                Err(Error::Usage(format!("the run has no finding whose id begins with `{start}`")))
            }
        }
    }

    /// The defects that the baseline does not have.
    pub fn new_defects(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|it| it.is_defect() && it.standing == BaselineStatus::New)
    }

    /// The findings that may hide a defect, and that the baseline does not have.
    pub fn new_inconclusive(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|it| it.is_inconclusive() && it.standing == BaselineStatus::New)
    }

    /// The numbers of findings, in a sentence or two.
    pub fn headline(&self) -> String {
        let of = |class| {
            self.findings
                .iter()
                .filter(|it| it.class == class && it.change != Some(VersionDiff::Fix))
                .filter(|it| !it.is_inconclusive())
                .count()
        };
        let stopped = if self.complete { "" } else { "The run was stopped. " };
        let against = self.baseline.as_ref().map(|known| {
            let with = |standing| known.iter().filter(|it| it.standing == standing).count();
            let (new, fixed, unmet) = (
                self.new_defects().count(),
                with(BaselineStatus::Fixed),
                with(BaselineStatus::NotReached),
            );
            format!(
                " Defects: {new} new, {} known, {fixed} fixed, {unmet} not reached.",
                of(Class::Defect) - new
            )
        });
        if let Some([old, new]) = &self.compared {
            let changes = [
                VersionDiff::Regression,
                VersionDiff::Fix,
                VersionDiff::Offered,
                VersionDiff::Withdrawn,
                VersionDiff::Rewritten,
            ];
            let counts = changes.map(|change| {
                format!(
                    "{} {change}",
                    self.findings.iter().filter(|it| it.change == Some(change)).count()
                )
            });
            let shared: u64 = self
                .refactorings
                .iter()
                .filter(|it| it.engine == *new)
                .map(|it| it.shared_defects)
                .sum();
            return format!(
                "{stopped}From {old} to {new}: {}. Cases with a defect in both, not listed: {shared}.{}",
                counts.join(", "),
                against.unwrap_or_default()
            );
        }
        let (defects, recipe, advisory) =
            (of(Class::Defect), of(Class::Recipe), of(Class::Advisory));
        let inconclusive = match self.findings.iter().filter(|it| it.is_inconclusive()).count() {
            0 => String::new(),
            count => format!(", {count} inconclusive"),
        };
        format!(
            "{stopped}Findings: {defects} defect, {recipe} recipe, {advisory} advisory{inconclusive}.{}",
            against.unwrap_or_default()
        )
    }
}

/// How far a run with a budget got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BudgetReach {
    /// The same for runs with the same plan, shard and budget.
    pub run: String,
    /// For each refactoring, how many values of its generator were taken.
    pub cases: BTreeMap<String, u64>,
}

/// Which of a linter's lints a run tested.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LintReach {
    /// For each lint whose fix was applied, in how many cases.
    pub applied: BTreeMap<String, u64>,
    /// The others. Many of them have no automatic fix, and a linter does not say which.
    pub never_fired: Vec<String>,
}

impl LintReach {
    /// Adds up `rows`. `known` has every lint of the linter.
    pub(crate) fn of(rows: &[RefactoringStats], known: &[String]) -> LintReach {
        let mut applied = BTreeMap::<_, u64>::new();
        for (lint, cases) in rows.iter().flat_map(|it| &it.applied_by_lint) {
            *applied.entry(lint.clone()).or_default() += cases;
        }
        let never_fired = known.iter().filter(|it| !applied.contains_key(*it)).cloned().collect();
        LintReach { applied, never_fired }
    }
}
