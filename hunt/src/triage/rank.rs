//! The order in which a maintainer should read findings.

use astgen_core::{Class, Verdict};

use super::facts::Facts;
use crate::store::Finding;

/// A reproducer of this many words and signs more counts as one more unusual construct.
const SIZE_OF_A_POINT: f64 = 16.0;
/// Few users pick any one entry of a long menu, so each other entry is a point, up to this many.
const MANY_OFFERS: usize = 4;
/// What stands in for the facts of a failure that could not be examined.
const UNKNOWN_ODDNESS: f64 = 8.0;

/// How far a reproducer is from everyday code.
pub(super) fn oddness(facts: Option<&Facts>) -> f64 {
    facts.map_or(UNKNOWN_ODDNESS, |it| {
        let seldom_asked = it.other_offers.min(MANY_OFFERS) as f64;
        f64::from(it.diagnosis.oddness) + it.size as f64 / SIZE_OF_A_POINT + seldom_asked
    })
}

/// Lower is more important. A bug that the search met in many ways is likely to be met by users too.
pub(super) fn score(finding: &Finding, facts: Option<&Facts>) -> f64 {
    let harmlessness = match finding.verdict {
        // A user notices the others at once.
        Verdict::BehaviourChanged => 0.0,
        Verdict::Crash | Verdict::Hang => 1.0,
        Verdict::DoesNotCompile | Verdict::BadEdit => 2.0,
        _ => 6.0,
    };
    let breadth =
        (finding.cases.max(1) as f64).log10() + (finding.causes.len().max(1) as f64).log10();
    harmlessness + oddness(facts) - breadth
}

/// Sorts findings for a reader: differences between versions first, then defects, new ones before
/// known ones, each by its `score`.
pub(super) fn order(finding: &Finding, score: f64) -> impl Ord + use<> {
    (
        finding.change.is_none(),
        finding.change,
        finding.class != Class::Defect,
        !finding.is_inconclusive(),
        finding.class,
        finding.standing,
        // Where parsers agree, it is probably the grammar that is too wide or too narrow.
        finding.other_engines.len(),
        (100.0 * score) as i64,
        finding.id.clone(),
    )
}
