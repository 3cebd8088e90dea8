//! A baseline's text in, and what is made of it out.

use std::path::Path;

use astgen_core::Outcome;

use super::Baseline;
use crate::{
    judge::Judgement,
    plan::samples::FILES,
    store::{BaselineStatus, CaseCounts, RefactoringStats},
};

fn parse(text: &str) -> Result<Baseline, String> {
    Baseline::parse(Path::new("known.toml"), text, FILES).map_err(|error| error.to_string())
}

#[test]
fn a_mistake_is_named() {
    for (text, expected) in [
        ("format = 2", "it has format 2"),
        ("[[findings]]\nid = 'x'", "did you mean `finding`?"),
        ("[finding]\nid = 'x'", "under `[[finding]]`"),
        ("[[finding]]\nnote = 'x'", "finding 1 has no `id`"),
        ("[[finding]]\nid = 'x'\naliasses = []", "did you mean `aliases`?"),
        ("[[finding]]\nid = 'x'\naliases = 'y'", "must be a list"),
        ("[[finding]]\nid = 'x'\nreproducer = 'text'", "the reproducer of x"),
        ("[seen]\nname = 1", "`name` under `[seen]` is damaged"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn a_key_of_the_users_own_gets_one_warning() {
    let baseline =
        parse("[[finding]]\nid = 'x'\nowner = 1\n[[finding]]\nid = 'y'\nowner = 2\nweek = 3");
    assert_eq!(baseline.unwrap().warnings().len(), 2);
}

#[test]
fn an_entry_is_fixed_only_if_its_reproducer_was_judged_and_passed() {
    let status = |outcome: Option<Result<Outcome, String>>| {
        let baseline =
            parse("[[finding]]\nid = 'x'\nreproducer = \"// refactoring: sample\\n$0text\"");
        let judge = |_: &str, _: &[_]| {
            Ok(vec![outcome.clone().map(|it| Judgement::new(it, Vec::new(), None))])
        };
        baseline.unwrap().compare([].iter(), judge).unwrap()[0].standing
    };
    assert_eq!(status(Some(Ok(Outcome::NotOffered))), BaselineStatus::Fixed);
    assert_eq!(status(Some(Err("it does not build".to_owned()))), BaselineStatus::NotReached);
    assert_eq!(status(Some(Ok(Outcome::Unsupported(String::new())))), BaselineStatus::NotReached);
    assert_eq!(status(None), BaselineStatus::NotReached);
}

#[test]
fn a_sharp_fall_in_applied_cases_is_noticed_over_enough_cases() {
    let baseline = parse("[applied]\n'sample in engine' = 0.8").unwrap();
    let warnings = |applied, generated| {
        let counts = CaseCounts { applied, generated, ..CaseCounts::default() };
        let (refactoring, engine) = ("sample".to_owned(), "engine".to_owned());
        baseline.fallen_rates(&[RefactoringStats {
            refactoring,
            engine,
            counts,
            ..Default::default()
        }])
    };
    assert_eq!(warnings(40, 100), ["sample in engine applied in 40% of its cases, down from 80%"]);
    assert!(warnings(50, 100).is_empty());
    assert!(warnings(0, 10).is_empty());
}

#[test]
fn the_reach_of_a_run_holds_only_for_a_run_like_it() {
    let baseline = parse("[reached]\nrun = 'this'\nsample = 12").unwrap();
    assert_eq!(baseline.reached("this", "sample"), Some(12));
    assert_eq!(baseline.reached("another", "sample"), None);
    assert_eq!(baseline.reached("this", "other"), None);
}
