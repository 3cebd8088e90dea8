//! Turns the judgements of a batch into its record for the journal.

use std::sync::Arc;

use astgen_core::{Case, Class, Expectation, Gen, Outcome, Verdict};
use itertools::{Itertools, izip};

use super::{
    cases::{BatchCase, UntriedCases},
    edit_shape::edit_shape,
    schedule::CaseBatch,
};
use crate::{
    fixture,
    judge::{FailureSignature, Judge, Judgement, Objection, by_case},
    plan::{CaseKind, CaseRef, PlannedRefactoring},
    registry::Registry,
    store::{BatchRecord, CaseCounts, FailedCase, RefactoringStats},
};

pub(super) fn empty_record(batch: &CaseBatch, planned: &PlannedRefactoring<'_>) -> BatchRecord {
    BatchRecord {
        refactoring: batch.refactoring,
        cases: batch.cases.clone(),
        stats: vec![RefactoringStats::default(); planned.engines.len()],
        failures: Vec::new(),
        milliseconds: 0,
    }
}

pub(super) fn add_untried(
    record: &mut BatchRecord,
    UntriedCases { unbuilt, panic, discarded }: UntriedCases,
) {
    for stats in &mut record.stats {
        // A case that could not be built is our own fault, like one that does not compile.
        stats.counts +=
            CaseCounts { generated: unbuilt, invalid: unbuilt, ..CaseCounts::default() };
        stats.discarded += discarded;
        stats.generator_panic.clone_from(&panic);
    }
}

/// A variation is no cause of a failure that its case has without it, as a reproducer may.
pub(super) fn fold_into_unvaried(record: &mut BatchRecord) {
    let key = |it: &FailedCase| (it.case_ref, Arc::clone(&it.signature));
    let unvaried =
        record.failures.iter().filter(|it| it.variation.is_none()).map(key).collect_vec();
    for failed in record.failures.iter_mut().filter(|it| unvaried.contains(&key(it))) {
        failed.kind_of_variation = None;
    }
}

/// `judgements` has a list for each engine.
pub(super) fn add_judgements(
    record: &mut BatchRecord,
    planned: &PlannedRefactoring<'_>,
    cases: &[BatchCase],
    judgements: &[Vec<Judgement>],
    judge: &Judge<'_>,
) {
    let judged = izip!(cases, by_case(judgements)).filter(|(it, _)| !it.is_repeat(planned.kind));
    for (BatchCase { case_ref, case, variation, .. }, judgements) in judged {
        let has_rules =
            judge.registry().refactoring(&case.request.refactoring).is_ok_and(|it| it.has_rules());
        let mut failures = failures_of_case(
            *case_ref,
            case,
            variation.as_deref(),
            &judgements,
            planned,
            judge.registry(),
        );
        for (at, stats) in record.stats.iter_mut().enumerate() {
            count(stats, case, judgements[at]);
            stats.unchecked += u64::from(judge.is_unchecked(case, &judgements, at));
            stats.varied += u64::from(variation.is_some());
            let is_applied = judgements[at].outcome.as_ref().is_ok_and(|it| it.program().is_some());
            if is_applied
                && planned.kind != CaseKind::Plain
                && case.request.refactoring != planned.refactoring.name()
            {
                *stats.applied_by_name.entry(case.request.refactoring.clone()).or_default() += 1;
            }
            for lint in applied_rules(case, judgements[at]).filter(|_| has_rules).unique() {
                *stats.applied_by_lint.entry(lint.clone()).or_default() += 1;
            }
        }
        if planned.compare && failures.is_empty() && judgements.iter().all(|it| it.has_defect()) {
            record.stats.iter_mut().for_each(|stats| stats.shared_defects += 1);
        }
        if variation.is_none() && planned.repeats_tables() {
            failures.clear();
        }
        record.failures.extend(failures);
    }
}

/// The rule of each edit that the engine made in `case`.
fn applied_rules<'a>(case: &'a Case, judgement: &'a Judgement) -> impl Iterator<Item = &'a String> {
    let outcomes = judgement.each_offer().filter_map(|it| it.outcome.as_ref().ok());
    outcomes.flat_map(|outcome| match outcome {
        Outcome::Composed(steps) => steps.iter().flat_map(|it| &it.request.rule).collect(),
        Outcome::Applied { .. } => case.request.rule.iter().collect(),
        _ => Vec::new(),
    })
}

