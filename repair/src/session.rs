//! One repair, from the first run of the tests to the user's files.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use itertools::Itertools;

use crate::{
    Declined, Error, Failing, Options, Stage, Suggestion, edit,
    instrument::Sites,
    interpret::{Frozen, Interpreter},
    plan::{Plan, Repair, connected},
    record::{Recording, record},
    source::Sources,
    strategy::{self, Context, nondeterministic, panic},
    suite::{Outcome, Outcomes, Program, Suite},
    test_code::TestCode,
    types::Types,
    verify::Verifier,
};

/// The suggestions for a workspace's failing tests. Nothing of the user's is written before
/// [`apply`](Session::apply).
pub struct Session {
    suite: Suite,
    sources: Sources,
    before: Outcomes,
    suggestions: Vec<Suggestion>,
    declined: Vec<Declined>,
}

impl Session {
    /// Runs the tests in a copy, and works out and verifies repairs of those that fail.
    pub fn run(options: Options, report: &dyn Fn(Stage)) -> Result<Session, Error> {
        report(Stage::Testing);
        let mut suite = Suite::open(options)?;
        let programs = suite.build()?.map_err(|build| {
            Error::Input(format!("the tests do not build:\n{}", build.complaint()))
        })?;
        let before = suite.run_all(&programs)?;
        let mut session = Session {
            suite,
            sources: Sources::default(),
            before,
            suggestions: Vec::new(),
            declined: Vec::new(),
        };

        let failing = session.failing()?;
        if !failing.is_empty() {
            report(Stage::Recording(failing.len()));
            let repairs = session.plan(&programs, &failing)?;
            session.verify(failing.into_iter().zip(repairs).collect(), report)?;
        }
        session
            .declined
            .sort_by(|a, b| (&a.test.target, &a.test.name).cmp(&(&b.test.target, &b.test.name)));
        Ok(session)
    }

    /// How many tests passed as they were.
    pub fn passing(&self) -> usize {
        self.before.values().filter(|it| **it == Outcome::Passed).count()
    }

