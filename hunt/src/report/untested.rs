//! What a run did not test. A run with no defect proves something only if there is none of this.

use astgen_core::Verdict;
use itertools::Itertools;

use crate::{
    plan::Plan,
    registry::Registry,
    store::{RefactoringStats, Summary},
};

/// How many names a message spells out.
const MOST_NAMES: usize = 8;

/// Adds to `summary` what `plan` was to test and did not: as errors what the user named, and as
/// warnings the rest.
pub(super) fn note_untested(summary: &mut Summary, plan: &Plan, registry: &Registry) {
    let rows = &summary.refactorings;
    let is_tested = |row: &&RefactoringStats| is_tested(row, registry);
    for (engine, rows) in
        rows.iter().into_group_map_by(|it| &it.engine).into_iter().sorted_by_key(|it| it.0)
    {
        if !rows.iter().any(is_tested) {
            let what = match rows.iter().map(|row| row.counts.inconclusive + row.unchecked).sum() {
                0 if rows.iter().all(|it| it.counts.generated == 0 && it.discarded > 0) => {
                    "none of the seeds within the limit builds".to_owned()
                }
                0 => format!("{engine} applied nothing"),
                _ => format!("nothing that {engine} applied could be judged"),
            };
            summary.untested.push(format!("{what}, so nothing was tested"));
        }
    }

    // Of two versions, it is the newer that is under test.
    let counts = |row: &&RefactoringStats| {
        summary.compared.as_ref().is_none_or(|[_, new]| row.engine == *new)
    };
    let refactorings = rows.chunk_by(|a, b| a.refactoring == b.refactoring);
    let unapplied =
        refactorings.filter(|rows| !rows.iter().filter(counts).any(|row| is_tested(&row)));
    // A row of variations is no refactoring, and a sweep may have tested one whose own turn never came.
    let is_swept = |name: &String| {
        let is_whole = registry.refactoring(name).is_ok_and(|it| it.is_whole_program());
        (is_whole || !plan.refactorings.iter().any(|it| is_name_of(it, name, registry)))
            && rows.iter().any(|it| it.applied_by_name.contains_key(name))
    };
    let unapplied = unapplied.map(|rows| &rows[0].refactoring);
    let unapplied =
        unapplied.filter(|it| registry.refactoring(it).is_ok() && !is_swept(it)).collect_vec();
    let is_reached =
        |name: &&String| summary.reach.as_ref().is_none_or(|it| it.cases.get(*name) != Some(&0));
    let (unapplied, unreached): (Vec<_>, Vec<_>) = unapplied.into_iter().partition(is_reached);
    let lists = [
        ("never applied with a result that could be judged", unapplied),
        ("not reached within the budget", unreached),
    ];
    let is_anything_tested = summary.untested.is_empty();
    for (what, names) in lists.into_iter().filter(|_| is_anything_tested) {
        // A name that stands for many is tested if any of those is.
        let is_required = |name: &&String| {
            plan.refactorings.iter().any(|it| is_name_of(it, name, registry))
                && (plan.origin.is_some()
                    || registry.refactoring(name).is_ok_and(|it| it.members().is_empty()))
        };
        let (required, others): (Vec<_>, Vec<_>) = names.into_iter().partition(is_required);
        summary.untested.extend(listing(what, &required));
        summary.warnings.extend(listing(what, &others));
    }
    for RefactoringStats { refactoring, engine, .. } in
        rows.iter().filter(counts).filter(|it| always_warns(it))
    {
        summary.untested.push(format!(
            "{engine} warned on every result of {refactoring}, sound ones too, so its warnings \
             excuse each failure; the advisories list them"
        ));
    }
    if summary.counts.inconclusive > 0 {
        summary.warnings.push(format!(
            "inconclusive cases, whose input reaches a limit or whose build does not finish: {}",
            summary.counts.inconclusive
        ));
    }
}

/// Whether what the user has `typed` is the refactoring called `name`.
fn is_name_of(typed: &str, name: &str, registry: &Registry) -> bool {
    registry.refactoring(typed).is_ok_and(|it| it.name() == name)
}

/// `None` if there are no `names`.
fn listing(what: &str, names: &[&String]) -> Option<String> {
    let more = match names.len().saturating_sub(MOST_NAMES) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!names.is_empty())
        .then(|| format!("{what}: {}{more}", names.iter().take(MOST_NAMES).join(", ")))
}

/// Whether a warning stood on sound and broken results alike, and on all of them.
fn always_warns(row: &RefactoringStats) -> bool {
    let has = |verdict| row.verdicts.contains_key(&verdict);
    let broken = [Verdict::DoesNotCompile, Verdict::BehaviourChanged, Verdict::StructureWrong];
    row.warned >= row.counts.applied && has(Verdict::Ok) && broken.into_iter().any(has)
}

fn is_tested(row: &RefactoringStats, registry: &Registry) -> bool {
    // A tool that only reads has done its work when it accepts a text and leaves it alone.
    let refactoring = registry.refactoring(&row.refactoring).ok();
    let only_reads = refactoring.is_some_and(|it| !it.takes_programs());
    let is_parser = refactoring.is_some_and(|it| it.judges_parser());
    // A crash counts only if its oracle was asked.
    let is_judged = |verdict: &Verdict| match verdict {
        Verdict::Crash | Verdict::Hang | Verdict::BadEdit => !row.oracles.is_empty(),
        Verdict::Ok => row.verdicts[verdict] > row.unchecked,
        Verdict::NotOffered => only_reads && !is_parser,
        Verdict::Refused => is_parser,
        Verdict::EnginesDiffer => row.counts.applied > row.counts.inconclusive,
        Verdict::InvalidInput | Verdict::Inconclusive => false,
        _ => true,
    };
    row.verdicts.keys().any(is_judged)
}
