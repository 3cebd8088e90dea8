//! From the failing tests, by way of their recordings, to a repair for each.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::{
    observe::{self, Observed},
    shared_code, stand_ins,
    start::Start,
};
use crate::{
    Error, Failing, Options,
    api::Api,
    doubt::{ComparingTest, Doubter},
    event_log::Event,
    instrument::Sites,
    interpret::{Interpreter, Observation, Program, ProtectedPlaces},
    plan::{PlannedRepair, RepairPlan},
    record::{CopyRecordings, Subject},
    solve::Solver,
    source::{Place, Sources},
    strategy::{self, Context, nondeterministic, panic},
    suite::{Selection, Suite, TestOutcome, TestOutcomes},
    test_code::TestCode,
    types::Types,
    workspace_code,
};

/// What is known of the failing tests, each of which goes by its number.
pub(super) struct Proposals {
    pub(super) plan: RepairPlan,
    pub(super) recorded: CopyRecordings,
    /// The programs that have failing tests, or share test code with those, each with its root file.
    pub(super) programs: Vec<(String, Selection)>,
    /// The tests that might not reach all their failures in the real tree.
    pub(super) conditional: HashSet<usize>,
    doubts: BTreeMap<usize, String>,
    code: BTreeMap<String, TestCode>,
    api: Api,
    types: Types,
    protected: ProtectedPlaces,
    data_files: Vec<Place>,
}

/// The observations of one test, with its number if it is among the failing.
struct TracedTest<'a> {
    number: Option<usize>,
    target: &'a str,
    name: &'a str,
    observations: Vec<Observation<'a>>,
}

impl Proposals {
    pub(super) fn of(
        suite: &mut Suite,
        sources: &mut Sources,
        start: &Start,
        failing: &[Failing],
    ) -> Result<Proposals, Error> {
        let code = workspace_code::test_code(suite, sources);
        let api = workspace_code::api(suite, sources, &code);
        let crate_of = |file: &str, other: &str| {
            let is_its =
                |it: &TestCode| it.regions.iter().any(|it| sources.files[it.file].path == file);
            suite.crate_name(
                code.iter().find(|(_, it)| is_its(it)).map_or(file, |(target, _)| target),
                other,
            )
        };
        let mut proposals = Proposals {
            plan: RepairPlan::default(),
            recorded: CopyRecordings::default(),
            programs: involved(suite, start, &code, failing),
            conditional: HashSet::new(),
            doubts: BTreeMap::new(),

            types: Types::of(sources, &api, crate_of),
            api,
            protected: ProtectedPlaces::default(),
            data_files: Vec::new(),
            code,
        };
        let code = proposals.programs.iter().map(|(it, _)| &proposals.code[it]).collect_vec();
        let programs = proposals.programs.iter().map(|(_, it)| it.clone()).collect_vec();
        let mut sites = Sites::find(sources, &code);
        let subject = Subject { sources, code: &code, programs: &programs, failing, detours: &[] };
        match observe::observe(
            suite,
            subject,
            proposals.context(sources),
            &proposals.code,
            &mut sites,
        )? {
            Ok(Observed { recorded, panics }) => {
                proposals.data_files =
                    observe::add_data_files(suite, sources, &proposals.code, &recorded);
                panics.into_iter().for_each(|(test, it)| proposals.plan.add(test, it));
                let then = start.history.as_ref().and_then(|it| it.api(&proposals.api));
                proposals.consider(sources, &sites, &recorded, failing, then.as_ref());
                proposals.recorded = recorded;
            }
            Err(reason) => {
                (0..failing.len()).for_each(|test| proposals.plan.add(test, Err(reason.clone())))
            }
        }
        Ok(proposals)
    }

    /// The best repair that is left for each of `count` tests, perhaps without edits.
    pub(super) fn repairs(
        &mut self,
        sources: &Sources,
        options: &Options,
        before: &TestOutcomes,
        count: usize,
    ) -> Vec<PlannedRepair> {
        let mut plan = std::mem::take(&mut self.plan);
        let mut repairs = plan.repairs(self.context(sources), Solver::of(options));
        self.plan = plan;
        let repair = |test| PlannedRepair {
            doubt: self.doubts.get(&test).cloned(),
            ..repairs.remove(&test).unwrap_or_default()
        };
        let mut repairs = (0..count).map(repair).collect_vec();
        shared_code::weaken_shared(&mut repairs, sources, &self.code, before);
        repairs
    }

    fn context<'a>(&'a self, sources: &'a Sources) -> Context<'a> {
        let Proposals { api, types, protected, data_files, .. } = self;
        Context { sources, api, types, protected, data_files }
    }

