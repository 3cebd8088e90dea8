//! Grouping and the comparison with a baseline, as failures in and groups out.
//!
//! A failure is written as its choices, then its verdict and its symptom: `a1 b2: crash here`.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use astgen_core::{Class, Gen, Request, Target};
use itertools::Itertools;

use super::{
    group::{FailureGroup, group_failures},
    history::RunHistory,
    known::{join_known, split_known},
};
use crate::{
    judge::FailureSignature,
    plan::{
        CaseRef, Plan, Shard,
        samples::{FILES, planned},
    },
    search::SearchResults,
    store::{Baseline, BaselineStatus, BatchRecord, FailedCase, RunHeader},
};

fn failure(line: &str) -> FailedCase {
    let (choices, rest) = line.split_once(": ").unwrap();
    let (verdict, symptom) = rest.split_once(' ').unwrap();
    let id = choices
        .split(' ')
        .map(|it| if it == "simplest" { it.to_owned() } else { format!("{}={it}", &it[..1]) })
        .join(",");
    let index = planned(0).cases.find(&id).unwrap();
    let signature = FailureSignature {
        class: Class::Defect,
        family: "sample".to_owned(),
        engine: "engine".to_owned(),
        verdict: verdict.parse().unwrap(),
        symptom: symptom.to_owned(),
        excuse: None,
        is_step: false,
        change: None,
        is_flaky: false,
    };
    FailedCase {
        refactoring: 0,
        case_ref: CaseRef { order: index as u64, index },
        id: None,
        fixture: None,
        offer: None,
        request: None,
        variation: None,
        kind_of_variation: None,
        signature: Arc::new(signature),
        edit: None,
    }
}

fn failures(lines: &[&str]) -> Vec<FailedCase> {
    lines.iter().copied().map(failure).collect()
}

fn groups(failures: &[FailedCase]) -> Vec<FailureGroup<'_>> {
    group_failures(failures.iter().enumerate(), &[planned(0)])
}

/// The choices of each minimal failure, then the number of cases.
fn describe(group: &FailureGroup<'_>) -> String {
    let minimal =
        group.minimal.iter().map(|it| it.choices.departures().map(|it| it.name()).join(" "));
    format!(
        "{} ({})",
        { minimal }.join(" | "),
        group.minimal.iter().map(|it| it.members.len()).sum::<usize>()
    )
}

fn described(failures: &[FailedCase]) -> Vec<String> {
    groups(failures).iter().map(describe).sorted().collect()
}

#[track_caller]
fn check(lines: &[&str], expected: &[&str]) {
    assert_eq!(described(&failures(lines)), expected);
}

#[test]
fn a_simpler_failure_explains_those_with_its_choices_whatever_their_error() {
    check(
        &["a1 b1: does-not-compile E2", "a1: does-not-compile E1", "a1 b2 c3: does-not-compile E3"],
        &["a1 (3)"],
    );
}

#[test]
fn a_common_bug_does_not_hide_one_that_needs_other_choices() {
    check(
        &["a1: does-not-compile E1", "a1 b1: does-not-compile E1", "b2 c2: does-not-compile E1"],
        &["a1 (2)", "b2 c2 (1)"],
    );
}

#[test]
fn panics_go_by_their_site_and_not_by_their_choices() {
    check(
        &["a1: crash here", "a1 b1: crash there", "c2: crash here"],
        &["a1 b1 (1)", "c2 | a1 (2)"],
    );
}

#[test]
fn the_choices_alone_never_join_two_minimal_failures() {
    check(&["a1: does-not-compile E1", "a2: does-not-compile E1"], &["a1 (1)", "a2 (1)"]);
}

#[test]
fn a_change_of_behaviour_stands_for_a_group_that_also_has_a_compile_error() {
    let all = failures(&["a1: does-not-compile E1", "a1 b1: behaviour-changed values"]);
    let joined = FailureGroup::joined(groups(&all), |_| 0.0).unwrap();
    assert_eq!(describe(&joined), "a1 b1 | a1 (2)");
    assert_eq!(joined.ids().len(), 2);
}

#[test]
fn in_a_sweep_only_the_symptom_counts() {
    let request = Request::new("sample", Target::cursor(FILES.root, 0));
    let swept = |line| FailedCase { request: Some(Box::new(request.clone())), ..failure(line) };
    let lines =
        ["a1: does-not-compile E1", "b1: does-not-compile E1", "a1 c1: does-not-compile E2"];
    assert_eq!(described(&lines.map(swept)), ["a1 c1 (1)", "b1 (2)"]);
}

#[test]
fn varied_failures_are_told_apart_by_the_kind_of_their_variation() {
    let varied = |line, kind: Option<&str>| FailedCase {
        request: Some(Box::new(Request::new("sample", Target::cursor(FILES.root, 0)))),
        kind_of_variation: kind.map(Into::into),
        ..failure(line)
    };
    let all = [
        varied("a1: behaviour-changed output", Some("effect")),
        varied("a2: behaviour-changed output", Some("effect")),
        varied("a3: behaviour-changed output", Some("precedence")),
        varied("a4: crash here", None),
        varied("a5: crash here", None),
    ];
    assert_eq!(described(&all), ["a1 (2)", "a3 (1)", "a4 (2)"]);
}

#[test]
fn engines_and_classes_never_share_a_group() {
    let mut all = failures(&["a1: crash here"; 3]);
    Arc::make_mut(&mut all[1].signature).engine = "other".to_owned();
    all[2].signature = Arc::new(all[2].signature.flaky());
    assert_eq!(groups(&all).iter().map(|it| &it.id).unique().count(), 3);
}

