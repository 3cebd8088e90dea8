use std::fmt;

use astgen_core::{Class, Verdict};
use serde::{Deserialize, Serialize};

use crate::{judge::VersionDiff, plan::CaseOrigin};

/// Failures with one cause, with one of them as their reproducer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Comes from its first cause, so it is the same in every run that reaches that cause first.
    pub id: String,
    /// The ids that it has in a run that reaches only some of its causes.
    pub aliases: Vec<String>,
    /// What goes wrong and when, as the heading of a bug report. Empty in the summary of an older release.
    #[serde(default)]
    pub title: String,
    /// Where to look in the engine's source: the panic's place, or else the handler's file.
    #[serde(default)]
    pub location: Option<String>,
    /// The operation that is to blame.
    pub refactoring: String,
    /// The other operations that fail by the same cause, which then lies in code that they share.
    #[serde(default)]
    pub shared_with: Vec<String>,
    /// The engine.
    pub engine: String,
    /// The other parsers that fail alike. The grammar is then the likelier cause.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_engines: Vec<String>,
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
    pub change: Option<VersionDiff>,
    /// The lint, or the rule of a search and replace.
    #[serde(default)]
    pub rule: Option<String>,
    /// The offer that fails, if the refactoring is offered several times at the reproducer's target.
    #[serde(default)]
    pub offer: Option<String>,
    /// Whether the baseline has it.
    pub standing: BaselineStatus,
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
    /// The path of a test for the engine's own suite, from the output folder.
    #[serde(default)]
    pub test: Option<String>,
    /// Why there is no `test`, if the engine has a suite.
    #[serde(default)]
    pub no_test: Option<String>,
    /// What the engine did to the reproducer.
    pub diff: String,
}

impl Finding {
    /// Whether it is a defect that the engine under test still has.
    pub fn is_defect(&self) -> bool {
        self.class == Class::Defect && self.change != Some(VersionDiff::Fix)
    }

    /// Whether it stands for results that could not be judged, and so may hide a defect.
    pub fn is_inconclusive(&self) -> bool {
        self.verdict == Verdict::Inconclusive && !self.flaky
    }

    /// Whether it needs the reader's attention: a defect, or an inconclusive result, that the baseline lacks.
    pub(crate) fn fails_the_run(&self) -> bool {
        (self.is_defect() || self.is_inconclusive()) && self.standing == BaselineStatus::New
    }

    /// Its title, or what stands in for that in the summary of an older release.
    pub fn heading(&self) -> String {
        if self.title.is_empty() {
            format!("{}: {}", self.refactoring, self.verdict)
        } else {
            self.title.clone()
        }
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
    /// The choices. None if it fails in the simplest case, or in a sweep. On real code, one site,
    /// and then the variation if the case is one.
    pub choices: Vec<String>,
    /// How many of the cases with these choices got the verdict.
    pub failed: u64,
    /// How many cases had these choices.
    pub of: u64,
    /// The dimensions that were varied and made no difference.
    #[serde(rename = "whatever")]
    pub irrelevant: Vec<String>,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in {}", self.refactoring)?;
        if let Some((CaseOrigin::SITE, site)) =
            self.choices.first().and_then(|it| it.split_once('='))
        {
            let varied = self.choices.get(1).map(|it| format!(" with {it}")).unwrap_or_default();
            return match self.failed {
                ..=1 => write!(f, "{varied} at {site}"),
                all => write!(f, "{varied} at {site} and {} more", all - 1),
            };
        }
        if !self.choices.is_empty() {
            write!(f, " when {}", self.choices.join(" and "))?;
        }
        if !self.irrelevant.is_empty() {
            write!(f, ", whatever the {}", self.irrelevant.join(" or "))?;
        }
        write!(f, " ({} of {} cases)", self.failed, self.of)
    }
}

/// How a defect compares with the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BaselineStatus {
    /// The run met it, and the baseline does not have it.
    New,
    /// The run met it, and the baseline has it.
    Known,
    /// Its stored reproducer passes now.
    Fixed,
    /// The run did not meet it, and nothing shows that it is fixed.
    NotReached,
}

/// What a run found out about one entry of the baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnownFinding {
    /// The finding's id.
    pub id: String,
    /// What became of it.
    pub standing: BaselineStatus,
    /// Its note and its link.
    pub note: String,
}
