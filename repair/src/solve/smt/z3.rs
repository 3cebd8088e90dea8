//! Puts one question to a `z3` executable.

use std::{
    fs,
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use astgen_process::Limits;
use itertools::Itertools;

use crate::solve::{Solver, Unsolved};

/// The value of each of `expressions`, as Z3 prints it, in a model of `script`. `None` if it has none.
pub(super) fn model(
    solver: Solver<'_>,
    script: &str,
    expressions: &[String],
    deadline: Instant,
) -> Result<Option<Vec<String>>, Unsolved> {
    let time = deadline.saturating_duration_since(Instant::now());
    let questions = expressions.iter().map(|it| format!("(eval {it} :completion true)\n")).join("");
    let file = tempfile::NamedTempFile::with_prefix("astgen-").map_err(|_| Unsolved::GaveUp)?;
    if time == Duration::ZERO
        || fs::write(&file, format!("{script}(check-sat)\n{questions}")).is_err()
    {
        return Err(Unsolved::GaveUp);
    }
    let mut limits = Limits { time: Some(time), ..Limits::default() };
    limits.stop = Arc::clone(solver.stop);
    let answer =
        astgen_process::run(Command::new(solver.z3).arg("-smt2").arg(file.path()), &limits)
            .map_err(|error| match error {
                astgen_process::Error::Interrupted => Unsolved::GaveUp,
                _ => Unsolved::NoSolver,
            })?;
    // Z3 indents the later lines of a long value.
    let answer = answer.stdout.replace("\n ", " ");
    let mut lines = answer.lines().map(str::to_owned);
    match (lines.next().as_deref(), lines.collect_vec()) {
        (Some("unsat"), _) => Ok(None),
        (Some("sat"), values) if values.len() == expressions.len() => Ok(Some(values)),
        _ => Err(Unsolved::GaveUp),
    }
}

/// An integer as Z3 prints it: `7` or `(- 7)`.
pub(super) fn integer(printed: &str) -> Option<i128> {
    printed.replace(['(', ')', ' '], "").parse().ok()
}

/// A real as Z3 prints it, such as `(- (/ 1.0 3.0))`.
pub(super) fn real(printed: &str) -> Option<f64> {
    let mut numbers = printed.split(['(', ')', ' ', '-', '/']).filter(|it| !it.is_empty());
    let sign = if printed.contains('-') { -1.0 } else { 1.0 };
    let numerator = numbers.next()?.parse::<f64>().ok()?;
    Some(sign * numerator / numbers.next().unwrap_or("1").parse::<f64>().ok()?)
}
