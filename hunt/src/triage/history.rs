//! This run's [`CaseHistory`], and what an earlier one says about its failures.

use std::collections::BTreeMap;

use astgen_core::{Class, Gen, Verdict};
use itertools::{Itertools, izip};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    plan::{CaseKind, CaseRef, PlannedRefactoring, RunTools},
    search::{FinishedSearch, SearchResults},
    store::{CaseHistory, FailedCase, NumberRanges, RunHeader},
};

/// Cases with up to this many departures come in the same order for every seed.
const ORDERED_DEPARTURES: usize = 2;

/// Records which cases of a run passed, and compares failures with an earlier such record.
pub(crate) struct RunHistory<'a> {
    pub(super) header: &'a RunHeader,
    pub(super) planned: &'a [PlannedRefactoring<'a>],
    /// Whether the engines had the source of the standard library, which changes what they do.
    pub(super) has_std: bool,
}

impl<'a> RunHistory<'a> {
    pub(crate) fn of(search: &FinishedSearch<'a>, tools: RunTools<'_>) -> Self {
        let has_std = tools.worker_options.setup.std_source.is_some();
        RunHistory { header: search.header, planned: search.planned, has_std }
    }

    /// The history of each refactoring in each engine.
    pub(crate) fn record(&self, results: &SearchResults) -> BTreeMap<String, CaseHistory> {
        let defects = results.failures.iter().filter(|it| it.signature.class == Class::Defect);
        let defects =
            defects.into_group_map_by(|it| (it.refactoring, it.signature.engine.as_str()));
        let mut record = BTreeMap::new();
        for (planned, orders) in izip!(self.planned, &results.orders) {
            for &engine in planned.engines.iter().filter(|_| !orders.is_empty()) {
                let defects = defects.get(&(planned.position, engine)).into_iter().flatten();
                let by_key =
                    defects.map(|it| (self.failure_key(it), it.case_ref.order)).into_group_map();
                let history = CaseHistory {
                    setup_hash: self.setup_hash(planned.position),
                    seed: self.header.plan.selection.seed.to_string(),
                    judged: NumberRanges::of(orders.clone()),
                    failed: by_key
                        .into_iter()
                        .map(|(key, it)| (key, NumberRanges::of(it)))
                        .collect(),
                };
                record.insert(self.name(planned.position, engine), history);
            }
        }
        record
    }

    /// Whether `earlier` shows that this case did not fail in this way then.
    pub(super) fn is_new_since(
        &self,
        earlier: &BTreeMap<String, CaseHistory>,
        failed: &FailedCase,
    ) -> bool {
        let Some(history) = earlier.get(&self.name(failed.refactoring, &failed.signature.engine))
        else {
            return false;
        };
        let CaseRef { order, index } = failed.case_ref;
        let failed_alike = history.failed.get(&self.failure_key(failed));
        if self.is_identified_by_edit(failed) && failed_alike.is_none() {
            return true;
        }
        let had_same_order = || {
            let choices = self.planned[failed.refactoring].cases.choices(index).unwrap_or_default();
            history.seed == self.header.plan.selection.seed.to_string()
                || !self.header.plan.is_on_code()
                    && self.planned[failed.refactoring].kind == CaseKind::Plain
                    && choices.departures().count() <= ORDERED_DEPARTURES
        };
        history.judged.contains(order)
            && !failed_alike.is_some_and(|it| it.contains(order))
            && history.setup_hash == self.setup_hash(failed.refactoring)
            && had_same_order()
    }

    fn name(&self, refactoring: usize, engine: &str) -> String {
        let place = match self.planned[refactoring].kind {
            _ if self.header.plan.is_on_code() => ", on real code",
            CaseKind::Plain => "",
            _ => CaseHistory::VARIED,
        };
        format!("{} in {engine}{place}", self.header.catalog[refactoring].0)
    }

    fn setup_hash(&self, refactoring: usize) -> String {
        let (plan, version) = (&self.header.plan, |part| self.header.versions.get(part));
        let cases = (&self.header.catalog[refactoring], &plan.selection.pins, &plan.selection.case);
        let programs = if self.planned[refactoring].is_seeded { "seeds" } else { "programs" };
        let judging = (&plan.oracles, plan.promise, plan.compare.then_some(&plan.engines));
        let terms =
            (cases, &plan.origin, version(programs), judging, version("compiler"), self.has_std);
        format!("{:016x}", xxh3_64(&serde_json::to_vec(&terms).unwrap_or_default()))
    }

    /// On real code there are no choices, and a change of behaviour has no telling symptom. Only the
    /// edit is left to tell such failures apart.
    fn is_identified_by_edit(&self, failed: &FailedCase) -> bool {
        self.header.plan.is_on_code() && failed.signature.verdict == Verdict::BehaviourChanged
    }

    /// The same for cases that fail in the same way.
    fn failure_key(&self, failed: &FailedCase) -> String {
        let (it, edit) =
            (&failed.signature, failed.edit.filter(|_| self.is_identified_by_edit(failed)));
        let text =
            format!("{} {} {} {}", it.family, it.verdict, it.symptom, edit.unwrap_or_default());
        format!("{:08x}", xxh3_64(text.as_bytes()) >> 32)
    }
}
