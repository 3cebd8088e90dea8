//! Applies a fix for each error and builds again, until none is left. A fix that leads to an error
//! with no fix is taken back, and the next one is tried.

use std::collections::{BTreeMap, HashMap, HashSet};

use astgen_cargo::{BuildSource, CargoOutput, diagnostic::Diagnostic};
use itertools::Itertools;

use super::{
    changes::Changes,
    compile_error::{Anchor, CompileError, anchor, place_in, place_of},
    fix::{Applied, Fix},
    fixers::fixes,
};
use crate::{
    Error,
    edit::{self, Edit, Texts},
    enclosing::Enclosing,
    expansion::with_macro_calls,
    source::Sources,
    suite::{Selection, Suite},
    workspace_code,
};

const MAX_BUILDS: usize = 16;
/// A statement that still does not compile after this many rounds of fixes is going astray.
const MAX_FIXES_OF_A_STATEMENT: usize = 4;
/// An error with no fix may follow from another. Once it has outlasted this many builds, it does not.
const PATIENCE: usize = 3;
/// The errors of one build that are looked at. The others come up again in the next.
const MAX_ERRORS: usize = 1000;

/// What the compiler said, and of which statement.
type ErrorKey = (String, Anchor);

#[derive(Clone)]
pub(super) struct KnownError {
    pub(super) rendered: String,
    /// Its place and its message.
    summary: String,
    target: String,
    key: ErrorKey,
    /// The `use` that it is in.
    import: Option<String>,
    fixes: Vec<Fix>,
}

/// One state of the tests, and what was done to get from it to the next.
struct Round {
    texts: Texts,
    sources: Sources,
    errors: Vec<KnownError>,
    applied: Vec<Applied>,
}

pub(super) struct Search<'a> {
    suite: &'a mut Suite,
    changes: &'a Changes,
    tree: BuildSource,
    wanted: Option<&'a [Selection]>,
    /// Never empty.
    rounds: Vec<Round>,
    /// The position of the fix that each error takes, if that is not its first.
    choices: HashMap<ErrorKey, usize>,
    hopeless: HashSet<String>,
}

