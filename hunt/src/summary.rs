//! What a run found. This is `summary.json`.

use std::{collections::BTreeMap, fmt, ops::AddAssign, path::Path};

use astgen_core::{Class, Verdict};
use serde::{Deserialize, Serialize};

use crate::{Change, Error, Origin, Seen, SetAside, text};

/// The format of the output folder and of everything in it.
pub(crate) const FORMAT: u32 = 1;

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
    pub counts: Counts,
    /// The counts of each refactoring in each engine.
    pub refactorings: Vec<Row>,
    /// Defects first, and among them silent changes of behaviour, then crashes.
    pub findings: Vec<Finding>,
    /// What became of each entry of the baseline, if there is one.
    pub baseline: Option<Vec<Known>>,
    /// What makes the run less telling than it seems.
    pub warnings: Vec<String>,
    /// What the run was asked to test and did not, which fails it.
    #[serde(default)]
    pub untested: Vec<String>,
    /// The files of real code that were no fit input.
    #[serde(default)]
    pub set_aside: Vec<SetAside>,
    /// The older and the newer engine, if two versions were compared.
    #[serde(default)]
    pub compared: Option<[String; 2]>,
    /// How far the budget went, if there was one.
    pub reach: Option<Reach>,
    /// Which cases of each refactoring were judged and which had a defect, for a baseline to keep.
    #[serde(default)]
    pub seen: BTreeMap<String, Seen>,
    /// The versions of astgen, the compiler and each engine.
    pub versions: BTreeMap<String, String>,
    /// How long it took.
    pub seconds: f64,
}

impl Summary {
    pub(crate) fn read(folder: &Path) -> Result<Summary, Error> {
        let path = folder.join("summary.json");
        let damaged = |error| Error::unusable(&path, error);
        let json: serde_json::Value =
            serde_json::from_slice(&text::read_bytes(&path, MOST_BYTES)?).map_err(damaged)?;
        Error::check_format(&path, json["format"].as_u64().unwrap_or_default(), FORMAT)?;
        serde_json::from_value(json).map_err(damaged)
    }

    /// The defects that the baseline does not have.
    pub fn new_defects(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|it| it.is_defect() && it.standing == Standing::New)
    }

    /// The findings that may hide a defect, and that the baseline does not have.
    pub fn new_inconclusive(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|it| it.is_inconclusive() && it.standing == Standing::New)
    }

    /// The numbers of findings, in a sentence or two.
    pub fn headline(&self) -> String {
        let of = |class| {
            self.findings
                .iter()
                .filter(|it| it.class == class && it.change != Some(Change::Fix))
                .filter(|it| !it.is_inconclusive())
                .count()
        };
        let stopped = if self.complete { "" } else { "The run was stopped. " };
        let against = self.baseline.as_ref().map(|known| {
            let with = |standing| known.iter().filter(|it| it.standing == standing).count();
            let (new, fixed, unmet) =
                (self.new_defects().count(), with(Standing::Fixed), with(Standing::NotReached));
            format!(
                " Defects: {new} new, {} known, {fixed} fixed, {unmet} not reached.",
                of(Class::Defect) - new
            )
        });
        if let Some([old, new]) = &self.compared {
            let changes = [
                Change::Regression,
                Change::Fix,
                Change::Offered,
                Change::Withdrawn,
                Change::Rewritten,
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
pub struct Reach {
    /// The same for runs with the same plan, shard and budget.
    pub run: String,
    /// For each refactoring, how many values of its generator were taken.
    pub cases: BTreeMap<String, u64>,
}

/// How a defect stands to the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// The run met it, and the baseline does not have it.
    New,
    /// The run met it, and the baseline has it.
    Known,
    /// Its stored reproducer passes now.
    Fixed,
    /// The run did not meet it, and nothing shows that it is fixed.
    NotReached,
}

/// An entry of the baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Known {
    /// The finding's id.
    pub id: String,
    /// What became of it.
    pub standing: Standing,
    /// Its note and its link.
    pub note: String,
}

/// What became of cases. For one engine, the fields from `invalid` to `applied` add up to
/// `generated`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Cases.
    pub generated: u64,
    /// The compiler rejected the input, or the generator could not build it.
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
    /// Of all these, the cases that an oracle could not judge.
    #[serde(default)]
    pub inconclusive: u64,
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
        self.inconclusive += other.inconclusive;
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
    /// In a comparison of versions, the cases with a defect in both that has not got worse.
    #[serde(default)]
    pub shared_defects: u64,
    /// The cases in which the engine went ahead with a warning.
    #[serde(default)]
    pub warned: u64,
    /// The cases that are `ok` only because none of the chosen oracles had anything to check.
    #[serde(default)]
    pub unchecked: u64,
    /// How many cases got each verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// How many cases each oracle objected to, decisively or not.
    pub oracles: BTreeMap<String, u64>,
    /// How far through the cases the run got.
    pub coverage: Coverage,
}

