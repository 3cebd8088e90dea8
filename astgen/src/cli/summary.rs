//! The closing summary of a run. It fits one screen, and says what it leaves out.

mod top;

use std::{
    io::{self, Write},
    path::Path,
};

use astgen_hunt::{
    BaselineStatus, CaseCounts, Finding, RefactoringStats, SkipReason, Summary, text::shell_word,
};
use itertools::Itertools;

use super::show::OUT;
use crate::std_source::ADVICE;
use top::clip;

const HEIGHT: usize = 44;
/// A table of more rows than this comes before the last screen, which then has its totals.
const MOST_ROWS: usize = 6;

pub(super) fn write(summary: &Summary, folder: &Path, out: &mut dyn Write) -> io::Result<()> {
    if summary.refactorings.len() > MOST_ROWS {
        // A warning names those that a budget did not reach.
        let reached = summary
            .refactorings
            .iter()
            .filter(|it| it.counts.generated > 0 || summary.reach.is_none());
        table(&reached.cloned().collect_vec())
            .iter()
            .try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out)?;
    }
    let mut lines = [vec![tested(summary)], counts(summary)].concat();
    lines.extend(summary.warnings.iter().map(|warning| format!("warning: {warning}")));
    let fixed =
        summary.baseline.iter().flatten().filter(|known| known.standing == BaselineStatus::Fixed);
    lines.extend(fixed.map(|known| clip(&format!("fixed: {} {}", known.id, known.note))));

    // Against a baseline, only what has changed is news.
    let news = if summary.baseline.is_some() {
        summary.new_defects().chain(summary.new_inconclusive()).collect_vec()
    } else {
        summary.findings.iter().collect()
    };
    let closing = closing(summary, &news, folder);
    lines.extend(top::list(&news, HEIGHT.saturating_sub(lines.len() + closing.len())));
    lines.iter().chain(&closing).try_for_each(|line| writeln!(out, "{line}"))
}

/// The totals, and what to type next.
fn closing(summary: &Summary, news: &[&Finding], folder: &Path) -> Vec<String> {
    let report = folder.join("report.html");
    let mut lines = vec![
        String::new(),
        summary.headline(),
        format!(
            "It took {:.0} s. See {} for all findings, and for what was not reached.",
            summary.seconds,
            report.display()
        ),
    ];
    if let Some(first) = news.first() {
        let out = if folder == Path::new(OUT) {
            String::new()
        } else {
            format!(" --out {}", shell_word(&folder.to_string_lossy()))
        };
        lines.push(format!("Read the first:   astgen show {}{out}", first.id));
        lines.push(format!("Judge it again:   {}", first.replay));
        if first.is_defect() {
            lines.push(format!("Take it as known: astgen ignore {}{out} --note TEXT", first.id));
        }
    }
    lines
}

/// What was tested, in a sentence.
fn tested(summary: &Summary) -> String {
    let names = |name: fn(&RefactoringStats) -> &String| {
        summary.refactorings.iter().map(name).unique().collect_vec()
    };
    let reached = summary.refactorings.iter().filter(|it| it.counts.generated > 0);
    let reached = reached.map(|it| &it.refactoring).unique().count();
    let what = match &names(|it| &it.refactoring)[..] {
        all if all.len() > reached.max(1) => format!("{reached} of {} refactorings", all.len()),
        few @ ([_] | [_, _]) => few.iter().join(" and "),
        many => format!("{} refactorings", many.len()),
    };
    clip(&format!(
        "Tested {what} in {} on {} cases.",
        names(|it| &it.engine).iter().join(" and "),
        summary.counts.generated
    ))
}

fn counts(summary: &Summary) -> Vec<String> {
    let mut lines = if summary.refactorings.len() > MOST_ROWS {
        vec![totals(summary)]
    } else {
        table(&summary.refactorings)
    };
    let by_refactoring = summary.refactorings.chunk_by(|a, b| a.refactoring == b.refactoring);
    let left_out: u64 =
        by_refactoring.filter_map(|rows| rows.iter().map(|row| row.counts.left_out).max()).sum();
    if left_out > 0 {
        lines.push(format!("{left_out} cases need the std source and were left out: {ADVICE}"));
    }
    let by_refactoring = summary.refactorings.chunk_by(|a, b| a.refactoring == b.refactoring);
    let (varied, discarded) = by_refactoring
        .fold((0, 0), |sum, rows| (sum.0 + rows[0].varied, sum.1 + rows[0].discarded));
    if varied + discarded > 0 {
        lines.push(format!("Variations among the cases: {varied}. Seeds and variations that do not build, discarded: {discarded}."));
    }
    if let Some(lints) = &summary.lints {
        let failing = summary
            .findings
            .iter()
            .filter(|it| it.is_defect())
            .flat_map(|it| &it.rule)
            .unique()
            .count();
        let (applied, idle) = (lints.applied.len(), lints.never_fired.len());
        lines.push(format!("Lints: {applied} applied, {failing} of them with a defect, {idle} never fired. summary.md names them."));
    }
    if !summary.set_aside.is_empty() {
        let varying =
            summary.set_aside.iter().filter(|it| it.reason == SkipReason::Nondeterministic).count();
        let invalid = summary.set_aside.len() - varying;
        lines.push(format!("Programs set aside: {invalid} invalid, {varying} not deterministic. summary.json names them."));
    }
    lines
}

fn totals(summary: &Summary) -> String {
    let CaseCounts { generated, invalid, applied, .. } = summary.counts;
    let covered = summary.refactorings.iter().map(|row| row.coverage).sorted().dedup_with_count();
    let covered = covered.map(|(rows, stage)| format!("{stage} in {rows}")).join(", ");
    format!("{generated} cases, {invalid} invalid, {applied} applied. Covered: {covered}.")
}

fn table(rows: &[RefactoringStats]) -> Vec<String> {
    let header =
        ["refactoring", "engine", "cases", "invalid", "offered", "refused", "applied", "covered"]
            .map(str::to_owned);
    let cells =
        rows.iter().map(|RefactoringStats { refactoring, engine, counts, coverage, .. }| {
            let [cases, invalid, offered, refused, applied] = [
                counts.generated,
                counts.invalid,
                counts.offered(),
                counts.refused,
                counts.applied,
            ]
            .map(|n| n.to_string());
            [
                refactoring.clone(),
                engine.clone(),
                cases,
                invalid,
                offered,
                refused,
                applied,
                coverage.to_string(),
            ]
        });
    let cells = [header].into_iter().chain(cells).collect_vec();
    let width = |column: usize| {
        cells.iter().map(|row| row[column].chars().count()).max().unwrap_or_default()
    };
    let align = |(column, cell): (usize, &String)| match column {
        2..=6 => format!("{cell:>0$}", width(column)),
        _ => format!("{cell:0$}", width(column)),
    };
    cells
        .iter()
        .map(|row| row.iter().enumerate().map(align).join("  ").trim_end().to_owned())
        .collect()
}
