//! The findings that the closing summary shows: the top ten, under headings that say whose they are.

use astgen_core::Class;
use astgen_hunt::Finding;
use itertools::Itertools;

const MOST_SHOWN: usize = 10;
const WIDTH: usize = 100;

/// `findings` are in their order. Where they do not fit in `height` lines, their details are left
/// out, and then the last of them.
pub(super) fn list(findings: &[&Finding], height: usize) -> Vec<String> {
    let with_details = (1..=2).rev().map(|details| (MOST_SHOWN, details));
    let forms = with_details.chain((1..=MOST_SHOWN).rev().map(|most| (most, 0)));
    let lists = forms.map(|(most, details)| lines(findings, most, details));
    lists.find_or_last(|it| it.len() <= height).unwrap_or_default()
}

/// Shows the first `most`, each with this many lines of `details`.
fn lines(findings: &[&Finding], most: usize, details: usize) -> Vec<String> {
    let (mut lines, mut shown) = (Vec::new(), 0);
    let mut sections = findings.iter().into_group_map_by(|it| heading(it));
    for heading in findings.iter().map(|it| heading(it)).unique() {
        let members = sections.remove(&heading).unwrap_or_default();
        let count = members.len().min(most - shown);
        let total = match members.len() - count {
            0 => count.to_string(),
            hidden if count == 0 => format!("{hidden} not shown here"),
            hidden => format!("the top {count}, and {hidden} not shown here"),
        };
        lines.extend([String::new(), clip(&format!("{heading} ({total})"))]);
        for finding in &members[..count] {
            shown += 1;
            lines.extend(entry(shown, finding, details).map(|it| clip(&it)));
        }
    }
    lines
}

fn heading(finding: &Finding) -> String {
    let engine = &finding.engine;
    match (finding.change, finding.class) {
        (Some(change), _) => format!("Between the versions: {change}"),
        _ if finding.is_inconclusive() => "Could not be judged".to_owned(),
        _ if finding.flaky => "Advisory: these did not fail again when judged alone".to_owned(),
        (_, Class::Defect) if !finding.other_engines.is_empty() => {
            "The parsers agree, and the grammar says otherwise".to_owned()
        }
        (_, Class::Defect) => format!("Defects of {engine}"),
        (_, Class::Recipe) => format!("Faults of astgen's own recipe, not of {engine}"),
        _ => format!("Advisory: {engine} promises no better here"),
    }
}

fn entry(number: usize, finding: &Finding, details: usize) -> impl Iterator<Item = String> {
    let shared = match finding.shared_with.len() {
        0 => String::new(),
        others => format!(" (and {others} more)"),
    };
    let detail = finding.reason.as_ref().unwrap_or(&finding.detail);
    // The folders are alike for most findings, and `astgen show` has them.
    let file = finding.location.as_deref().and_then(|it| it.rsplit('/').next()).unwrap_or_default();
    [
        Some(format!("{number:2}. {}{shared}", finding.heading())),
        (details >= 1).then(|| format!("    {detail}")),
        (details >= 2).then(|| format!("    {}", finding.explanation(1))),
        Some(format!("    {}  {file}", finding.id).trim_end().to_owned()),
    ]
    .into_iter()
    .flatten()
}

/// `line` cut to the width, without characters that a terminal would obey.
pub(super) fn clip(line: &str) -> String {
    let printable = line.chars().map(|c| if c.is_control() { ' ' } else { c });
    if line.chars().count() <= WIDTH {
        printable.collect()
    } else {
        printable.take(WIDTH - 3).chain("...".chars()).collect()
    }
}
