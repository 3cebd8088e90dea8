//! Builds the instrumented tests and runs them.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
};

use astgen_cargo::{BuildSource, CargoOutput, Error as IoError};
use astgen_process::Finished;
use itertools::Itertools;

use crate::{
    Error, Failing,
    edit::{self, Edit},
    event_log::{self, Event},
    expansion::with_macro_calls,
    instrument::{RECORDER, Sites},
    source::{Place, Sources},
    suite::{Selection, Suite, TestOutcomes, TestProgram},
    test_code::TestCode,
};

const RECORDER_FILE: &str = "__astgen.rs";
/// After a failed build, the sites at its errors are instrumented more simply, and it is tried
/// again. This limits the tries.
const MAX_BUILDS: usize = 6;

/// One run of the instrumented tests. Those that are to be repaired go on after a failed assertion.
#[derive(Default)]
pub(crate) struct Recording {
    /// By the root file of the program, and the test's name.
    pub(crate) events: BTreeMap<String, HashMap<String, Vec<Event>>>,
    pub(crate) outcomes: TestOutcomes,
}

impl Recording {
    pub(crate) fn of(&self, test: &Failing) -> &[Event] {
        self.events.get(&test.target).and_then(|it| it.get(&test.name)).map_or(&[], Vec::as_slice)
    }
}

/// What was seen in the copy.
#[derive(Default)]
pub(crate) struct CopyRecordings {
    /// A run of all tests.
    pub(crate) first: Recording,
    /// A second run, of only the failing tests, which shows the values that vary.
    pub(crate) second: Recording,
    /// The edits that make the tests report.
    pub(crate) instrumentation: Vec<Edit>,
    /// The statements that detours took the place of.
    pub(crate) skipped: Vec<Place>,
}

/// The programs to record, and what they are made of.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) code: &'a [&'a TestCode],
    pub(crate) programs: &'a [Selection],
    pub(crate) failing: &'a [Failing],
    /// The edits that get tests past their panics.
    pub(crate) detours: &'a [Edit],
}

/// Records in the copy, since a test that goes on after a failed assertion may do harm. Gives the
/// build instead if that fails.
pub(crate) fn record(
    suite: &mut Suite,
    Subject { sources, code, programs, failing, detours }: Subject<'_>,
    sites: &mut Sites,
) -> Result<Result<CopyRecordings, Finished>, Error> {
    suite.scratch.write(RECORDER_FILE, RECORDER)?;
    let declaration = format!(
        "#[cfg(test)] #[macro_use] #[path = {:?}] pub(crate) mod __astgen; ",
        suite.scratch.root().join(RECORDER_FILE)
    );
    let starts = code
        .iter()
        .filter_map(|it| sources.place_of(sources.files[it.root?].syntax.items.first()?));
    let declarations =
        starts.unique().map(|it| Edit::new(it.at(it.start), &declaration)).collect_vec();

    let mut builds = 0;
    let (programs, instrumentation) = loop {
        let is_passed_by = |edit: &&Edit| detours.iter().any(|it| it.place.holds(edit.place));
        let reporting = sites.edits().filter(|it| !is_passed_by(it));
        let instrumentation =
            declarations.iter().chain(reporting).chain(detours).cloned().collect_vec();
        suite.write_copy(&edit::applied(sources, &instrumentation))?;
        let failed = match suite.build_only(BuildSource::Copy, programs)? {
            Ok(built) => break (built, instrumentation),
            Err(failed) => failed,
        };
        builds += 1;
        // With the detours left out, it has built.
        if builds == MAX_BUILDS || !detours.is_empty() || !record_less(sources, sites, &failed) {
            return Ok(Err(failed));
        }
    };
    let failing = failing.iter().collect_vec();
    let first = run(suite, BuildSource::Copy, &programs, &failing, TestsToRun::AllTests)?;
    let second = run(suite, BuildSource::Copy, &programs, &failing, TestsToRun::FailingTests)?;
    Ok(Ok(CopyRecordings {
        first,
        second,
        instrumentation,
        skipped: detours.iter().map(|it| it.place).collect(),
    }))
}

impl CopyRecordings {
    /// Records `tests` again, in the real tree. Their repairs must have passed there, so that going on
    /// after a failed assertion does only what the repaired test does.
    pub(crate) fn repeat_in_real_tree(
        &self,
        suite: &mut Suite,
        sources: &Sources,
        programs: &[Selection],
        tests: &[&Failing],
    ) -> Result<Recording, Error> {
        let tree = BuildSource::RealWithCopiedTests { caps_lints: true };
        suite.write_copy(&edit::applied(sources, &self.instrumentation))?;
        let built = suite.build_only(tree, programs)?.map_err(|failed| {
            Error::Machine(format!(
                "the tests do not build once they are instrumented:\n{}",
                failed.complaint()
            ))
        })?;
        run(suite, tree, &built, tests, TestsToRun::FailingTests)
    }
}

/// Makes the sites that may have `failed` a build report less. Says whether there were any.
fn record_less(sources: &Sources, sites: &mut Sites, failed: &Finished) -> bool {
    let lines = blamed_lines(failed);
    let is_blamed = |place: Place| {
        let (path, own) = (
            &sources.files[place.file].path,
            sources.line(place)..=sources.line(place.at(place.end)),
        );
        lines.iter().any(|(file, line)| file == path && own.contains(line))
    };
    sites.record_less(|site| site.touched().any(is_blamed)) || sites.record_less(|_| true)
}

/// The file and the line of each error, and of each macro call that led there.
fn blamed_lines(build: &Finished) -> Vec<(String, usize)> {
    let errors = build.build().errors;
    let spans = errors.iter().flat_map(|it| &it.spans).flat_map(with_macro_calls);
    spans.map(|it| (it.file_name.clone(), it.line_start)).collect()
}

enum TestsToRun {
    AllTests,
    FailingTests,
}

fn run(
    suite: &mut Suite,
    tree: BuildSource,
    programs: &[TestProgram],
    failing: &[&Failing],
    extent: TestsToRun,
) -> Result<Recording, Error> {
    let builds = suite.scratch.builds();
    let folder = tempfile::tempdir_in(&builds).map_err(IoError::at(builds))?;
    let file = |program: &TestProgram, kind| folder.path().join(program.executable.clone() + kind);
    for program in programs {
        let mut names = failing.iter().filter(|it| it.target == program.target).map(|it| &it.name);
        for (kind, text) in [(".failing", names.join("\n")), (".log", String::new())] {
            fs::write(file(program, kind), text).map_err(IoError::at(file(program, kind)))?;
        }
    }
    let mut run = suite.start(tree);
    run.variable = Some(("ASTGEN_RECORDING", folder.path().to_owned()));
    let outcomes = match extent {
        TestsToRun::AllTests => run.all(programs)?,
        TestsToRun::FailingTests => {
            run.only(programs, &failing.iter().map(|it| (&*it.target, &*it.name)).collect_vec())?
        }
    };
    let events = programs.iter().map(|program| {
        let log = fs::read(file(program, ".log")).map_err(IoError::at(file(program, ".log")))?;
        Ok((program.target.clone(), event_log::read(&String::from_utf8_lossy(&log))))
    });
    Ok(Recording { events: events.collect::<Result<_, Error>>()?, outcomes })
}
