//! What is different between two versions of an engine, on one case.

use std::fmt;

use astgen_core::Verdict;
use serde::{Deserialize, Serialize};

use super::judgement::Judgement;

/// How the newer of two versions differs, in the order in which that is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VersionDiff {
    /// It has a defect where the older has none, or it now crashes or changes behaviour.
    Regression,
    /// It has no defect where the older has one.
    Fix,
    /// It applies where the older does not.
    Offered,
    /// It does not apply where the older does.
    Withdrawn,
    /// Both apply without a defect, and the results differ in more than layout and fresh names.
    Rewritten,
}

impl VersionDiff {
    /// `None` if the two are alike, or if one of them cannot be judged.
    pub(crate) fn between(old: &Judgement, new: &Judgement) -> Option<VersionDiff> {
        let applied = |it: &Judgement| it.outcome.as_ref().is_ok_and(|it| it.program().is_some());
        match (severity(old)?, severity(new)?) {
            (old, new) if new > old => Some(VersionDiff::Regression),
            // Going from a crash to a silent change is worse for users: the crash left their code alone.
            (CRASH, SILENT_CHANGE) => Some(VersionDiff::Regression),
            (1.., 0) => Some(VersionDiff::Fix),
            (0, 0)
                if new.objections.iter().any(|it| it.failure.verdict == Verdict::EnginesDiffer) =>
            {
                Some(match (applied(old), applied(new)) {
                    (false, _) => VersionDiff::Offered,
                    (_, false) => VersionDiff::Withdrawn,
                    _ => VersionDiff::Rewritten,
                })
            }
            _ => None,
        }
    }
}

const SILENT_CHANGE: u8 = 2;
const CRASH: u8 = 3;

/// Higher is worse, and 0 means no defect. `None` if the case could not be judged.
fn severity(judgement: &Judgement) -> Option<u8> {
    Some(match judgement.verdict().filter(|_| judgement.is_conclusive())? {
        _ if !judgement.has_defect() => 0,
        Verdict::Crash | Verdict::Hang => CRASH,
        Verdict::BehaviourChanged => SILENT_CHANGE,
        _ => 1,
    })
}

impl fmt::Display for VersionDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            VersionDiff::Regression => "regression",
            VersionDiff::Fix => "fix",
            VersionDiff::Offered => "offered",
            VersionDiff::Withdrawn => "withdrawn",
            VersionDiff::Rewritten => "rewritten",
        })
    }
}
