//! From the failing tests, by way of their recordings, to a repair for each.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use astgen_cargo::CargoOutput;
use itertools::Itertools;

use super::{first_run::FirstTestRun, shared_code};
use crate::{
    Error, Failing,
    event_log::Event,
    instrument::Sites,
    interpret::{Interpreter, ProtectedPlaces},
    plan::{PlannedRepair, RepairPlan},
    record::{CopyRecordings, record},
    solve::Solver,
    source::Sources,
    strategy::{self, Context, nondeterministic, panic},
    suite::{Suite, TestOutcome},
    test_code::TestCode,
    types::Types,
};

/// A repair for each of `failing`, perhaps without edits, and the recordings that they come from.
pub(super) fn propose(
    suite: &mut Suite,
    sources: &mut Sources,
    first_run: &FirstTestRun,
    failing: &[Failing],
) -> Result<(Vec<PlannedRepair>, CopyRecordings), Error> {
    let (root, mut product) = (suite.scratch.root().to_owned(), HashSet::new());
    let mut read = |(target, is_integration): (String, bool)| {
        let code = TestCode::read(sources, &root, Path::new(&target), is_integration, &mut product);
        (target, code)
    };
    let programs = first_run.programs.iter().map(|it| (it.target.clone(), it.is_integration));
    let mut code: BTreeMap<_, _> = programs.sorted_by_key(|it| it.1).map(&mut read).collect();
    // Targets that were not built, such as benchmarks and those that need a feature, are read too,
    // because they may share a module with the tests that are repaired.
    let targets = suite.workspace.packages().iter().flat_map(|it| &it.targets);
    let tests = targets.filter(|it| it.is_test() || it.is_bench() || it.is_example());
    let tests = tests.filter_map(|it| suite.workspace.relative(&it.src_path));
    let unbuilt =
        tests.filter(|it| !code.contains_key(it)).map(|it| read((it, true))).collect_vec();
    let sources = &*sources;
    let mut sites = Sites::find(sources, code.values());
    let recorded = match record(suite, sources, &code, &mut sites, failing)? {
        Ok(recorded) => recorded,
        Err(build) => {
            let reason = format!(
                "the tests are recorded in a copy of the workspace, and do not build there: {}",
                build.complaint().lines().next().unwrap_or_default()
            );
            let repair = PlannedRepair { obstacle: Some(reason), ..PlannedRepair::default() };
            return Ok((vec![repair; failing.len()], CopyRecordings::default()));
        }
    };

    let (mut protected, mut observed) = (ProtectedPlaces::default(), Vec::new());
    for (target, tests) in &recorded.first.events {
        let Some(code) = code.get(target) else { continue };
        for (name, events) in tests.iter().sorted_by_key(|(name, _)| *name) {
            let test = failing.iter().position(|it| it.target == *target && it.name == *name);
            let observations =
                Interpreter::run(sources, &sites, code, name, events, &mut protected);
            observed.extend(observations.into_iter().map(|it| (test, it)));
        }
    }

    let (types, mut plan) = (Types::of(sources), RepairPlan::default());
    let context = Context { sources, types: &types, protected: &protected };
    // The failed assertions that the strategies are not to mend, each a test and a site.
    let mut settled = Vec::new();
    for (number, test) in failing.iter().enumerate() {
        let [first, second] = [&recorded.first, &recorded.second].map(|it| it.of(test));
        let failed = failed_sites(first);
        if let Some(reason) = passes_in_copy(&recorded, test) {
            plan.add_obstacle(number, reason.to_owned());
            settled.extend(failed.into_iter().map(|site| (number, site)));
            continue;
        }
        if failed.is_empty() {
            let code = &code[&test.target];
            let function = code.tests.get(&test.name);
            plan.add(number, panic::propose(sources, code, function, &test.failure));
        }
        for site in failed.into_iter().filter(|&it| nondeterministic::varies(it, first, second)) {
            let place = sites.all[site].whole;
            let reason = "nondeterministic: the value differs from run to run";
            plan.add_obstacle(number, format!("{}: {reason}", sources.name(place)));
            plan.add(number, Ok(nondeterministic::removal(sources, place)));
            settled.push((number, site));
        }
    }
    for (test, observation) in &observed {
        let (site, mut kept) = (observation.event.site, Vec::new());
        let proposal = strategy::consider(context, &sites.all[site], observation, &mut kept);
        plan.keep(kept);
        test.zip(proposal)
            .into_iter()
            .filter(|(test, _)| !settled.contains(&(*test, site)))
            .for_each(|(test, it)| plan.add(test, it));
    }
    let mut repairs = plan.solve(context, Solver::of(&suite.options));
    let mut repairs =
        (0..failing.len()).map(|it| repairs.remove(&it).unwrap_or_default()).collect_vec();
    code.extend(unbuilt);
    shared_code::weaken_shared(&mut repairs, sources, &code, &first_run.outcomes);
    Ok((repairs, recorded))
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
