//! `findings/<id>/`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Folder;
use crate::{Error, fixture, triage::Exhibit};

impl Folder {
    pub(crate) fn write_finding(
        &self,
        exhibit: &Exhibit,
        versions: &BTreeMap<String, String>,
    ) -> Result<(), Error> {
        let file = |name: &str| format!("findings/{}/{name}", exhibit.finding.id);
        let after =
            exhibit.after.as_ref().map_or("// The engine gave no result.\n".to_owned(), |it| {
                fixture::render_program(it, None)
            });
        self.write(&exhibit.finding.reproducer, &fixture::render(&exhibit.case))?;
        self.write(&file("after.rs"), &after)?;
        self.write(&file("diff"), &exhibit.finding.diff)?;
        self.write(&file("README.md"), &readme(exhibit, versions))
    }
}

fn readme(exhibit: &Exhibit, versions: &BTreeMap<String, String>) -> String {
    let finding = &exhibit.finding;
    let reason = finding.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    let versions = versions.iter().map(|(part, version)| format!("- {part}: {version}")).join("\n");
    let sections = [
        ("Failure", "text", format!("{}\n\n{}", finding.detail, exhibit.evidence)),
        ("Reproducer", "rust", fixture::render(&exhibit.case)),
        ("What the engine did", "diff", finding.diff.clone()),
        ("Replay", "sh", finding.replay.clone()),
    ];
    let sections = sections.iter().filter(|(.., text)| !text.is_empty());
    format!(
        "# {}: {} in {}\n\nClass: {}{reason}. Cases: {}. It fails {}.\n\n{}\n## Versions\n\n{versions}\n",
        finding.refactoring,
        finding.verdict,
        finding.engine,
        finding.class,
        finding.cases,
        finding.explanation(usize::MAX),
        sections
            .map(|(title, language, text)| format!("## {title}\n\n{}\n", fenced(language, text)))
            .join("\n"),
    )
}

/// `text` in a fence that nothing in it can close.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}