#[test]
fn groups_and_their_ids_do_not_depend_on_the_order_of_the_journal() {
    let lines = [
        "a1: does-not-compile E1",
        "a2: does-not-compile E1",
        "a2 b1: behaviour-changed values",
        "c1: crash here",
        "b2 c2: does-not-compile E1",
    ];
    let result = |lines: Vec<&str>| {
        groups(&failures(&lines)).iter().map(|it| (it.id.clone(), describe(it))).collect_vec()
    };
    assert!(lines.into_iter().permutations(lines.len()).map(result).all_equal());
}

fn id(line: &str) -> String {
    groups(&[failure(line)])[0].id.clone()
}

/// The groups of `now` against a baseline with these `entries`. With `earlier`, the baseline's run
/// judged every case, and those failed.
fn against(
    entries: &str,
    earlier: Option<&[&str]>,
    now: &[&str],
) -> Vec<(BaselineStatus, String, String)> {
    let planned = [planned(0)];
    let header = RunHeader {
        format: 1,
        plan: Plan::default(),
        shard: Shard::default(),
        versions: BTreeMap::new(),
        builds: BTreeMap::new(),
        catalog: vec![("sample".to_owned(), 216)],
    };
    let history = RunHistory { header: &header, planned: &planned, has_std: true };
    let mut text = format!("{entries}\n[seen]\n");
    if let Some(earlier) = earlier {
        let mut results = SearchResults::new(&planned);
        let cases = (0..216).map(|it| CaseRef { order: it, index: it.into() }).collect();
        results.add(&BatchRecord {
            refactoring: 0,
            cases,
            stats: Vec::new(),
            failures: failures(earlier),
            milliseconds: 0,
        });
        text.extend(
            history
                .record(&results)
                .iter()
                .map(|(name, it)| format!("{name:?} = {}\n", it.to_toml())),
        );
    }
    let (baseline, now) =
        (Baseline::parse(Path::new("known.toml"), &text, FILES).unwrap(), failures(now));
    let split = split_known(groups(&now), &now, &baseline, &history);
    split.iter().map(|it| (it.status, it.id.clone(), describe(it))).sorted().collect()
}

const FIRST: &str = "a1: does-not-compile E1";
const ALIKE: &str = "a2: does-not-compile E1";

#[test]
fn without_evidence_a_baseline_covers_only_the_causes_that_it_lists() {
    let entry = format!("[[finding]]\nid = '{}'\naliases = []", id(FIRST));
    assert_eq!(
        against(&entry, None, &[FIRST, ALIKE]),
        [
            (BaselineStatus::New, id(ALIKE), "a2 (1)".into()),
            (BaselineStatus::Known, id(FIRST), "a1 (1)".into())
        ]
    );
}

#[test]
fn an_alias_covers_its_cause() {
    let entry = format!("[[finding]]\nid = '{}'\naliases = ['{}']", id(FIRST), id(ALIKE));
    let standings = against(&entry, None, &[FIRST, ALIKE]).into_iter().map(|it| it.0).collect_vec();
    assert_eq!(standings, [BaselineStatus::Known; 2]);
}

#[test]
fn a_failure_with_a_known_cause_is_known_unless_it_is_a_regression() {
    let all = failures(&[FIRST, ALIKE, "a3: does-not-compile E1"]);
    let joined = |entries: &[&str], change: &dyn Fn(&mut Vec<FailureGroup<'_>>)| {
        let mut groups = groups(&all);
        groups.sort_by_key(describe);
        change(&mut groups);
        let joined = join_known(groups, entries.iter().map(|it| it.to_string()).collect(), |_| 0.0);
        joined.iter().map(|it| (it.status, it.ids().len())).collect_vec()
    };
    let (known, new) = (BaselineStatus::Known, BaselineStatus::New);
    assert_eq!(joined(&[], &|_| ()), [(new, 3)]);
    assert_eq!(joined(&[], &|it| it[2].is_regression = true), [(new, 3)]);
    assert_eq!(joined(&[], &|it| it[1].status = known), [(known, 3)]);
    assert_eq!(joined(&["stored"], &|_| ()), [(known, 4)]);
    assert_eq!(joined(&["stored"], &|it| it[2].is_regression = true), [(known, 3), (new, 1)]);
}

#[test]
fn an_entry_that_is_newer_than_the_history_overrules_it() {
    let entry = format!("[[finding]]\nid = '{}'\naliases = []", id(FIRST));
    let standing = |entry: &str| against(entry, Some(&[]), &[FIRST])[0].0;
    assert_eq!(standing(&entry), BaselineStatus::New);
    assert_eq!(standing(&format!("{entry}\nnewer_than_seen = true")), BaselineStatus::Known);
}

#[test]
fn a_case_that_used_to_pass_cannot_hide_behind_a_known_finding() {
    let (entry, larger) =
        (format!("[[finding]]\nid = '{}'", id(FIRST)), "a1 b1: does-not-compile E1");
    assert_eq!(
        against(&entry, Some(&[FIRST]), &[FIRST, larger]),
        [
            (BaselineStatus::New, id(larger), "a1 b1 (1)".into()),
            (BaselineStatus::Known, id(FIRST), "a1 (1)".into())
        ]
    );
    assert_eq!(
        against(&entry, Some(&[FIRST, larger]), &[FIRST, larger]),
        [(BaselineStatus::Known, id(FIRST), "a1 (2)".into())]
    );
}

#[test]
fn a_known_case_that_fails_in_another_way_is_new_and_gets_an_id_of_its_own() {
    let entry = format!("[[finding]]\nid = '{}'\naliases = []", id(FIRST));
    assert_eq!(
        against(&entry, Some(&[FIRST]), &["a1: does-not-compile E2"]),
        [(BaselineStatus::New, id(FIRST) + "-2", "a1 (1)".into())]
    );
}