    /// The repairs, which all work together.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.suggestions
    }

    /// The failing tests that have no suggestion.
    pub fn declined(&self) -> &[Declined] {
        &self.declined
    }

    /// All suggestions as one unified diff, from the workspace's root.
    pub fn patch(&self) -> String {
        edit::diff(&self.sources, self.suggestions.iter().flat_map(|it| &it.edits))
    }

    /// Writes the suggestions at the positions `chosen`. If those are not all, they are verified
    /// again first.
    pub fn apply(&mut self, chosen: &[usize]) -> Result<(), Error> {
        let chosen =
            chosen.iter().unique().filter_map(|&it| self.suggestions.get(it)).collect_vec();
        if chosen.len() < self.suggestions.len() {
            let candidates = chosen
                .iter()
                .flat_map(|it| it.tests.iter().map(|test| (test, &it.edits[..])))
                .collect_vec();
            let flaws =
                Verifier { suite: &mut self.suite, sources: &self.sources, before: &self.before }
                    .sift(&candidates)?;
            if let Some(((test, _), flaw)) =
                candidates.iter().zip(flaws).find_map(|(it, flaw)| Some((it, flaw?)))
            {
                return Err(Error::Input(format!(
                    "without the other repairs, `{}` is not mended, so nothing was written: {flaw}",
                    test.name
                )));
            }
        }
        edit::write(
            self.suite.workspace.root(),
            &self.sources,
            chosen.into_iter().flat_map(|it| &it.edits),
        )
    }

    /// The tests to repair. Those that hang are declined at once.
    fn failing(&mut self) -> Result<Vec<Failing>, Error> {
        let Options { filter, timeout, .. } = &self.suite.options;
        let wanted =
            self.before.iter().filter(|((_, name), _)| name.contains(filter)).collect_vec();
        if wanted.is_empty() {
            return Err(Error::Input(if filter.is_empty() {
                "there are no tests".to_owned()
            } else {
                format!("no test has `{filter}` in its name")
            }));
        }
        let mut failing = Vec::new();
        for ((target, name), outcome) in wanted {
            let test = |failure: &str| Failing {
                target: target.clone(),
                name: name.clone(),
                failure: failure.to_owned(),
            };
            match outcome {
                Outcome::Passed => {}
                Outcome::Failed(said) => failing.push(test(said)),
                Outcome::Hung => self.declined.push(Declined {
                    test: test(""),
                    reason: format!("it does not end within {timeout:?}"),
                }),
            }
        }
        Ok(failing)
    }

    /// A repair for each of `failing`, perhaps without edits.
    fn plan(&mut self, programs: &[Program], failing: &[Failing]) -> Result<Vec<Repair>, Error> {
        let root = self.suite.scratch.root().to_owned();
        let mut product = HashSet::new();
        let read = |it: &Program| {
            (
                it.target.clone(),
                TestCode::read(
                    &mut self.sources,
                    &root,
                    Path::new(&it.target),
                    it.is_integration,
                    &mut product,
                ),
            )
        };
        let code: BTreeMap<_, _> =
            programs.iter().sorted_by_key(|it| it.is_integration).map(read).collect();
        let sources = &self.sources;
        let mut sites = Sites::find(sources, code.values());
        let recordings = record(&mut self.suite, sources, &code, &mut sites, failing)?;

        let (mut frozen, mut observed) = (Frozen::default(), Vec::new());
        for (target, [recording, _]) in &recordings {
            for (name, events) in recording.iter().sorted_by_key(|(name, _)| *name) {
                let test = failing.iter().position(|it| it.target == *target && it.name == *name);
                observed.push((
                    test,
                    Interpreter::run(sources, &sites, &code[target], name, events, &mut frozen),
                ));
            }
        }

        let (types, mut plan) = (Types::of(sources), Plan::default());
        let context = Context { sources, types: &types, frozen: &frozen };
        let events = |recording: &'_ Recording, test: &Failing| {
            recording.get(&test.name).cloned().unwrap_or_default()
        };
        let mut varying = Vec::new();
        for (number, test) in failing.iter().enumerate() {
            let [first, second] = recordings
                .get(&test.target)
                .map(|both| both.each_ref().map(|it| events(it, test)))
                .unwrap_or_default();
            let failed =
                first.iter().filter(|it| !it.passed).map(|it| it.site).unique().collect_vec();
            if failed.is_empty() {
                let code = &code[&test.target];
                plan.add(
                    number,
                    panic::propose(sources, code, code.tests.get(&test.name), &test.failure),
                );
            }
            for site in
                failed.into_iter().filter(|&site| nondeterministic::varies(site, &first, &second))
            {
                let place = sites.all[site].whole;
                plan.doubt(
                    number,
                    format!(
                        "{}: nondeterministic: the value differs from run to run",
                        sources.name(place)
                    ),
                );
                plan.add(number, Ok(nondeterministic::removal(sources, place)));
                varying.push((number, site));
            }
        }
        for (test, observation) in
            observed.iter().flat_map(|(test, all)| all.iter().map(move |it| (*test, it)))
        {
            let (site, mut kept) = (observation.event.site, Vec::new());
            let proposal = strategy::consider(context, &sites.all[site], observation, &mut kept);
            plan.keep(kept);
            test.zip(proposal)
                .into_iter()
                .filter(|(test, _)| !varying.contains(&(*test, site)))
                .for_each(|(test, it)| plan.add(test, it));
        }
        let mut repairs = plan.settle(context, self.suite.options.solver.as_deref());
        Ok((0..failing.len()).map(|it| repairs.remove(&it).unwrap_or_default()).collect())
    }

    fn verify(
        &mut self,
        mut repairs: Vec<(Failing, Repair)>,
        report: &dyn Fn(Stage),
    ) -> Result<(), Error> {
        let is_unwanted = |(_, it): &mut (Failing, Repair)| {
            it.edits.is_empty() || it.is_weak && !self.suite.options.weak
        };
        for (test, repair) in repairs.extract_if(.., is_unwanted) {
            let weak = (!repair.edits.is_empty()).then(|| {
                format!(
                    "its repair is weak ({}); give --weak for it",
                    repair.strategies.iter().join(", ")
                )
            });
            let reason = repair.doubt.into_iter().chain(weak).join("; ");
            self.declined.push(Declined {
                test,
                reason: if reason.is_empty() {
                    "no edit of its expected values mends it".to_owned()
                } else {
                    reason
                },
            });
        }

        report(Stage::Verifying(repairs.len()));
        let candidates = repairs.iter().map(|(test, it)| (test, &it.edits[..])).collect_vec();
        let flaws =
            Verifier { suite: &mut self.suite, sources: &self.sources, before: &self.before }
                .sift(&candidates)?;
        let mut sound = Vec::new();
        for ((test, repair), flaw) in repairs.into_iter().zip(flaws) {
            match flaw {
                Some(flaw) => {
                    self.declined.push(Declined { test, reason: repair.doubt.unwrap_or(flaw) })
                }
                None => sound.push((test, repair)),
            }
        }

        for members in connected(&sound.iter().map(|(_, it)| it.edits.clone()).collect_vec()) {
            let (tests, repairs): (Vec<_>, Vec<_>) =
                members.into_iter().map(|it| sound[it].clone()).unzip();
            let edits = repairs.iter().flat_map(|it| &it.edits).unique().cloned().collect_vec();
            self.suggestions.push(Suggestion {
                tests,
                strategies: repairs
                    .iter()
                    .flat_map(|it| &it.strategies)
                    .copied()
                    .unique()
                    .collect(),
                weak: repairs.iter().any(|it| it.is_weak),
                diff: edit::diff(&self.sources, &edits),
                edits,
            });
        }
        Ok(())
    }
}
