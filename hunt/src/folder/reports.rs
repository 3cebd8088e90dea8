//! Everything in an output folder but the journal.

use itertools::Itertools;
use minijinja::{Environment, Value, context, value::Serde};

use super::Folder;
use crate::{Error, Standing, Summary, fixture, triage::confirm::Exhibit};

const TEMPLATES: [(&str, &str); 4] = [
    ("report.html", include_str!("templates/report.html")),
    ("junit.xml", include_str!("templates/junit.xml")),
    ("summary.md", include_str!("templates/summary.md")),
    ("README.md", include_str!("templates/finding.md")),
];

impl Folder {
    pub(crate) fn write_reports(
        &self,
        summary: &Summary,
        exhibits: &[Exhibit],
    ) -> Result<(), Error> {
        let bug =
            |error: &dyn std::fmt::Display| Error::Bug(format!("cannot render a report: {error}"));
        let mut templates = Environment::new();
        templates.add_filter("fenced", fenced);
        templates.add_filter("literal", literal);
        TEMPLATES
            .iter()
            .try_for_each(|(name, text)| templates.add_template(name, text))
            .map_err(|error| bug(&error))?;
        let render = |name: &str, context: Value| {
            let text = templates
                .get_template(name)
                .and_then(|it| it.render(context))
                .map_err(|error| bug(&error))?;
            // XML has no way to write these.
            Ok::<_, Error>(
                text.replace(
                    |c: char| {
                        (c.is_control() && !"\n\t".contains(c)) || "\u{fffe}\u{ffff}".contains(c)
                    },
                    "\u{fffd}",
                ) + "\n",
            )
        };

        // A resumed run writes them anew.
        self.clear(false)?;
        let findings = exhibits.iter().map(|exhibit| view(exhibit, summary)).collect_vec();
        for (exhibit, finding) in exhibits.iter().zip(&findings) {
            let file = |name: &str| format!("findings/{}/{name}", exhibit.finding.id);
            let after =
                exhibit.after.as_ref().map_or("// The engine gave no result.\n".to_owned(), |it| {
                    fixture::render_program(it, None)
                });
            self.write(&exhibit.finding.reproducer, &fixture::render(&exhibit.case))?;
            self.write(&file("after.rs"), &after)?;
            self.write(&file("diff"), &exhibit.finding.diff)?;
            exhibit.test.iter().try_for_each(|test| self.write(&file("test.rs"), test))?;
            self.write(
                &file("README.md"),
                &render(
                    "README.md",
                    context!(it => finding.clone(), versions => Serde(&summary.versions)),
                )?,
            )?;
        }

        let oracles = summary
            .refactorings
            .iter()
            .flat_map(|row| row.oracles.keys())
            .unique()
            .sorted()
            .collect_vec();
        let all = context!(summary => Serde(summary), headline => summary.headline(), findings => findings, oracles => Serde(oracles));
        TEMPLATES[..3]
            .iter()
            .try_for_each(|(name, _)| self.write(name, &render(name, all.clone())?))?;
        self.write(
            "summary.json",
            &(serde_json::to_string_pretty(summary).map_err(|error| bug(&error))? + "\n"),
        )
    }
}

fn view(exhibit: &Exhibit, summary: &Summary) -> Value {
    let finding = &exhibit.finding;
    let known = summary
        .baseline
        .iter()
        .flatten()
        .find(|it| it.id == finding.id || finding.aliases.contains(&it.id));
    context!(
        finding => Serde(finding),
        fails => (finding.is_defect() || finding.is_inconclusive()) && finding.standing == Standing::New,
        explanation => finding.explanation(3),
        causes => finding.causes.iter().map(ToString::to_string).collect_vec(),
        fixture => fixture::render(&exhibit.case),
        diff => finding.diff.lines().skip(2).map(str::to_owned).collect_vec(),
        evidence => exhibit.evidence.clone(),
        test => exhibit.test.clone().unwrap_or_default(),
        note => known.map(|it| it.note.clone()).unwrap_or_default(),
    )
}

/// `text` in a Markdown fence that nothing in it can close.
fn fenced(text: String, language: String) -> String {
    let fence =
        "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or_default().max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// `text` on one line, with nothing that Markdown would take for markup.
fn literal(text: String) -> String {
    let escaped = text.chars().map(|c| match c {
        '\n' | '\r' => " ".to_owned(),
        _ if "\\`*_[]<>|&#!~$@".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    });
    escaped.collect()
}
