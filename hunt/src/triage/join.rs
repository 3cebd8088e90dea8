//! Decides which failures have one cause. A wrong merge hides a bug, which is worse than a
//! duplicate, so failures join on evidence only.

use astgen_core::Verdict;

use super::facts::Facts;
use crate::judge::FailureSignature;

/// The positions of `failures`, in groups. Each joins the first group whose simplest member has its
/// cause. Groups never merge, so one failure cannot chain two causes together.
pub(super) fn by_cause(failures: &[Option<&Facts>]) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = (0..failures.len()).collect();
    order.sort_by_key(|&at| failures[at].map(|it| (!it.is_minimal, it.size)));
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for at in order {
        let is_alike = |other: usize| {
            failures[other].zip(failures[at]).is_some_and(|(a, b)| has_same_cause(a, b))
        };
        match groups.iter_mut().find(|it| is_alike(it[0])) {
            Some(group) => group.push(at),
            None => groups.push(vec![at]),
        }
    }
    groups
}

/// `a` is the simpler.
fn has_same_cause(a: &Facts, b: &Facts) -> bool {
    let (ours, theirs) = (&a.signature, &b.signature);
    let is_same_family = ours.family == theirs.family;
    if a.diagnosis.is_told_by_symptom || b.diagnosis.is_told_by_symptom {
        let kind = |it: &FailureSignature| (it.class, it.verdict);
        return kind(ours) == kind(theirs) && ours.symptom == theirs.symptom;
    }
    if (&ours.engine, ours.class, ours.change) != (&theirs.engine, theirs.class, theirs.change) {
        return false;
    }
    // Each lint has code of its own, however alike two of them fail.
    if a.rule != b.rule {
        return false;
    }
    let (simple, other) = (&a.diagnosis, &b.diagnosis);
    let is_same_symptom = (ours.verdict, &ours.symptom) == (theirs.verdict, &theirs.symptom);
    let is_same_origin = simple.is_in_written_code == other.is_in_written_code;
    let is_same_site = is_same_origin && simple.site == other.site;
    let shared = simple.constructs.iter().filter(|it| other.constructs.contains(it)).count();
    let are_minimal = a.is_minimal && b.is_minimal;
    match (&a.cause, &b.cause) {
        (Some(a), Some(b)) if are_minimal && !a.is_vague => {
            a.cause == b.cause && (is_same_family || a.is_shared)
        }
        (Some(a), Some(b)) => a.cause == b.cause && is_same_family && is_same_symptom,
        // A probe can miss, as when it leaves the engine nothing to do.
        (Some(cause), None) | (None, Some(cause)) => {
            let is_alike = is_same_symptom && is_same_site && simple.constructs == other.constructs;
            is_alike && is_same_family && simple.has_specific_error && !cause.is_shared
        }
        // Many refactorings can reach one assertion in shared code, each by a fault of its own.
        _ if ours.verdict == Verdict::Crash => {
            is_same_symptom
                && (is_same_family || (a.size, &simple.constructs) == (b.size, &other.constructs))
        }
        _ if !is_same_family => false,
        // Two inputs that are not reduced have some construct in common by chance.
        _ if !are_minimal => {
            is_same_symptom && is_same_site && simple.constructs == other.constructs
        }
        _ if simple.has_specific_error => {
            simple.fault == other.fault
                && is_same_origin
                && (is_same_symptom || is_same_site || shared > 0)
        }
        // Reducing may leave a construct that it has no cut for.
        _ if is_same_site => {
            is_same_symptom && shared == simple.constructs.len().min(other.constructs.len())
        }
        // Code that was moved can look untouched, so the same syntax at the error does as well.
        _ => {
            let is_same_place = is_same_origin || simple.site == other.site;
            is_same_symptom && is_same_place && shared > 0 && simple.constructs == other.constructs
        }
    }
}

#[cfg(test)]
mod tests {
    use astgen_core::{Class, Diagnosis, Suspect, Symptom};

    use super::*;

