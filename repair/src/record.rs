//! Builds the instrumented tests and runs them.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
};

use astgen_cargo::Finished;
use itertools::Itertools;

use crate::{
    Error, Failing,
    edit::Edit,
    instrument::{RECORDER, Sites},
    recording::{self, Event},
    source::{Place, Sources},
    suite::{Program, Suite},
    test_code::TestCode,
};

const RECORDER_FILE: &str = "__astgen.rs";
/// Each build that fails makes the sites at its errors report less.
const MOST_BUILDS: usize = 6;

/// Each test's events.
pub(crate) type Recording = HashMap<String, Vec<Event>>;

/// For each test program: a recording of all its tests, and a second of those that fail.
pub(crate) fn record(
    suite: &mut Suite,
    sources: &Sources,
    code: &BTreeMap<String, TestCode>,
    sites: &mut Sites,
    failing: &[Failing],
) -> Result<BTreeMap<String, [Recording; 2]>, Error> {
    let mut recordings = BTreeMap::new();
    for program in build(suite, sources, code, sites)? {
        let names = failing
            .iter()
            .filter(|it| it.target == program.target)
            .map(|it| it.name.as_str())
            .collect_vec();
        let first = run(suite, &program, &names, &[])?;
        let second =
            if names.is_empty() { Recording::new() } else { run(suite, &program, &names, &names)? };
        recordings.insert(program.target, [first, second]);
    }
    Ok(recordings)
}

fn build(
    suite: &Suite,
    sources: &Sources,
    code: &BTreeMap<String, TestCode>,
    sites: &mut Sites,
) -> Result<Vec<Program>, Error> {
    suite.scratch.write(RECORDER_FILE, RECORDER)?;
    let declaration = format!(
        "#[cfg(test)] #[macro_use] #[path = {:?}] pub(crate) mod __astgen; ",
        suite.scratch.root().join(RECORDER_FILE)
    );
    let starts = code
        .values()
        .filter_map(|it| sources.place_of(sources.files[it.root?].syntax.items.first()?));
    let declarations =
        starts.unique().map(|it| Edit::new(it.at(it.start), &declaration)).collect_vec();

    let mut builds = 0;
    loop {
        suite.lay_out(sources, declarations.iter().chain(sites.edits()))?;
        let failed = match suite.build()? {
            Ok(programs) => return Ok(programs),
            Err(failed) => failed,
        };
        let lines = blamed_lines(&failed);
        let is_blamed = |place: Place| {
            let (path, own) = (
                &sources.files[place.file].path,
                sources.line(place)..=sources.line(place.at(place.end)),
            );
            lines.iter().any(|(file, line)| file == path && own.contains(line))
        };
        builds += 1;
        let is_mended = builds < MOST_BUILDS
            && (sites.degrade(|site| site.touched().any(is_blamed)) || sites.degrade(|_| true));
        if !is_mended {
            return Err(Error::Machine(format!(
                "the tests do not build once they are instrumented:\n{}",
                failed.complaint()
            )));
        }
    }
}

/// The file and the line of each error, and of each macro call that led there.
fn blamed_lines(build: &Finished) -> Vec<(String, usize)> {
    let errors = build.build().errors;
    let spans = errors
        .iter()
        .flat_map(|it| &it.spans)
        .flat_map(|it| std::iter::successors(Some(it), |it| Some(&it.expansion.as_ref()?.span)));
    spans.map(|it| (it.file_name.clone(), it.line_start)).collect()
}

fn run(
    suite: &mut Suite,
    program: &Program,
    failing: &[&str],
    only: &[&str],
) -> Result<Recording, Error> {
    let [list, log] = ["failing", "recording"].map(|name| suite.scratch.builds().join(name));
    for (path, text) in [(&list, failing.join("\n")), (&log, String::new())] {
        fs::write(path, text).map_err(astgen_cargo::Error::at(path))?;
    }
    // On one thread, the harness would not give each test's thread its name.
    let variables = [
        ("ASTGEN_FAILING", list),
        ("ASTGEN_RECORDING", log.clone()),
        ("RUST_TEST_THREADS", "2".into()),
    ];
    suite.run(program, only, &variables)?;
    Ok(recording::read(&fs::read_to_string(&log).map_err(astgen_cargo::Error::at(log))?))
}
