//! Carries tests that no longer compile over to the new API.
//!
//! Each error of the compiler has a few fixes, which come from comparing the API then and now, from the
//! types that the error names, and from rustc's own suggestions. `search` applies the best of each, builds
//! again, and goes back on those that lead nowhere.

mod arguments;
mod call;
mod changes;
mod compile_error;
mod conversions;
mod fields;
mod fix;
mod fixers;
mod imports;
mod invent;
mod names;
mod reorder;
mod results;
mod search;
mod suggestions;

use std::collections::{BTreeMap, BTreeSet};

use astgen_cargo::BuildSource;
use itertools::Itertools;

use crate::{
    Declined, Error, Failing,
    connected::connected,
    edit::Texts,
    failing::TestKey,
    history::History,
    source::Sources,
    suite::{Selection, Suite},
    test_code::TestCode,
    workspace_code,
};
use changes::Changes;
use fix::Applied;
use search::Search;

/// The edits that make some test programs compile.
#[derive(Default)]
pub(crate) struct Migration {
    /// Each under the name of its root file, with its first error.
    pub(crate) programs: Vec<Failing>,
    pub(crate) old: Texts,
    pub(crate) new: Texts,
    pub(crate) strategies: BTreeSet<&'static str>,
    /// Whether something had to be invented or guessed.
    pub(crate) is_weak: bool,
    /// The tests that give such a thing to the code under test.
    pub(crate) guessed_tests: Vec<TestKey>,
    /// Those of its tests that passed without it.
    pub(crate) passed_before: Vec<TestKey>,
}

impl Migration {
    pub(crate) fn has(&self, target: &str) -> bool {
        self.programs.iter().any(|it| it.target == target)
    }

    /// Whether `test` could not pass without it.
    pub(crate) fn mends(&self, test: &TestKey) -> bool {
        self.has(&test.0) && !self.passed_before.contains(test)
    }
}

#[derive(Default)]
pub(crate) struct Migrated {
    pub(crate) migrations: Vec<Migration>,
    /// The programs that still do not compile.
    pub(crate) failed: Vec<Declined>,
}

/// Migrates the `wanted` programs of `tree`, or else all that do not compile.
pub(crate) fn migrate(
    suite: &mut Suite,
    history: Option<&History>,
    tree: BuildSource,
    wanted: Option<&[Selection]>,
) -> Result<Migrated, Error> {
    let mut sources = suite.sources();
    let code = workspace_code::test_code(suite, &mut sources);
    let changes = Changes::new(history, workspace_code::api(suite, &mut sources, &code));
    let mut search = Search::start(suite, &changes, tree, wanted)?;
    let first = search.failures();
    let targets = first.keys().cloned().collect_vec();
    search.run(reorder::reordered(&sources, &code, &targets, &changes, history))?;

    let (last, texts, applied) = (search.failures(), search.texts(), search.applied());
    let program = |target: &String, failure: &String| Failing {
        target: target.clone(),
        name: target.clone(),
        failure: failure.clone(),
    };
    let mended = first
        .iter()
        .filter(|(it, _)| !last.contains_key(*it))
        .map(|(target, errors)| program(target, &errors[0].rendered));
    let mut migrated = Migrated {
        migrations: group(&sources, &code, mended.collect(), &texts, &applied),
        failed: Vec::new(),
    };
    // An edit of shared code must not break a program that compiled.
    let is_newly_broken = |it: &&String| !first.contains_key(*it);
    let harmed =
        last.keys().filter(is_newly_broken).flat_map(|it| files(&sources, &code, it)).collect_vec();
    migrated.migrations.retain(|it| !it.new.keys().any(|path| harmed.contains(path)));
    for (target, errors) in
        first.iter().filter(|(target, _)| !migrated.migrations.iter().any(|it| it.has(target)))
    {
        let left = search.obstacles(target);
        let more =
            if left.len() > 1 { format!(" (and {} more)", left.len() - 1) } else { String::new() };
        let hint = if changes.then.is_some() {
            ""
        } else {
            "; if it compiled at some commit, give that with --since"
        };
        let reason =
            format!("it does not compile, and no edit was found for {}{more}{hint}", left[0]);
        migrated.failed.push(Declined { test: program(target, &errors[0].rendered), reason });
    }
    Ok(migrated)
}

/// Only puts the arguments in the `targets` into their new order.
pub(crate) fn reordered(suite: &Suite, history: &History, targets: &[String]) -> Migrated {
    let mut sources = suite.sources();
    let code = workspace_code::test_code(suite, &mut sources);
    let changes = Changes::new(Some(history), workspace_code::api(suite, &mut sources, &code));
    let (texts, applied) = reorder::reordered(&sources, &code, targets, &changes, Some(history));
    let failure = "it passes arguments in their old order".to_owned();
    let programs = targets.iter().map(|it| Failing {
        target: it.clone(),
        name: it.clone(),
        failure: failure.clone(),
    });
    Migrated {
        migrations: group(&sources, &code, programs.collect(), &texts, &applied),
        failed: Vec::new(),
    }
}

/// The paths of the files that hold the test code of `target`.
fn files(sources: &Sources, code: &BTreeMap<String, TestCode>, target: &str) -> Vec<String> {
    let files = code
        .get(target)
        .into_iter()
        .flat_map(|it| it.regions.iter().map(|it| it.file).chain(it.root));
    files.unique().map(|it| sources.files[it].path.clone()).collect()
}

/// One migration for each set of `programs` that share a changed file.
fn group(
    sources: &Sources,
    code: &BTreeMap<String, TestCode>,
    programs: Vec<Failing>,
    texts: &Texts,
    applied: &[Applied],
) -> Vec<Migration> {
    let changed = programs.iter().map(|it| {
        files(sources, code, &it.target)
            .into_iter()
            .filter(|it| texts.contains_key(it))
            .collect_vec()
    });
    let changed = changed.collect_vec();
    let migration = |members: Vec<usize>| {
        let paths = members.iter().flat_map(|&it| &changed[it]).collect_vec();
        let own =
            applied.iter().filter(|it| it.paths.iter().any(|it| paths.contains(&it))).collect_vec();
        let guessed =
            own.iter().filter(|it| it.is_input_guessed).map(|it| &it.anchor.item).collect_vec();
        let mut migration = Migration {
            old: paths
                .iter()
                .filter_map(|&it| {
                    Some((it.clone(), sources.files[sources.named(it)?].text.clone()))
                })
                .collect(),
            new: paths.iter().map(|&it| (it.clone(), texts[it].clone())).collect(),
            strategies: own.iter().map(|it| it.strategy).collect(),
            is_weak: own.iter().any(|it| it.is_weak),
            programs: members.iter().map(|&it| programs[it].clone()).collect(),
            ..Migration::default()
        };
        for Failing { target, .. } in migration.programs.iter().filter(|_| !guessed.is_empty()) {
            let tests = code[target].tests.iter().filter(|(_, test)| {
                let reach = code[target].reach(test).names;
                guessed.iter().any(|it| {
                    test.signature.ident == it || reach.contains(*it) || !test.frames.is_empty()
                })
            });
            migration.guessed_tests.extend(tests.map(|(name, _)| (target.clone(), name.clone())));
        }
        migration
    };
    connected(&changed).into_iter().map(migration).collect()
}