    /// `constructs` has a letter for each.
    fn facts(family: &str, symptom: &str, site: &str, constructs: &str) -> Facts {
        let mut diagnosis = Diagnosis::default();
        diagnosis.site = site.to_owned();
        diagnosis.constructs = constructs.chars().map(String::from).collect();
        let signature = FailureSignature {
            class: Class::Defect,
            family: family.to_owned(),
            engine: "engine".to_owned(),
            verdict: Verdict::DoesNotCompile,
            symptom: symptom.to_owned(),
            excuse: None,
            is_step: false,
            change: None,
            is_flaky: false,
        };
        let (symptom, size) = (Symptom::Other, constructs.len());
        Facts {
            signature,
            symptom,
            rule: None,
            diagnosis,
            cause: None,
            is_minimal: true,
            size,
            other_offers: 0,
        }
    }

    fn cured(family: &str, symptom: &str, cause: &str, is_shared: bool) -> Facts {
        let mut cause = Suspect::new(cause, None);
        cause.is_shared = is_shared;
        Facts { cause: Some(cause), ..facts(family, symptom, "", "") }
    }

    fn groups(all: &[Facts]) -> Vec<Vec<usize>> {
        by_cause(&all.iter().map(Some).collect::<Vec<_>>())
    }

    #[test]
    fn a_cure_joins_whatever_the_error_and_across_refactorings_only_if_it_is_shared() {
        let own = [
            cured("a", "E1", "x", false),
            cured("a", "E2", "x", false),
            cured("b", "E1", "x", false),
        ];
        assert_eq!(groups(&own), [vec![0, 1], vec![2]]);
        let shared =
            [cured("a", "E1", "x", true), cured("b", "E2", "x", true), cured("a", "E1", "y", true)];
        assert_eq!(groups(&shared), [vec![0, 1], vec![2]]);
    }

    #[test]
    fn a_vague_cure_joins_only_failures_with_one_symptom() {
        let mut all = ["E1", "E2", "E1"].map(|symptom| cured("a", symptom, "x", false));
        all.iter_mut().flat_map(|it| &mut it.cause).for_each(|it| it.is_vague = true);
        assert_eq!(groups(&all), [vec![0, 2], vec![1]]);
    }

    #[test]
    fn a_vague_error_joins_only_at_one_site_or_with_the_same_constructs() {
        assert_eq!(groups(&[facts("a", "E1", "call", ""), facts("a", "E1", "call", "p")]).len(), 1);
        assert_eq!(
            groups(&[facts("a", "E1", "call", "p"), facts("a", "E1", "type", "p")]).len(),
            1
        );
        assert_eq!(groups(&[facts("a", "E1", "call", ""), facts("a", "E1", "type", "")]).len(), 2);
        assert_eq!(
            groups(&[facts("a", "E1", "call", "p"), facts("a", "E1", "call", "q")]).len(),
            2
        );
        assert_eq!(
            groups(&[facts("a", "E1", "call", "p"), facts("a", "E2", "call", "p")]).len(),
            2
        );
    }

    #[test]
    fn an_error_in_code_that_looks_untouched_joins_only_at_the_same_syntax() {
        let count = |site| {
            let mut written = facts("a", "E1", site, "p");
            written.diagnosis.is_in_written_code = true;
            groups(&[facts("a", "E1", "call", "p"), written]).len()
        };
        assert_eq!(["call", "type"].map(count), [1, 2]);
    }

    #[test]
    fn a_construct_in_common_is_evidence_only_where_both_inputs_need_it() {
        let pair = |is_minimal| {
            [("call", "pq"), ("type", "pr")].map(|(site, constructs)| {
                let mut it = Facts { is_minimal, ..facts("a", "E1", site, constructs) };
                it.diagnosis.has_specific_error = true;
                it
            })
        };
        assert_eq!([true, false].map(|it| groups(&pair(it)).len()), [1, 2]);
    }

    #[test]
    fn one_failure_does_not_chain_two_causes_and_none_joins_without_facts() {
        let all = [
            facts("a", "E1", "call", "p"),
            facts("a", "E1", "call", "qr"),
            facts("a", "E1", "call", "pqr"),
        ];
        assert_eq!(groups(&all), [vec![0, 2], vec![1]]);
        assert_eq!(by_cause(&[None, None]).len(), 2);
    }
}
