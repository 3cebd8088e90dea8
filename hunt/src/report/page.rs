//! What `report.html` shows that no other report does: before and after side by side, the
//! findings by their handlers, and all that the run did not reach.

use astgen_core::{Case, Program};
use itertools::{EitherOrBoth, Itertools};
use serde::Serialize;
use similar::{DiffTag, TextDiff};

use crate::store::{BaselineStatus, Coverage, Finding, RefactoringStats, Summary};

/// How many unchanged lines are shown around a change. It takes in the whole of a reduced program.
const CONTEXT: usize = 25;

/// One file, or one stretch of it, in two columns of equal length.
#[derive(Serialize)]
pub(super) struct Comparison {
    file: String,
    before: Vec<Line>,
    after: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    /// `None` where only the other column has a line.
    text: Option<String>,
    is_changed: bool,
}

/// The stretches of `case` that `after` changes. The left column has the markers of the target.
pub(super) fn comparisons(case: &Case, after: &Program) -> Vec<Comparison> {
    let paths = case.program.files().chain(after.files()).map(|(path, _)| path).unique();
    let of_file = |path: &str| {
        let [old, new] = [&case.program, after].map(|it| it.file(path).unwrap_or_default());
        let marked = with_markers(case, path, old);
        let (old_lines, new_lines) = (marked.lines().collect_vec(), new.lines().collect_vec());
        let stretch = |steps: Vec<similar::DiffOp>| {
            let rows = steps.iter().flat_map(|step| {
                let is_changed = step.tag() != DiffTag::Equal;
                let line = move |lines: &[&str], at: Option<usize>| Line {
                    text: at.and_then(|at| Some((*lines.get(at)?).to_owned())),
                    is_changed,
                };
                let pairs = step
                    .old_range()
                    .zip_longest(step.new_range())
                    .map(EitherOrBoth::left_and_right);
                pairs
                    .map(|(left, right)| (line(&old_lines, left), line(&new_lines, right)))
                    .collect_vec()
            });
            let (before, after) = rows.unzip();
            Comparison { file: path.to_owned(), before, after }
        };
        TextDiff::from_lines(old, new).grouped_ops(CONTEXT).into_iter().map(stretch).collect_vec()
    };
    paths.flat_map(of_file).collect()
}

fn with_markers(case: &Case, path: &str, text: &str) -> String {
    let (target, mut marked) = (&case.request.target, text.to_owned());
    if target.file == path && text.get(target.range.clone()).is_some() {
        [target.range.end, target.range.start]
            .into_iter()
            .dedup()
            .for_each(|at| marked.insert_str(at, "$0"));
    }
    marked
}

/// The findings of one file of the engine, or else of one refactoring.
#[derive(Serialize)]
pub(super) struct Handler<'f> {
    name: &'f str,
    /// The positions of its findings among all.
    positions: Vec<usize>,
}

/// The handler of the most important finding comes first.
pub(super) fn handlers(findings: &[Finding]) -> Vec<Handler<'_>> {
    let name = |at: &usize| match &findings[*at].location {
        Some(location) => location.split(':').next().unwrap_or_default(),
        None => findings[*at].refactoring.as_str(),
    };
    let groups = (0..findings.len()).into_group_map_by(name).into_iter();
    let handlers = groups.map(|(name, positions)| Handler { name, positions });
    handlers.sorted_by_key(|it| it.positions[0]).collect()
}

/// One way in which a run fell short, and of what.
#[derive(Serialize)]
pub(super) struct Gap {
    what: &'static str,
    names: Vec<String>,
}

/// Those that the run has.
pub(super) fn gaps(summary: &Summary) -> Vec<Gap> {
    let rows = |has_gap: fn(&RefactoringStats) -> bool| {
        summary
            .refactorings
            .iter()
            .filter(|it| has_gap(it))
            .map(|it| it.refactoring.clone())
            .unique()
            .collect_vec()
    };
    let unmet =
        summary.baseline.iter().flatten().filter(|it| it.standing == BaselineStatus::NotReached);
    let gaps = [
        ("Refactorings whose turn never came", rows(|it| it.counts.generated == 0)),
        (
            "Refactorings that were never applied",
            rows(|it| it.counts.generated > 0 && it.counts.applied == 0),
        ),
        (
            "Refactorings with choices that were never tried",
            rows(|it| it.counts.applied > 0 && it.coverage == Coverage::Partial),
        ),
        (
            "Refactorings with every choice tried, but not every case",
            rows(|it| {
                it.counts.applied > 0 && ![Coverage::Partial, Coverage::All].contains(&it.coverage)
            }),
        ),
        (
            "Refactorings with cases left out for lack of the std source",
            rows(|it| it.counts.left_out > 0),
        ),
        (
            "Refactorings with results that could not be judged",
            rows(|it| it.counts.inconclusive > 0),
        ),
        ("Known defects that the run did not meet", unmet.map(|it| it.id.clone()).collect()),
        (
            "Programs that were set aside",
            summary.set_aside.iter().map(|it| format!("{} ({})", it.path, it.detail)).collect(),
        ),
    ];
    gaps.into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(what, names)| Gap { what, names })
        .collect()
}