/// The last stage that was judged in full.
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

/// Failures with one cause, with one of them as their reproducer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Comes from what the failures have in common, so it is the same in every run.
    pub id: String,
    /// The ids that it has in a run that reaches only some of its causes.
    pub aliases: Vec<String>,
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
    /// Whether it failed to repeat alone, which makes it advisory.
    pub flaky: bool,
    /// In a comparison of versions, what has changed. A fix shows the older engine's defect.
    #[serde(default)]
    pub change: Option<Change>,
    /// The lint, or the rule of a search and replace.
    #[serde(default)]
    pub rule: Option<String>,
    /// The offer that fails, if the refactoring is offered several times at the reproducer's target.
    #[serde(default)]
    pub offer: Option<String>,
    /// Whether the baseline has it.
    pub standing: Standing,
    /// The oracles that object to the reproducer.
    pub oracles: Vec<String>,
    /// One line on the reproducer. It begins with the compiler's error code where there is one.
    pub detail: String,
    /// How many cases fail this way.
    pub cases: u64,
    /// The smallest sets of choices that set it off, the reproducer's first.
    pub causes: Vec<Cause>,
    /// The path of a fixture, from the output folder.
    pub reproducer: String,
    /// The command that judges the reproducer again, from the folder in which the run started.
    pub replay: String,
    /// What the engine did to the reproducer.
    pub diff: String,
}

impl Finding {
    /// Whether it is a defect that the engine under test still has.
    pub fn is_defect(&self) -> bool {
        self.class == Class::Defect && self.change != Some(Change::Fix)
    }

    /// Whether it stands for results that could not be judged, and so may hide a defect.
    pub fn is_inconclusive(&self) -> bool {
        self.verdict == Verdict::Inconclusive && !self.flaky
    }

    /// The causes in words, with at most `most` of them spelled out.
    pub fn explanation(&self, most: usize) -> String {
        let shown: Vec<_> = self.causes.iter().take(most).map(ToString::to_string).collect();
        match self.causes.len() - shown.len() {
            0 => shown.join("; "),
            more => format!("{}; and {more} more", shown.join("; ")),
        }
    }
}

/// A smallest set of choices with which a refactoring fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    /// The refactoring whose generator has the choices.
    pub refactoring: String,
    /// The choices. None if it fails in the simplest case, or in a sweep. On real code, one site.
    pub choices: Vec<String>,
    /// How many of the cases with these choices got the verdict.
    pub failed: u64,
    /// How many cases had these choices.
    pub of: u64,
    /// The dimensions that were varied and made no difference.
    pub whatever: Vec<String>,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in {}", self.refactoring)?;
        if let Some((Origin::SITE, site)) = self.choices.first().and_then(|it| it.split_once('=')) {
            return match self.failed {
                ..=1 => write!(f, " at {site}"),
                all => write!(f, " at {site} and {} more", all - 1),
            };
        }
        if !self.choices.is_empty() {
            write!(f, " when {}", self.choices.join(" and "))?;
        }
        if !self.whatever.is_empty() {
            write!(f, ", whatever the {}", self.whatever.join(" or "))?;
        }
        write!(f, " ({} of {} cases)", self.failed, self.of)
    }
}