fn count(stats: &mut RefactoringStats, case: &Case, judgement: &Judgement) {
    let counts = &mut stats.counts;
    counts.generated += 1;
    *match judgement.outcome.as_ref().map(Outcome::result) {
        Err(_) => &mut counts.invalid,
        Ok(Outcome::Unsupported(_)) => &mut counts.left_out,
        Ok(Outcome::NotOffered) => &mut counts.not_offered,
        Ok(Outcome::Refused(_)) => &mut counts.refused,
        Ok(Outcome::Applied { .. }) => &mut counts.applied,
        Ok(_) => &mut counts.failed,
    } += 1;
    let Some(verdict) = judgement.verdict() else { return };
    counts.inconclusive += u64::from(verdict == Verdict::Inconclusive);
    *stats.verdicts.entry(verdict).or_default() += 1;
    stats.warned += u64::from(judgement.outcome.as_ref().is_ok_and(|it| it.warning().is_some()));
    stats.meant_to_refuse +=
        u64::from(judgement.outcome.is_ok() && matches!(case.expectation, Expectation::Refuse(_)));
    let objections = judgement.each_offer().flat_map(|it| &it.objections);
    let failures = objections.filter(|it| it.failure.verdict != Verdict::Inconclusive);
    for oracle in failures.map(|it| &it.oracle).unique() {
        *stats.oracles.entry(oracle.clone()).or_default() += 1;
    }
}

/// The failures of one case of `planned`, given each engine's judgement.
pub(crate) fn failures_of_case(
    case_ref: CaseRef,
    case: &Case,
    variation: Option<&str>,
    judgements: &[&Judgement],
    planned: &PlannedRefactoring<'_>,
    registry: &Registry,
) -> Vec<FailedCase> {
    let together = if planned.compare { 2 } else { 1 };
    let parts = izip!(planned.engines.chunks(together), judgements.chunks(together));
    let offers =
        parts.flat_map(|(engines, it)| offers(it).into_iter().map(move |it| (engines, it)));
    let failing = offers.filter_map(|(engines, (offer, judgements))| {
        let (signature, judgement, objection) =
            FailureSignature::of_judgements(case, engines, &judgements, planned.compare, registry)?;
        (!judgement.is_inconclusive_by_input()).then_some((
            signature,
            judgement,
            offer,
            is_vague(objection),
        ))
    });
    let failed = |(signature, judgement, offer, is_vague): (
        FailureSignature,
        &Judgement,
        Option<&str>,
        bool,
    )| {
        let after = judgement.outcome.as_ref().ok().and_then(|it| it.program());
        let id = case.choices.id();
        // The strings of a grammar have no ids that lead back to them.
        let has_id = variation.is_none()
            && (planned.has_opaque_choices || planned.cases.find(&id) == Some(case_ref.index));
        // Hundreds of lints fail, most in several ways. One finding for each verdict keeps that readable.
        let is_vague = is_vague && case.request.rule.as_ref() != Some(&signature.symptom);
        let last_kind = variation.and_then(|it| it.rsplit('+').next()?.split('/').next());
        FailedCase {
            refactoring: planned.position,
            case_ref,
            id: has_id.then(|| id.into()),
            fixture: (!has_id).then(|| fixture::render(case, planned.files).into()),
            offer: offer.map(Into::into),
            request: planned.has_opaque_choices.then(|| Box::new(case.request.clone())),
            variation: variation.map(Into::into),
            kind_of_variation: last_kind.filter(|_| is_vague).map(Into::into),
            signature: Arc::new(signature),
            edit: after.map(|after| edit_shape(&case.program, after)),
        }
    };
    // Offers that fail alike are one failure of the case.
    failing.unique_by(|(signature, ..)| signature.clone()).map(failed).collect()
}

/// Whether many causes give this symptom. A crash has its own site, a syntax error names the token,
/// and advisories are not worth a finding each.
fn is_vague(Objection { class, failure, .. }: &Objection) -> bool {
    let has_code = failure.compile_error().is_some_and(|it| it.code.is_some());
    *class == Class::Defect && (has_code || failure.verdict == Verdict::BehaviourChanged)
}

/// Splits `judgements` by offer. For one engine that is its judgement of each offer. For two
/// versions it is the pair for the whole case, and then a pair for each offer that both make.
fn offers<'j>(judgements: &[&'j Judgement]) -> Vec<(Option<&'j str>, Vec<&'j Judgement>)> {
    match judgements {
        [old, new] => {
            let shared = new.each_offer().filter(|it| it.offer.is_some()).filter_map(|new| {
                let old = old.each_offer().find(|it| it.offer == new.offer)?;
                Some((new.offer.as_deref(), vec![old, new]))
            });
            [(None, judgements.to_vec())].into_iter().chain(shared).collect()
        }
        _ => {
            let offers = judgements.iter().flat_map(|it| it.each_offer());
            offers.map(|it| (it.offer.as_deref(), vec![it])).collect()
        }
    }
}
