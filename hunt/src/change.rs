//! What is different between two versions of an engine, on one case.

use std::fmt;

use astgen_core::Verdict;
use serde::{Deserialize, Serialize};

use crate::Judgement;

/// How the newer of two versions differs, in the order in which that is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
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

impl Change {
    /// `None` if the two are alike, or if one of them cannot be judged.
    pub(crate) fn between(old: &Judgement, new: &Judgement) -> Option<Change> {
        let applied = |it: &Judgement| it.outcome.as_ref().is_ok_and(|it| it.program().is_some());
        match (gravity(old)?, gravity(new)?) {
            (old, new) if new > old => Some(Change::Regression),
            // A crash at least left the code alone.
            (CRASH, SILENT_CHANGE) => Some(Change::Regression),
            (1.., 0) => Some(Change::Fix),
            (0, 0)
                if new.objections.iter().any(|it| it.failure.verdict == Verdict::EnginesDiffer) =>
            {
                Some(match (applied(old), applied(new)) {
                    (false, _) => Change::Offered,
                    (_, false) => Change::Withdrawn,
                    _ => Change::Rewritten,
                })
            }
            _ => None,
        }
    }
}

const SILENT_CHANGE: u8 = 2;
const CRASH: u8 = 3;

/// 0 without a defect.
fn gravity(judgement: &Judgement) -> Option<u8> {
    Some(match judgement.verdict().filter(|_| judgement.is_conclusive())? {
        _ if !judgement.has_defect() => 0,
        Verdict::Crash | Verdict::Hang => CRASH,
        Verdict::BehaviourChanged => SILENT_CHANGE,
        _ => 1,
    })
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Change::Regression => "regression",
            Change::Fix => "fix",
            Change::Offered => "offered",
            Change::Withdrawn => "withdrawn",
            Change::Rewritten => "rewritten",
        })
    }
}
