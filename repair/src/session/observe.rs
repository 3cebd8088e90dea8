//! Records the failing tests, each to its end if it can be got past its panics.

use std::{collections::BTreeMap, fs};

use astgen_cargo::CargoOutput;
use itertools::Itertools;

use crate::{
    Error, Failing,
    assertion::{AssertMacro, Form},
    edit::{self, Edit},
    event_log::Event,
    frame::FrameKind,
    instrument::Sites,
    interpret::{Interpreter, Program},
    record::{CopyRecordings, Subject, record},
    requirement::Requirement,
    source::{Place, Sources},
    strategy::{
        Context, Proposal, by_value,
        panic::{self, Stopped},
    },
    suite::{Suite, TestOutcome, libtest},
    test_code::TestCode,
    value::Value,
};

/// How many panics in a row are mended in one test at most. Each costs a build.
const MAX_PANICS: usize = 6;

/// The ways to mend a panic of the failing test of this number, or why there are none.
pub(super) type PanicRepair = (usize, Result<Vec<Proposal>, String>);

pub(super) struct Observed {
    pub(super) recorded: CopyRecordings,
    pub(super) panics: Vec<PanicRepair>,
}

/// Gives the reason instead if the tests do not build in the copy.
pub(super) fn observe(
    suite: &mut Suite,
    subject: Subject<'_>,
    context: Context<'_>,
    code: &BTreeMap<String, TestCode>,
    sites: &mut Sites,
) -> Result<Result<Observed, String>, Error> {
    let mut recorded = match record(suite, subject, sites)? {
        Ok(recorded) => recorded,
        Err(build) => {
            let error = build.complaint().lines().take(1).join("");
            return Ok(Err(format!(
                "the tests are recorded in a copy of the workspace, and do not build there: {error}"
            )));
        }
    };
    let (mut panics, mut detours, mut open) =
        (Vec::new(), Vec::new(), (0..subject.failing.len()).collect_vec());
    for _ in 0..MAX_PANICS {
        let count = detours.len();
        for number in std::mem::take(&mut open) {
            let test = &subject.failing[number];
            let Some(proposals) = mend_panic(context, &code[&test.target], sites, &recorded, test)
            else {
                continue;
            };
            // The last way asks least of the types, so it is the surest to compile.
            let way_past =
                proposals.iter().flatten().last().filter(|it| it.is_guess && suite.options.weak);
            let edits = way_past.iter().flat_map(|it| &it.requirements).filter_map(|it| match it {
                Requirement::Rewrite { edit, .. } => Some(edit.clone()),
                _ => None,
            });
            let edits = edits.collect_vec();
            if edits.last().is_some_and(|it| is_followed_by_more(context.sources, it))
                && !detours.contains(&edits[0])
            {
                detours.extend(edits);
                open.push(number);
            }
            panics.push((number, proposals));
        }
        if detours.len() == count {
            break;
        }
        match record(suite, Subject { detours: &detours, ..subject }, sites)? {
            Ok(further) => recorded = further,
            Err(_) => break,
        }
    }
    for test in subject.failing {
        add_unrecorded_failure(context.sources, &code[&test.target], sites, &mut recorded, test);
    }
    Ok(Ok(Observed { recorded, panics }))
}

/// Whether the function goes on after `edit`.
fn is_followed_by_more(sources: &Sources, edit: &Edit) -> bool {
    let around = crate::enclosing::Enclosing::of(sources, edit.place.at(edit.place.start));
    let last = around.blocks.first().and_then(|it| sources.place_of(it.stmts.last()?));
    last.is_some_and(|it| it.end > edit.place.end)
}

/// `None` if `test` ran to its end, or as far as an assertion.
fn mend_panic(
    context: Context<'_>,
    code: &TestCode,
    sites: &Sites,
    recorded: &CopyRecordings,
    test: &Failing,
) -> Option<Result<Vec<Proposal>, String>> {
    let function = code.test(&test.name).map(|(it, _)| it);
    let outcome = recorded.first.outcomes.get(&test.key());
    let has_failed_assertion = recorded.first.of(test).iter().any(|it| !it.passed);
    let (output, edits): (_, &[Edit]) = match outcome {
        // Its assertions may be what is meant to panic.
        _ if function.and_then(panic::should_panic).is_some() => (&test.failure, &[]),
        _ if !has_failed_assertion
            && unrecorded_failure(context.sources, code, sites, test).is_some() =>
        {
            return None;
        }
        Some(TestOutcome::Failed(output)) => (output, &recorded.instrumentation),
        _ if has_failed_assertion || matches!(outcome, Some(TestOutcome::Passed)) => return None,
        _ => (&test.failure, &[]),
    };
    let place = libtest::last_panic(output).and_then(|it| place_of(context.sources, edits, it));
    let program = Program {
        sources: context.sources,
        api: context.api,
        sites,
        code,
        skipped: &recorded.skipped,
    };
    let trace =
        Interpreter::run(program, &test.name, recorded.first.of(test), &mut Default::default());
    let call = trace.last_frames.last().copied().filter(|it| it.kind == FrameKind::Function);
    let body = function.and_then(|it| context.sources.place_of(&it.body));
    let passed = recorded
        .first
        .of(test)
        .iter()
        .filter_map(|it| Some(sites.all.get(it.site)?.key))
        .chain(recorded.skipped.iter().copied());
    let last_site = passed.filter(|it| body.is_some_and(|body| body.holds(*it))).max();
    let stopped = Stopped { code, test: function, output, place, call, last_site };
    // After a failed assertion, a panic may only follow from that.
    let is_own = |proposals: &Result<Vec<Proposal>, String>| {
        proposals.as_ref().is_ok_and(|it| it[0].is_guess)
    };
    Some(panic::propose(context, &stopped))
        .filter(|it| !has_failed_assertion || edits.is_empty() || is_own(it))
}

