//! `junit.xml`, which CI services show: one suite for the run, and one for its findings.

use std::time::Duration;

use astgen_core::{Class, SourceFiles};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::escape::printable;
use crate::{
    fixture,
    store::{CaseCounts, RefactoringStats, Summary},
    triage::FindingFiles,
};

/// Stands for a tab until the XML is written, since `quick_junit` drops tabs. Unicode keeps this
/// character for such inner use.
const TAB: &str = "\u{fdd0}";

pub(super) fn junit_report(
    summary: &Summary,
    findings: &[FindingFiles],
    files: SourceFiles,
) -> Result<String, quick_junit::SerializeError> {
    let mut run = TestSuite::new("run");
    for (number, message) in (1..).zip(&summary.untested) {
        run.add_test_case(error_case(&format!("untested {number}"), message));
    }
    if !summary.complete {
        run.add_test_case(error_case("complete", "the run was stopped"));
    }
    run.add_test_cases(summary.refactorings.iter().map(refactoring_case));

    let mut found = TestSuite::new("findings");
    found.add_test_cases(findings.iter().map(|it| finding_case(it, files)));

    let mut report = quick_junit::Report::new("astgen");
    report.set_time(Duration::from_secs_f64(summary.seconds)).add_test_suites([run, found]);
    Ok(report.to_string()?.replace(TAB, "&#9;"))
}

fn xml_text(text: &str) -> String {
    printable(text).replace(TAB, "\u{fffd}").replace('\t', TAB)
}

fn test_case(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(xml_text(name), status);
    case.set_classname(xml_text(class));
    case
}

fn with_message(mut status: TestCaseStatus, message: &str) -> TestCaseStatus {
    status.set_message(xml_text(message));
    status
}

fn error_case(name: &str, message: &str) -> TestCase {
    test_case(
        "astgen",
        name,
        with_message(TestCaseStatus::non_success(NonSuccessKind::Error), message),
    )
}

fn refactoring_case(stats: &RefactoringStats) -> TestCase {
    let CaseCounts { applied, generated, .. } = stats.counts;
    let status = match applied {
        0 => with_message(TestCaseStatus::skipped(), "it was never applied"),
        _ => TestCaseStatus::success(),
    };
    let mut case = test_case(&stats.engine, &stats.refactoring, status);
    case.set_system_out(format!("applied in {applied} of {generated} cases"));
    case
}

fn finding_case(
    FindingFiles { finding, case, evidence, .. }: &FindingFiles,
    files: SourceFiles,
) -> TestCase {
    let status = if finding.fails_the_run() {
        let text = [&fixture::render(case, files), &finding.diff, evidence, &finding.replay];
        let mut status =
            with_message(TestCaseStatus::non_success(NonSuccessKind::Failure), &finding.detail);
        status
            .set_type(finding.verdict.name())
            .set_description(xml_text(&text.map(String::as_str).join("\n")));
        status
    } else {
        let kind = match finding.change {
            Some(change) => change.to_string(),
            None if finding.class != Class::Defect => finding.class.to_string(),
            // A defect of one version that does not fail the run is one that the baseline has.
            None => "known".to_owned(),
        };
        let reason = finding.reason.as_ref().unwrap_or(&finding.detail);
        with_message(TestCaseStatus::skipped(), &format!("{kind}: {reason}"))
    };
    test_case(&format!("{}.{}", finding.engine, finding.refactoring), &finding.id, status)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_its_tabs_and_loses_what_xml_cannot_hold() {
        let summary = serde_json::json!({
            "format": 1, "complete": true, "counts": CaseCounts::default(), "refactorings": [], "findings": [],
            "warnings": [], "untested": ["a\tb \u{1b}[0m <c>"], "versions": {}, "seconds": 1.0,
        });
        let xml =
            junit_report(&serde_json::from_value(summary).unwrap(), &[], SourceFiles::new("", ""))
                .unwrap();
        assert!(xml.contains("<error message=\"a&#9;b \u{fffd}[0m &lt;c&gt;\""), "{xml}");
    }
}