impl<'a> Search<'a> {
    pub(super) fn start(
        suite: &'a mut Suite,
        changes: &'a Changes,
        tree: BuildSource,
        wanted: Option<&'a [Selection]>,
    ) -> Result<Search<'a>, Error> {
        let mut search = Search {
            suite,
            changes,
            tree,
            wanted,
            rounds: Vec::new(),
            choices: HashMap::new(),
            hopeless: HashSet::new(),
        };
        search.build(Texts::new())?;
        Ok(search)
    }

    /// The errors that are left, by the root file of their program.
    pub(super) fn failures(&self) -> BTreeMap<String, Vec<KnownError>> {
        self.last()
            .errors
            .iter()
            .cloned()
            .into_group_map_by(|it| it.target.clone())
            .into_iter()
            .collect()
    }

    /// Those of the first errors of `target` that no fix has got past, with the hardest first.
    pub(super) fn obstacles(&self, target: &str) -> Vec<&str> {
        let first = self.rounds[0].errors.iter().filter(|it| it.target == target);
        let is_left =
            |error: &KnownError| self.last().errors.iter().any(|it| it.key.1 == error.key.1);
        let left = first
            .max_set_by_key(|it| is_left(it))
            .into_iter()
            .sorted_by_key(|it| it.fixes.len().min(1));
        left.map(|it| &*it.summary).unique().collect()
    }

    pub(super) fn texts(&self) -> Texts {
        self.last().texts.clone()
    }

    pub(super) fn applied(&self) -> Vec<Applied> {
        self.rounds.iter().flat_map(|it| &it.applied).cloned().collect()
    }

    /// Goes on from `texts`, which have been `applied` before any error was looked at.
    pub(super) fn run(&mut self, (texts, applied): (Texts, Vec<Applied>)) -> Result<(), Error> {
        if !texts.is_empty() {
            self.rounds[0].applied = applied;
            self.build(texts)?;
        }
        for _ in 0..MAX_BUILDS {
            self.go_back();
            let (edits, applied) = self.choose();
            let Some(round) = self.rounds.last_mut().filter(|_| !edits.is_empty()) else { break };
            round.applied = applied;
            let texts = round
                .texts
                .clone()
                .into_iter()
                .chain(edit::applied(&round.sources, &edits))
                .collect();
            self.build(texts)?;
        }
        Ok(())
    }

    fn last(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    fn open_errors(&self) -> impl Iterator<Item = &KnownError> {
        self.last().errors.iter().filter(|it| !self.hopeless.contains(&it.target))
    }

    /// The fix that `error` takes now, and whether it has a further one.
    fn fix_of<'e>(&self, error: &'e KnownError) -> Option<(&'e Fix, bool)> {
        let at = self.choices.get(&error.key).copied().unwrap_or(0);
        let fix = error.fixes.get(at)?;
        let (said, anchor) = &error.key;
        let is_same = |it: &Applied| {
            it.said == *said && it.texts.iter().eq(fix.edits.iter().map(|it| &it.text))
        };
        let earlier = self
            .rounds
            .iter()
            .map(|it| it.applied.iter().filter(|it| it.anchor == *anchor).collect_vec());
        let earlier = earlier.filter(|it| !it.is_empty()).collect_vec();
        let is_astray = earlier.len() >= MAX_FIXES_OF_A_STATEMENT && anchor.item != "use"
            || earlier.iter().flatten().any(|it| is_same(it));
        // An import that a fix has added is not to be removed by another.
        let is_undoing = fix.edits.iter().all(|it| it.text.is_empty())
            && self
                .rounds
                .iter()
                .flat_map(|it| &it.applied)
                .any(|it| it.added(error.import.as_deref()));
        (!is_astray && !is_undoing).then_some((fix, at + 1 < error.fixes.len()))
    }

    /// Takes back the latest fixes that may have led to errors with no fix, if they have alternatives.
    fn go_back(&mut self) {
        let stuck = self.open_errors().filter(|it| self.fix_of(it).is_none()).collect_vec();
        let is_at_an_end = stuck.len() == self.open_errors().count();
        let (mut blamed, mut hopeless) = (HashMap::new(), Vec::new());
        for error in stuck {
            let (said, anchor) = &error.key;
            let is_in = |round: &&Round| round.errors.iter().any(|it| it.key == error.key);
            let latest = |is_near: &dyn Fn(&Applied) -> bool| {
                self.rounds.iter().enumerate().rev().find_map(|(at, round)| {
                    // An error that was there before a fix is no fault of it, unless it was meant for that.
                    let may_be_cause = |it: &Applied| {
                        it.said == *said
                            || it.added(error.import.as_deref())
                            || !is_in(&round) && it.strategy != "import"
                    };
                    let own = round
                        .applied
                        .iter()
                        .filter(|it| it.has_next && is_near(it) && may_be_cause(it));
                    Some(own.map(|it| ((it.said.clone(), it.anchor.clone()), at)).collect_vec())
                        .filter(|it| !it.is_empty())
                })
            };
            let in_item = || {
                latest(&|it| it.anchor.path == anchor.path && it.anchor.item == anchor.item)
                    .filter(|_| is_at_an_end)
            };
            match latest(&|it| it.anchor == *anchor || it.added(error.import.as_deref()))
                .or_else(in_item)
            {
                Some(fixes) => blamed.extend(fixes),
                None if self.rounds.iter().filter(is_in).count() >= PATIENCE => {
                    hopeless.push(error.target.clone())
                }
                None => {}
            }
        }
        self.hopeless.extend(hopeless);
        if let Some(&first) = blamed.values().min() {
            self.rounds.truncate(first + 1);
            self.rounds[first].applied.clear();
            blamed.into_keys().for_each(|key| *self.choices.entry(key).or_default() += 1);
        }
    }

    /// Fixes that do not get in each other's way.
    fn choose(&self) -> (Vec<Edit>, Vec<Applied>) {
        let mut fixable =
            self.open_errors().filter_map(|error| Some((error, self.fix_of(error)?))).collect_vec();
        // A name that is not found may come with an import that is yet to be mended.
        let importing = fixable
            .iter()
            .filter(|(it, _)| it.import.is_some())
            .map(|(it, _)| it.key.1.path.clone())
            .collect_vec();
        fixable.retain(|(it, _)| it.import.is_some() || !importing.contains(&it.key.1.path));
        let (mut edits, mut applied) = (Vec::<Edit>::new(), Vec::<Applied>::new());
        for &(KnownError { key: (said, anchor), .. }, (fix, has_next)) in
            fixable.iter().sorted_by_key(|(_, (it, _))| it.is_weak)
        {
            let is_about_a_name = |strategy: &str| ["import", "rename"].contains(&strategy);
            // The errors of one statement often have one cause, and a strong fix may make a weak one needless.
            let is_settled = |it: &Applied| {
                let is_same_item = it.anchor.path == anchor.path && it.anchor.item == anchor.item;
                it.anchor == *anchor && it.said != *said && !is_about_a_name(fix.strategy)
                    || is_same_item && fix.is_weak && !it.is_weak
            };
            let overlaps = |a: &Edit, b: &Edit| {
                a != b
                    && a.place.file == b.place.file
                    && a.place.start < b.place.end
                    && b.place.start < a.place.end
            };
            if applied.iter().any(is_settled)
                || fix.edits.iter().any(|own| edits.iter().any(|it| overlaps(it, own)))
            {
                continue;
            }
            edits.extend(fix.edits.iter().filter(|it| !edits.contains(it)).cloned().collect_vec());
            applied.push(Applied {
                said: said.clone(),
                has_next,
                ..Applied::new(&self.last().sources, anchor.clone(), fix)
            });
        }
        (edits, applied)
    }

    /// Adds the round in which the tests have `texts`.
    fn build(&mut self, texts: Texts) -> Result<(), Error> {
        self.suite.write_copy(&texts)?;
        let builds = self.suite.build_for_errors(self.tree, self.wanted)?;
        let mut sources = self.suite.sources();
        sources.overlay.extend(texts.clone());
        let found = builds
            .iter()
            .map(CargoOutput::build)
            .flat_map(|it| it.targets_of_errors.into_iter().zip(it.errors));
        let found = found.filter(|(_, it)| !it.message.starts_with("aborting due to"));
        let found =
            found.filter_map(|(target, it)| Some((self.suite.root_file(self.tree, &target)?, it)));
        let found =
            found.unique_by(|(target, it)| (target.clone(), it.rendered.clone())).collect_vec();
        let code = if found.is_empty() {
            BTreeMap::new()
        } else {
            workspace_code::test_code(self.suite, &mut sources)
        };
        let errors = found.iter().enumerate().map(|(at, (target, diagnostic))| {
            let span = diagnostic.spans.iter().find(|it| it.is_primary);
            let (label, rendered) = (
                span.and_then(|it| it.label.as_deref()).unwrap_or_default(),
                diagnostic.rendered.clone(),
            );
            let mut known = KnownError {
                rendered: rendered.unwrap_or_default().trim().to_owned(),
                summary: summary(diagnostic),
                import: None,
                target: target.clone(),
                key: (format!("{} {label}", diagnostic.message), Anchor::default()),
                fixes: Vec::new(),
            };
            if let Some((test_code, span)) = code.get(target).zip(span).filter(|_| at < MAX_ERRORS)
                && let Some(place) =
                    place_in(&sources, test_code, span).or_else(|| place_of(&sources, span))
            {
                let (around, code) = (
                    Enclosing::of(&sources, place),
                    diagnostic.code.as_ref().map_or("", |it| &it.code),
                );
                let crate_of = &|file: &str| self.suite.crate_name(target, file);
                known.key.1 = anchor(&sources, place, &around);
                let import = around.items.last().filter(|it| matches!(it, syn::Item::Use(_)));
                known.import =
                    import.and_then(|it| Some(sources.text(sources.place_of(it)?).to_owned()));
                known.fixes = fixes(&CompileError {
                    sources: &sources,
                    changes: self.changes,
                    test_code,
                    crate_of,
                    diagnostic,
                    code,
                    label,
                    place,
                    around,
                });
            }
            known
        });
        let errors = errors.collect();
        self.rounds.push(Round { texts, sources, errors, applied: Vec::new() });
        Ok(())
    }
}

fn summary(diagnostic: &Diagnostic) -> String {
    let spans = diagnostic.spans.iter().filter(|it| it.is_primary);
    let mut spans = spans.flat_map(with_macro_calls);
    let place = spans
        .find(|it| !it.file_name.starts_with('/'))
        .map(|it| format!("{}:{}: ", it.file_name, it.line_start));
    place.unwrap_or_default() + diagnostic.message.lines().next().unwrap_or_default()
}
