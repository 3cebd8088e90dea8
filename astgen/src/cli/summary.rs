//! The closing summary of a run. It fits one screen, and says what it leaves out.

use std::{
    io::{self, Write},
    path::Path,
};

use astgen_hunt::{BaselineStatus, CaseCounts, Finding, RefactoringStats, SkipReason, Summary};
use itertools::Itertools;

use crate::std_source::ADVICE;

const HEIGHT: usize = 44;
const WIDTH: usize = 100;
const DIFF_LINES: usize = 4;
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
    let mut lines = counts(summary);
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
    let mut shown = 0;
    for block in news.into_iter().map(finding) {
        if lines.len() + block.len() + 3 > HEIGHT {
            break;
        }
        lines.extend(block);
        shown += 1;
    }
    let hidden = match summary.findings.len() - shown {
        0 => String::new(),
        hidden => format!(", with the {hidden} not shown here"),
    };
    lines.extend([String::new(), summary.headline()]);
    lines.push(format!(
        "It took {:.0} s. See {}{hidden}.",
        summary.seconds,
        folder.join("report.html").display()
    ));
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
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

fn finding(finding: &Finding) -> Vec<String> {
    let Finding { class, verdict, refactoring, engine, cases, .. } = finding;
    let kind = finding.change.map_or(class.to_string(), |change| change.to_string());
    let rule = finding
        .rule
        .as_ref()
        .filter(|rule| !rule.contains(' '))
        .map(|lint| format!(" of {lint}"))
        .unwrap_or_default();
    let kind = if finding.is_inconclusive() { String::new() } else { kind + ": " };
    let offer = finding.offer.as_ref().map(|offer| format!("the offer `{offer}`"));
    let title = format!(
        "{kind}{verdict}, {refactoring}{rule} in {engine}, {cases} {}",
        if *cases == 1 { "case" } else { "cases" }
    );
    let described =
        [Some(finding.detail.clone()), offer, finding.reason.clone(), Some(finding.explanation(1))];
    let body = described
        .into_iter()
        .flatten()
        .chain(excerpt(&finding.diff))
        .map(|line| clip(&format!("  {line}")));
    [String::new(), title]
        .into_iter()
        .chain(body)
        .chain([format!("  {}", finding.replay)])
        .collect()
}

/// The last change of a diff that both removes and adds, which is usually at the use and not at
/// the declaration.
fn excerpt(diff: &str) -> Vec<String> {
    let is_change = |line: &&str| {
        line.starts_with(['-', '+']) && !line.starts_with("--- ") && !line.starts_with("+++ ")
    };
    let runs = diff.lines().chunk_by(is_change);
    let changes = runs
        .into_iter()
        .filter(|(changed, _)| *changed)
        .map(|(_, run)| run.collect_vec())
        .collect_vec();
    let replaces =
        |run: &&Vec<&str>| run.iter().map(|line| line.starts_with('-')).dedup().count() > 1;
    let run = changes.iter().rfind(replaces).or(changes.first()).into_iter().flatten();
    let run = run.filter(|line| line.contains(char::is_alphanumeric));
    let side = |sign| run.clone().filter(move |line| line.starts_with(sign)).take(DIFF_LINES / 2);
    side('-').chain(side('+')).map(|line| format!("{} {}", &line[..1], line[1..].trim())).collect()
}

/// `line` cut to the width, without characters that a terminal would obey.
fn clip(line: &str) -> String {
    let printable = line.chars().map(|c| if c.is_control() { ' ' } else { c });
    if line.chars().count() <= WIDTH {
        printable.collect()
    } else {
        printable.take(WIDTH - 3).chain("...".chars()).collect()
    }
}