/// Where `panic` is in the sources, if it came from a build with these `edits`.
fn place_of(sources: &Sources, edits: &[Edit], panic: libtest::Panic<'_>) -> Option<Place> {
    let file = sources.named(panic.path)?;
    let own = edits.iter().filter(|it| it.place.file == file);
    let text = edit::applied(sources, own.clone())
        .pop_first()
        .map_or(sources.files[file].text.clone(), |(_, it)| it);
    let start: usize =
        text.split_inclusive('\n').take(panic.line.checked_sub(1)?).map(str::len).sum();
    let line = text[start..].lines().next()?;
    let mut widths = line.char_indices().scan(1, |column, (at, c)| {
        Some((at, std::mem::replace(column, *column + if c == '\t' { 4 } else { 1 })))
    });
    let offset = widths
        .find(|(_, column)| *column >= panic.column)
        .map_or(line.floor_char_boundary(line.trim_end().len().saturating_sub(1)), |(at, _)| at);
    let place = edit::place_before(own, file, start + offset);
    Some(place.at(place.start))
}

/// The failure of an assertion that cannot report, being in another thread or in another crate's code.
fn unrecorded_failure(
    sources: &Sources,
    code: &TestCode,
    sites: &Sites,
    test: &Failing,
) -> Option<Event> {
    let (panic, [left, right]) =
        libtest::panics(&test.failure).find_map(|it| Some((it, it.operands()?)))?;
    let values = [left, right].map(Value::parse);
    let is_equality =
        |site: &crate::instrument::Site| site.form() == Some(Form::Standard(AssertMacro::Equal));
    let place = place_of(sources, &[], panic);
    if let Some(site) = sites
        .all
        .iter()
        .position(|it| is_equality(it) && place.is_some_and(|place| it.whole.holds(place)))
    {
        return Some(Event::failed(site, values));
    }
    let result = sources.place_of(code.test(&test.name)?.1?.result.as_ref()?)?;
    let [left, right] = values;
    let is_swapped = Value::parse(sources.text(result)) == left;
    Some(Event::failed(sites.at(result)?, if is_swapped { [right, left] } else { [left, right] }))
}

fn add_unrecorded_failure(
    sources: &Sources,
    code: &TestCode,
    sites: &Sites,
    recorded: &mut CopyRecordings,
    test: &Failing,
) {
    let has_failed =
        matches!(recorded.first.outcomes.get(&test.key()), Some(TestOutcome::Failed(_)));
    if has_failed
        && recorded.first.of(test).iter().all(|it| it.passed)
        && let Some(event) = unrecorded_failure(sources, code, sites, test)
    {
        for recording in [&mut recorded.first, &mut recorded.second] {
            recording
                .events
                .entry(test.target.clone())
                .or_default()
                .entry(test.name.clone())
                .or_default()
                .push(event.clone());
        }
    }
}

/// Adds the files that hold the text of an operand that failed, unless the code under test names them.
pub(super) fn add_data_files(
    suite: &Suite,
    sources: &mut Sources,
    code: &BTreeMap<String, TestCode>,
    recorded: &CopyRecordings,
) -> Vec<Place> {
    let events =
        recorded.first.events.values().flat_map(|it| it.values()).flatten().filter(|it| !it.passed);
    let texts = events.flat_map(Event::values).flatten().filter_map(|it| by_value::as_text(&it));
    let texts = texts.filter(|it| !it.trim().is_empty()).unique().collect_vec();
    let mut files = Vec::new();
    for path in suite.scratch.files().iter().filter(|_| !texts.is_empty()) {
        let file = suite.scratch.root().join(path);
        let size = fs::metadata(&file).map_or(0, |it| it.len() as usize);
        // It may have longer line ends, and blanks around it.
        let could_be = |text: &String| (text.trim().len()..=2 * text.len() + 64).contains(&size);
        let name = format!("{}\"", path.rsplit('/').next().unwrap_or(path));
        let is_named_in_product = |sources: &Sources| {
            sources.files.iter().enumerate().any(|(file, it)| {
                it.text.match_indices(&name).any(|(start, _)| {
                    !code.values().any(|it| it.holds(Place { file, start, end: start }))
                })
            })
        };
        if sources.named(path).is_none()
            && texts.iter().any(could_be)
            && let Ok(text) = fs::read_to_string(&file)
            && texts.iter().any(|it| by_value::is_same_text(&text, it))
            && !is_named_in_product(sources)
        {
            files.push(sources.add_data(path.clone(), text));
        }
    }
    files
}
