//! Runs the `#[test]`s of a program, each in a process of its own.

use std::path::Path;

use astgen_core::{Ending, Fault, Run};
use astgen_process::Deadline;

use super::process;

/// What the harness prints before and after a test's own output. The last line has a time.
const HEADER: &[u8] = b"\nrunning 1 test\n";
const FOOTER: &[u8] = b"\ntest result: ";

/// Each test of `executable`, which was built with `--test`, and what it did.
pub(super) fn run_tests(
    executable: &Path,
    deadline: &Deadline,
) -> Result<Vec<(String, Run)>, Fault> {
    let list = process::run(executable, &["--list", "--format=terse"], deadline)?;
    if list.ending != Ending::Exited(0) {
        return Ok(vec![("the list of tests".to_owned(), Run::new(String::new(), list.ending))]);
    }
    let names = list.output.lines().filter_map(|line| line.strip_suffix(": test"));
    let run = |name: &str| {
        let arguments = ["--exact", name, "--nocapture", "--format=terse", "--test-threads=2"];
        let run = process::run(executable, &arguments, deadline)?;
        // The report of a failure has the test's name and line, which a refactoring may change.
        let output = if run.ending == Ending::Exited(0) { own_output(run.bytes()) } else { &[] };
        Ok((name.to_owned(), Run::from_bytes(output.to_vec(), run.ending)))
    };
    names.map(run).collect()
}

/// What the test printed, then the harness's mark: `.` if it passed, and `i` if it is ignored.
fn own_output(all: &[u8]) -> &[u8] {
    let all = all.strip_prefix(HEADER).unwrap_or(all);
    &all[..all.windows(FOOTER.len()).rposition(|it| it == FOOTER).unwrap_or(all.len())]
}
