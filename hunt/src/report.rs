//! The last stage: tells people and programs what a run found.
//!
//! In: a [`FinishedSearch`], and the [`TriagedFindings`].
//! Out: the [`Summary`], and every file of the output folder but the journal.

mod escape;
mod files;
mod junit;
mod page;
mod untested;

use std::time::Instant;

use astgen_core::Class;
use itertools::{Itertools, izip};

use crate::{
    error::Error,
    plan::{CaseOrigin, PlannedRefactoring, RunTools},
    search::FinishedSearch,
    store::{
        Baseline, BudgetReach, FORMAT, FailedCase, LintReach, OutputFolder, Summary,
        outdated_history_warning,
    },
    triage::{RunHistory, TriagedFindings},
};
use files::write_files;
use untested::note_untested;

/// The inputs of the report, besides the findings.
pub(crate) struct Report<'a> {
    pub(crate) search: &'a FinishedSearch<'a>,
    pub(crate) tools: RunTools<'a>,
    pub(crate) baseline: Option<&'a Baseline>,
    /// Under which a baseline can record how far the run got, if it had a budget.
    pub(crate) reach_id: Option<String>,
    /// An engine that has changed since the first part of a resumed run.
    pub(crate) rebuilt_engine: Option<String>,
    pub(crate) start: Instant,
}

impl Report<'_> {
    /// Writes the reports into `folder`. `triaged` is `None` if triage failed.
    pub(crate) fn write(
        &self,
        folder: &OutputFolder,
        triaged: Option<&TriagedFindings>,
    ) -> Result<Summary, Error> {
        let mut summary = self.summary(triaged);
        self.add_warnings(&mut summary);
        let unreduced = triaged.map(|it| it.unreduced).filter(|it| *it > 0 && summary.complete);
        summary.warnings.extend(unreduced.map(|count| {
            format!("the budget ended before all findings were reduced ({count} left); `astgen reduce` finishes one")
        }));
        summary.seconds = self.start.elapsed().as_secs_f64();
        let findings = triaged.map_or(&[][..], |it| &it.findings);
        write_files(folder, &summary, findings, self.tools.registry.source_files())?;
        summary.warnings.extend(folder.notices());
        Ok(summary)
    }

    fn summary(&self, triaged: Option<&TriagedFindings>) -> Summary {
        let FinishedSearch { header, planned, results, is_complete, .. } = self.search;
        let reach = |run| {
            let cases = izip!(*planned, &results.judged)
                .map(|(it, judged)| (it.refactoring.name().to_owned(), judged.len() as u64));
            BudgetReach { run, cases: cases.collect() }
        };
        let versions = |it: &PlannedRefactoring<'_>| [0, 1].map(|at| it.engines[at].to_owned());
        let refactorings = results.stats(planned);
        Summary {
            lints: self.tools.examples.map(|it| LintReach::of(&refactorings, &it.lints)),
            format: FORMAT,
            complete: *is_complete && triaged.is_some() && !self.tools.is_interrupted(),
            counts: results.counts(),
            refactorings,
            findings: triaged
                .iter()
                .flat_map(|it| &it.findings)
                .map(|it| it.finding.clone())
                .collect(),
            baseline_file: self.baseline.map(|it| it.path().to_owned()),
            baseline: triaged.and_then(|it| it.known.clone()),
            warnings: self.tools.source.map(|it| it.warnings.clone()).unwrap_or_default(),
            untested: Vec::new(),
            set_aside: self.tools.source.map(|it| it.skipped.clone()).unwrap_or_default(),
            compared: planned.first().filter(|it| it.compare).map(versions),
            reach: self.reach_id.clone().filter(|_| *is_complete).map(reach),
            seen: RunHistory::of(self.search, self.tools).record(results),
            versions: header.versions.clone(),
            seconds: 0.0,
        }
    }

    fn add_warnings(&self, summary: &mut Summary) {
        let (plan, cut_off) = (&self.search.header.plan, self.search.cut_off);
        if let Some(baseline) = self.baseline {
            summary.warnings.extend(baseline.warnings().iter().cloned());
            summary.warnings.extend(baseline.fallen_rates(&summary.refactorings));
            // A run of a few chosen cases is not expected to match the baseline's run.
            if plan.selection.pins.is_empty() && plan.selection.case.is_none() {
                summary
                    .warnings
                    .extend(outdated_history_warning(baseline.history(), &summary.seen));
            }
        }
        let panics = summary.refactorings.iter().filter_map(|it| {
            Some(format!(
                "cases of {} could not be built: {}",
                it.refactoring,
                it.generator_panic.as_ref()?
            ))
        });
        summary.warnings.extend(panics.dedup());
        summary.warnings.extend(self.rebuilt_engine.iter().map(|engine| {
            format!("{engine} has changed since the run began; earlier cases were not judged again")
        }));
        summary.warnings.extend(
            (cut_off > 0).then(|| {
                format!("cases that were being judged when the budget ran out: {cut_off}")
            }),
        );
        let FinishedSearch { planned, results, .. } = self.search;
        let is_own_defect =
            |it: &FailedCase| it.variation.is_none() && it.signature.class == Class::Defect;
        if matches!(plan.origin, Some(CaseOrigin::Around(_)))
            && results.failures.iter().any(is_own_defect)
        {
            summary.warnings.push(
                "the fixture itself still fails, so its variations may fail for the same reason"
                    .to_owned(),
            );
        }
        if plan.seeds.is_some() && !planned.iter().any(|it| it.is_seeded) {
            summary.warnings.push("no seed program is a test of these refactorings; `astgen run sweep-seeds` tries them all".to_owned());
        }
        if summary.complete {
            note_untested(summary, plan, self.tools.registry);
        }
    }
}
