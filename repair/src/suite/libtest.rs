//! Reads what the standard test harness and cargo print. Tests write to the same stream, so nothing
//! here decides whether a program passed: only cargo does.

use itertools::Itertools;

/// What cargo says after a program that failed.
const BLAME: &str = "error: test failed, to rerun pass";
/// What comes before the place of a panic.
const PANIC: &str = "panicked at ";

/// Whether cargo says that the program failed. Trust this only if cargo itself has failed, since a
/// test can print the same words.
pub(super) fn is_blamed(output: &str) -> bool {
    output.contains(BLAME)
}

/// Whether the program has the standard harness, or one that imitates it.
pub(super) fn has_harness(output: &str) -> bool {
    output.split("running ").skip(1).any(|rest| {
        let (count, unit) = rest.lines().next().and_then(|it| it.split_once(' ')).unzip();
        count.is_some_and(|it| it.parse::<usize>().is_ok())
            && matches!(unit, Some("test" | "tests"))
    })
}

pub(super) fn ran_no_tests(output: &str) -> bool {
    output.contains("running 0 tests")
}

/// The names in the output of `--list`.
pub(super) fn listed(output: &str) -> impl Iterator<Item = &str> {
    output.lines().filter_map(|it| it.strip_suffix(": test").or(it.strip_suffix(": benchmark")))
}

/// The tests that are said to have ended with `result`, in lines that other output did not spoil.
pub(super) fn ended_with<'o>(output: &'o str, result: &str) -> impl Iterator<Item = &'o str> {
    output.lines().filter_map(move |line| {
        let (name, printed) = line.strip_prefix("test ")?.rsplit_once(" ... ")?;
        (printed == result).then(|| name.trim_end_matches(" - should panic"))
    })
}

/// The tests that were not ignored, if the harness ran to its end and no line of it is spoilt or faked.
pub(super) fn names_run(output: &str) -> Option<Vec<String>> {
    let (before, summary) =
        output.split_once("\ntest result: ").filter(|(_, it)| !it.contains("\ntest result: "))?;
    let count = |unit: &str| summary.split_once(unit)?.0.rsplit(' ').next()?.parse::<usize>().ok();
    let [passed, failed] =
        ["ok", "FAILED"].map(|it| ended_with(before, it).map(str::to_owned).collect_vec());
    let is_whole = (count(" passed;")?, count(" failed;")?, count(" filtered out")?)
        == (passed.len(), failed.len(), 0);
    let names = [passed, failed].concat();
    (is_whole
        && !names.is_empty()
        && names.iter().all_unique()
        && !names.iter().any(|it| it.contains(' ')))
    .then_some(names)
}

/// Those of `names` that failed, by the summary that is printed after the last test has ended. `None`
/// unless that summary accounts for exactly these tests.
pub(super) fn failures<'o>(output: &'o str, names: &[String]) -> Option<Vec<&'o str>> {
    let (before, summary) = output.rsplit_once("\ntest result: ")?;
    let (passed, rest) = summary.strip_prefix("FAILED. ")?.split_once(" passed; ")?;
    let (passed, count) =
        (passed.parse::<usize>().ok()?, rest.split_once(" failed;")?.0.parse::<usize>().ok()?);
    let list = before.rsplit_once("\nfailures:")?.1.lines().map(str::trim);
    let failed = list.filter(|it| !it.is_empty()).collect_vec();
    let is_whole = failed.len() == count
        && names.len().checked_sub(count) == Some(passed)
        && failed.iter().all(|it| names.iter().any(|name| name == it));
    // A program that then died of a signal printed the summary of another, or failed in some more way.
    (is_whole && exit(output).is_none_or(|it| !it.starts_with("signal"))).then_some(failed)
}

/// What the failed test `name` printed, or if output was not captured, what its panic said.
pub(super) fn failure_text(output: &str, name: &str) -> String {
    let captured = output.rsplit_once(&format!("---- {name} stdout ----\n")).map(|(_, it)| it);
    let panic = || Some(&output[output.rfind(&format!("thread '{name}' "))?..]);
    let ends = ["\n---- ", "\nfailures:\n", "\nnote: run with", "\nstack backtrace:\n"];
    let rest = captured.or_else(panic).unwrap_or_default();
    let end = ends.iter().filter_map(|it| rest.find(it)).min();
    rest[..end.unwrap_or(rest.len())].trim().to_owned()
}

/// How cargo says that a program ended, such as `exit status: 1`. It says nothing of a harness's
/// ordinary failure.
pub(super) fn exit(output: &str) -> Option<&str> {
    let cause = output.rsplit_once(BLAME)?.1;
    let line = cause.split_once("process didn't exit successfully: ")?.1.lines().next()?;
    line.rsplit_once("` (")?.1.strip_suffix(')')
}

/// What a program printed, without what cargo said after it.
pub(super) fn own_output(output: &str) -> &str {
    output.rsplit_once(BLAME).map_or(output, |(own, _)| own).trim()
}

/// Where a test panicked, and what it said.
#[derive(Clone, Copy)]
pub(crate) struct Panic<'o> {
    pub(crate) path: &'o str,
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) message: &'o str,
}

impl<'o> Panic<'o> {
    pub(crate) fn first_line(&self) -> &'o str {
        self.message.lines().next().unwrap_or_default()
    }

    /// The `Debug` texts of the two operands, if it comes from `assert_eq!`.
    pub(crate) fn operands(&self) -> Option<[&'o str; 2]> {
        let (left, right) = self.message.rsplit_once("\n  left: ")?.1.split_once("\n right: ")?;
        Some([left, right.trim_end()])
    }
}

/// The panics in `output`, in order.
pub(crate) fn panics(output: &str) -> impl Iterator<Item = Panic<'_>> {
    output.split(PANIC).skip(1).filter_map(|rest| {
        let (place, rest) = rest.split_once(":\n")?;
        let (column, line, path) = place.rsplitn(3, ':').collect_tuple()?;
        let end = ["\nnote: ", "\nstack backtrace:", "\n\nthread '"]
            .iter()
            .filter_map(|it| rest.find(it))
            .min();
        let message = &rest[..end.unwrap_or(rest.len())];
        Some(Panic { path, line: line.parse().ok()?, column: column.parse().ok()?, message })
    })
}

pub(crate) fn last_panic(output: &str) -> Option<Panic<'_>> {
    panics(output).last()
}

/// How many tests the harness set out to run.
pub(super) fn count_run(output: &str) -> Option<usize> {
    output.split_once("running ")?.1.split_once(" test")?.0.parse().ok()
}

/// `output` from the place of its first panic on, or all of it if there is none.
pub(crate) fn from_first_panic(output: &str) -> &str {
    output.split_once(PANIC).map_or(output, |(_, rest)| rest)
}
