//! Writes everything in an output folder but the journal.

use std::fmt::Display;

use astgen_core::SourceFiles;
use itertools::Itertools;
use minijinja::{Environment, Value, context, value::Serde};

use super::escape::{fenced, literal, printable};
use super::{
    junit::junit_report,
    page::{comparisons, gaps, handlers},
};
use crate::{
    error::Error,
    fixture,
    store::{OutputFolder, Summary},
    triage::FindingFiles,
};

const TEMPLATES: [(&str, &str); 3] = [
    ("report.html", include_str!("templates/report.html")),
    ("summary.md", include_str!("templates/summary.md")),
    ("README.md", include_str!("templates/finding.md")),
];

pub(super) fn write_files(
    folder: &OutputFolder,
    summary: &Summary,
    findings: &[FindingFiles],
    files: SourceFiles,
) -> Result<(), Error> {
    let mut templates = Environment::new();
    templates.add_filter("fenced", fenced);
    templates.add_filter("literal", literal);
    TEMPLATES
        .iter()
        .try_for_each(|(name, text)| templates.add_template(name, text))
        .map_err(bug)?;
    let render = |name: &str, context: Value| {
        let text = templates.get_template(name).and_then(|it| it.render(context)).map_err(bug)?;
        Ok::<_, Error>(printable(&text) + "\n")
    };

    // A resumed run writes them anew.
    folder.clear(false)?;
    let views = findings.iter().map(|it| view(it, summary, files)).collect_vec();
    for (FindingFiles { finding, case, after, evidence, test, .. }, view) in
        findings.iter().zip(&views)
    {
        let path = |name: &str| format!("findings/{}/{name}", finding.id);
        let source = |stem: &str| path(stem) + files.suffix();
        let after = after.as_ref().map_or("// The engine gave no result.\n".to_owned(), |it| {
            fixture::render_program(it, None, files)
        });
        folder.write(&finding.reproducer, &fixture::render(case, files))?;
        if files.is_exact {
            folder.write(&path(files.root), case.program.file(files.root).unwrap_or_default())?;
        } else {
            folder.write(&source("after"), &after)?;
            folder.write(&path("diff"), &finding.diff)?;
        }
        folder.write(&path("evidence"), evidence)?;
        test.iter().try_for_each(|test| folder.write(&source("test"), test))?;
        let context = context!(it => view.clone(), versions => Serde(&summary.versions), language => files.language);
        folder.write(&path("README.md"), &render("README.md", context)?)?;
    }

    let oracles = summary.refactorings.iter().flat_map(|it| it.oracles.keys());
    let oracles = oracles.unique().sorted().collect_vec();
    let all = context!(summary => Serde(summary), headline => summary.headline(), findings => views, oracles => Serde(oracles),
        handlers => Serde(handlers(&summary.findings)), gaps => Serde(gaps(summary)),
        style => include_str!("templates/report.css"), script => include_str!("templates/report.js"));
    for name in ["report.html", "summary.md"] {
        folder.write(name, &render(name, all.clone())?)?;
    }
    folder.write("junit.xml", &junit_report(summary, findings, files).map_err(bug)?)?;
    folder.write("summary.json", &(serde_json::to_string_pretty(summary).map_err(bug)? + "\n"))
}

fn bug(error: impl Display) -> Error {
    Error::Bug(format!("cannot render a report: {error}"))
}

/// What the templates get to see of one finding.
fn view(it: &FindingFiles, summary: &Summary, files: SourceFiles) -> Value {
    let finding = &it.finding;
    let mut known = summary.baseline.iter().flatten();
    let known = known.find(|it| it.id == finding.id || finding.aliases.contains(&it.id));
    context!(
        finding => Serde(finding),
        fails => finding.fails_the_run(),
        explanation => finding.explanation(3),
        causes => finding.causes.iter().map(ToString::to_string).collect_vec(),
        fixture => fixture::render(&it.case, files),
        comparisons => Serde(it.after.iter().filter(|_| !files.is_exact).flat_map(|after| comparisons(&it.case, after)).collect_vec()),
        evidence => it.evidence.clone(),
        test => it.test.clone().unwrap_or_default(),
        note => known.map(|it| it.note.clone()).unwrap_or_default(),
    )
}