    fn consider(
        &mut self,
        sources: &Sources,
        sites: &Sites,
        recorded: &CopyRecordings,
        failing: &[Failing],
        then: Option<&Api>,
    ) {
        let (code, api) = (std::mem::take(&mut self.code), std::mem::take(&mut self.api));
        let mut traced = Vec::new();
        for (target, tests) in &recorded.first.events {
            let Some(code) = code.get(target) else { continue };
            for (name, events) in tests.iter().sorted_by_key(|(name, _)| *name) {
                let number = failing.iter().position(|it| it.target == *target && it.name == *name);
                let observations = Interpreter::run(
                    Program { sources, api: &api, sites, code, skipped: &recorded.skipped },
                    name,
                    events,
                    &mut self.protected,
                )
                .observations;
                traced.push(TracedTest { number, target, name, observations });
            }
        }
        let settled = self.settle(sources, sites, recorded, failing, &code);
        let context = Context {
            sources,
            api: &api,
            types: &self.types,
            protected: &self.protected,
            data_files: &self.data_files,
        };
        let by_site = traced.iter().flat_map(|test| {
            let number = |site| test.number.filter(|&it| !settled.contains(&(it, site)));
            test.observations.iter().map(move |it| (it.event.site, (number(it.event.site), it)))
        });
        for (site, observations) in by_site.into_group_map().into_iter().sorted_by_key(|it| it.0) {
            let mut kept = Vec::new();
            let alternatives =
                strategy::consider(context, &sites.all[site], &observations, &mut kept);
            alternatives.into_iter().for_each(|(test, it)| self.plan.add(test, it));
            self.plan.keep(kept);
        }
        for TracedTest { number, observations, .. } in &traced {
            // The first failure is known to come in the real tree too.
            let is_conditional = observations
                .iter()
                .filter(|it| !it.event.passed)
                .skip(1)
                .any(|it| it.is_conditional);
            self.conditional.extend(number.filter(|_| is_conditional));
        }
        self.doubts = doubts(context, sites, &code, then, &traced);
        drop(traced);
        (self.code, self.api) = (code, api);
    }

    /// Deals with the failed assertions that the strategies are not to mend, and gives each as a test and a site.
    fn settle(
        &mut self,
        sources: &Sources,
        sites: &Sites,
        recorded: &CopyRecordings,
        failing: &[Failing],
        code: &BTreeMap<String, TestCode>,
    ) -> Vec<(usize, usize)> {
        let mut settled = Vec::new();
        for (number, test) in failing.iter().enumerate() {
            let [first, second] = [&recorded.first, &recorded.second].map(|it| it.of(test));
            let failed = failed_sites(first).into_iter();
            let is_meant_to_panic = code[&test.target]
                .test(&test.name)
                .is_some_and(|(it, _)| panic::should_panic(it).is_some());
            let obstacle = passes_in_copy(recorded, test);
            if obstacle.is_some() || is_meant_to_panic {
                obstacle.into_iter().for_each(|it| self.plan.add(number, Err(it.to_owned())));
                settled.extend(failed.map(|site| (number, site)));
                continue;
            }
            for site in failed.filter(|&it| nondeterministic::varies(it, first, second)) {
                let place = sites.all[site].whole;
                self.plan.add(
                    number,
                    Err(format!(
                        "{}: nondeterministic: the value differs from run to run",
                        sources.name(place)
                    )),
                );
                self.plan.add(number, Ok(vec![nondeterministic::removal(sources, place)]));
                settled.push((number, site));
            }
        }
        settled
    }
}

/// Why the repair of some of the failing tests would be suspect.
fn doubts(
    context: Context<'_>,
    sites: &Sites,
    code: &BTreeMap<String, TestCode>,
    then: Option<&Api>,
    traced: &[TracedTest<'_>],
) -> BTreeMap<usize, String> {
    let tests = traced.iter().map(|TracedTest { number, target, name, observations }| {
        let function = number.and_then(|_| code[*target].test(name));
        ComparingTest {
            name,
            mentions: function.map(|(it, _)| code[*target].reach(it).names).unwrap_or_default(),
            comparisons: observations
                .iter()
                .flat_map(|it| strategy::comparisons(context, &sites.all[it.event.site], it))
                .collect(),
        }
    });
    let tests = tests.collect_vec();
    let doubter = Doubter::new(context.sources, context.api, then, &tests);
    traced
        .iter()
        .zip(&tests)
        .filter_map(|(traced, test)| Some((traced.number?, doubter.doubt(test)?)))
        .collect()
}

/// The programs with `failing` tests, and those that share a file of test code with them.
fn involved(
    suite: &Suite,
    start: &Start,
    code: &BTreeMap<String, TestCode>,
    failing: &[Failing],
) -> Vec<(String, Selection)> {
    let files =
        |target: &str| code.get(target).into_iter().flat_map(|it| &it.regions).map(|it| it.file);
    let touched: HashSet<_> = failing.iter().flat_map(|it| files(&it.target)).collect();
    let real = start.first_run.programs.iter().map(|it| (it.target.clone(), it.selection.clone()));
    let stand_ins =
        start.files.stand_ins.iter().map(|it| (it.path.clone(), stand_ins::selection(suite, it)));
    let is_involved = |(target, _): &(String, Selection)| {
        let has_failing = failing.iter().any(|it| it.target == *target);
        code.contains_key(target)
            && !suite.hidden.contains(target)
            && (has_failing || files(target).any(|it| touched.contains(&it)))
    };
    real.chain(stand_ins).filter(is_involved).collect()
}

pub(super) fn failed_sites(events: &[Event]) -> Vec<usize> {
    events.iter().filter(|it| !it.passed).map(|it| it.site).unique().collect()
}

/// Why the recordings of `test` say nothing of its failure, if it passed in one.
fn passes_in_copy(recorded: &CopyRecordings, test: &Failing) -> Option<&'static str> {
    let passes = [&recorded.first, &recorded.second].map(|it| {
        it.outcomes.get(&test.key()) == Some(&TestOutcome::Passed)
            && failed_sites(it.of(test)).is_empty()
    });
    match passes {
        [true, true] => {
            Some("it passes in the copy of the workspace where its values are recorded")
        }
        [false, false] => None,
        _ => Some("it passes now and then, so it is flaky or depends on another test"),
    }
}
