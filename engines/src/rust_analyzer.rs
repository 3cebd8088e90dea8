//! rust-analyzer as a library: any assist or quick fix, rename, and structural search and replace.

mod defaults;
mod quick_fixes;
mod source_change;

pub(crate) mod location;
pub(crate) mod upstream_test;

use std::collections::HashMap;

use astgen_core::{
    Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Step, Target, catch_crash,
};
use itertools::Itertools;
use ra_ap_ide::{
    Assist, AssistConfig, AssistId, AssistResolveStrategy, FileId, FilePosition, FileRange,
    SingleResolve,
};
use ra_ap_syntax::AstNode;

use crate::{
    encapsulate_recipe::{self, KnownAccessors},
    field::field_at,
    offers::{self, WhichOffers},
    workspace::{VERSION, Workspace},
};
use defaults::{ASSISTS, RECIPE_ASSISTS, RENAME};
use quick_fixes::NamedFixes;

/// The embedded rust-analyzer. It recurses deeply, so give its thread a large stack.
pub struct RustAnalyzer {
    workspace: Workspace,
    /// The full id under which each assist was last offered. Each listing is slow, because it runs
    /// every assist's handler. With the id known, one listing also gives the edit.
    ids: HashMap<String, AssistId>,
    /// The file whose offers were last listed, and its quick fixes. They do not depend on the target.
    fixes: Option<((Program, FileId), NamedFixes)>,
    /// If it may take shortcuts.
    accessors: Option<KnownAccessors>,
}

impl RustAnalyzer {
    /// Loads the standard library and checks that it is understood.
    pub fn start(setup: &EngineSetup) -> Result<Self, Fault> {
        // Each entry would hold a copy of a project.
        let keeps_accessors = setup.may_take_shortcuts && setup.project.is_none();
        Ok(RustAnalyzer {
            workspace: Workspace::open(setup)?,
            ids: HashMap::new(),
            fixes: None,
            accessors: keeps_accessors.then(KnownAccessors::default),
        })
    }

    pub(crate) fn workspace(&mut self) -> &mut Workspace {
        &mut self.workspace
    }

    /// Carries out one of the engine's own operations on the loaded `program`.
    fn operate(
        &mut self,
        program: &Program,
        request: &Request,
        range: FileRange,
        which: WhichOffers,
        config: &AssistConfig,
    ) -> Vec<(Request, Outcome)> {
        let position = FilePosition { file_id: range.file_id, offset: range.range.start() };
        let change = match (&request.new_name, &request.rule) {
            (Some(name), _) if request.is_rename() => {
                let renamed = finished(self.workspace.analysis().rename(position, name, &RENAME));
                renamed.map_err(|error| Outcome::Refused(error.to_string()))
            }
            (_, Some(rule)) if request.refactoring == "ssr" => {
                if let Err(outcome) = self.workspace.load_library_for(rule) {
                    return vec![(request.clone(), outcome)];
                }
                match finished(self.workspace.analysis().structural_search_replace(
                    rule,
                    false,
                    position,
                    vec![range],
                )) {
                    Ok(change) if change.source_file_edits.is_empty() => Err(Outcome::NotOffered),
                    replaced => replaced.map_err(|error| Outcome::Refused(error.to_string())),
                }
            }
            _ if quick_fixes::is_fix(&request.refactoring) => {
                return self.quick_fix(program, request, range, which);
            }
            _ => return self.assist(program, request, range, which, config),
        };
        let outcome = change.map_or_else(
            |outcome| outcome,
            |change| source_change::apply(&self.workspace, program, &change),
        );
        vec![(request.clone(), outcome)]
    }

    /// The outcome of each offer that is taken.
    fn answer(
        &mut self,
        program: &Program,
        request: &Request,
        which: WhichOffers,
    ) -> Vec<(Request, Outcome)> {
        let outcome = match self.workspace.prepare(program, &request.target) {
            Ok(range) if request.refactoring == encapsulate_recipe::NAME => {
                self.encapsulate(program, &request.target, range)
            }
            Ok(range) => return self.operate(program, request, range, which, &ASSISTS),
            Err(outcome) => outcome,
        };
        vec![(request.clone(), outcome)]
    }

    fn encapsulate(&mut self, program: &Program, target: &Target, range: FileRange) -> Outcome {
        // Analysing the program as it is would discard what the engine knows of it with accessors.
        if self.accessors.is_some() {
            let outcome = self.follow_recipe(program, target);
            if outcome != Outcome::Composed(Vec::new()) {
                return outcome;
            }
        }
        let declaration = self.workspace.analyse(|sema| {
            let source = sema.source(field_at(sema, range)?)?;
            let path = self.workspace.path(source.file_id.file_id()?.file_id(sema.db))?;
            Some(Target::cursor(path, source.value.syntax().text_range().end().into()))
        });
        declaration.map_or(Outcome::Composed(Vec::new()), |it| self.follow_recipe(program, &it))
    }

    /// It has no steps unless `declaration` lies in that of a named field.
    fn follow_recipe(&mut self, program: &Program, declaration: &Target) -> Outcome {
        let is_project = self.workspace.is_project();
        let mut known = self.accessors.take();
        let outcome = encapsulate_recipe::follow_recipe(
            program,
            declaration,
            is_project,
            known.as_mut(),
            &mut |program, request| {
                let outcome = catch_crash(|| {
                    self.workspace.load(program)?;
                    let range = self.workspace.range(&request.target).ok_or(Outcome::NotOffered)?;
                    let which = WhichOffers::First;
                    Ok(offers::first(self.operate(program, request, range, which, &RECIPE_ASSISTS)))
                });
                outcome.map_err(Outcome::from).flatten().unwrap_or_else(|outcome| outcome)
            },
        );
        self.accessors = known;
        outcome
    }

    /// The outcomes of the assist that `request` names. Offers that share a full id are resolved
    /// together, as the server does, so a panic in one is a panic in each.
    fn assist(
        &mut self,
        program: &Program,
        request: &Request,
        range: FileRange,
        which: WhichOffers,
        config: &AssistConfig,
    ) -> Vec<(Request, Outcome)> {
        let name = request.refactoring.replace('-', "_");
        let list = |id: Option<AssistId>| {
            let resolve = id.map_or(
                AssistResolveStrategy::None,
                |AssistId(name, assist_kind, assist_subtype)| {
                    AssistResolveStrategy::Single(SingleResolve {
                        assist_id: name.to_owned(),
                        assist_kind,
                        assist_subtype,
                    })
                },
            );
            catch_crash(|| {
                self.assists(range, resolve, config)
                    .into_iter()
                    .filter(|it| it.id.0 == name)
                    .collect_vec()
            })
        };
        let known = self.ids.get(&name).copied();
        let listed = match list(known).or_else(|crash| known.map_or(Err(crash), |_| list(None))) {
            Ok(listed) => listed,
            Err(crash) => return vec![(request.clone(), crash.into())],
        };
        let mut resolved = HashMap::new();
        let titled = listed.iter().enumerate().map(|(at, it)| (it.label.to_string(), at)).collect();
        let answer = |(request, at): (Request, usize)| {
            let id = listed[at].id;
            let change = match &listed[at].source_change {
                Some(change) => Ok(Some(change)),
                None => {
                    (resolved.entry((id.1 as u8, id.2)).or_insert_with(|| list(Some(id))).as_ref())
                        .map(|again| again.get(at)?.source_change.as_ref())
                }
            };
            let outcome = match change {
                Ok(Some(change)) => source_change::apply(&self.workspace, program, change),
                Ok(None) => Outcome::BadEdit("it offers the assist and has no edit".to_owned()),
                Err(crash) => crash.clone().into(),
            };
            (request, outcome)
        };
        let answers = offers::select(titled, request, which).into_iter().map(answer).collect();
        self.ids.extend(listed.first().map(|it| (name.clone(), it.id)));
        answers
    }

    fn quick_fix(
        &self,
        program: &Program,
        request: &Request,
        range: FileRange,
        which: WhichOffers,
    ) -> Vec<(Request, Outcome)> {
        let all = quick_fixes::in_file(
            &self.workspace.analysis(),
            range.file_id,
            AssistResolveStrategy::All,
        );
        let wanted = all.iter().filter(|(name, fix)| {
            [name, quick_fixes::ANY].contains(&&*request.refactoring)
                && fix.target.intersect(range.range).is_some()
        });
        let titled = wanted.map(|it| (it.1.label.to_string(), it)).collect();
        let answer = |(mut request, (name, fix)): (Request, &(String, Assist))| {
            // Each fix is held to its own contract, even where any fix was asked for.
            request.refactoring.clone_from(name);
            match &fix.source_change {
                Some(change) => (request, source_change::apply(&self.workspace, program, change)),
                None => (request, Outcome::BadEdit("it offers the fix and has no edit".to_owned())),
            }
        };
        offers::select(titled, request, which).into_iter().map(answer).collect()
    }

    /// The names of the quick fixes at `range`. There are none if finding them panics, so that the
    /// assists of such a program are still tried.
    fn offered_fixes(&mut self, program: &Program, range: FileRange) -> Vec<String> {
        let file = (program.clone(), range.file_id);
        self.fixes.take_if(|(known, _)| *known != file);
        let list = || {
            quick_fixes::in_file(
                &self.workspace.analysis(),
                range.file_id,
                AssistResolveStrategy::None,
            )
        };
        let (_, fixes) =
            self.fixes.get_or_insert_with(|| (file, catch_crash(list).unwrap_or_default()));
        let here = fixes.iter().filter(|(_, fix)| fix.target.intersect(range.range).is_some());
        here.map(|(name, _)| name.clone()).unique().collect()
    }

    fn assists(
        &self,
        range: FileRange,
        resolve: AssistResolveStrategy,
        config: &AssistConfig,
    ) -> Vec<Assist> {
        let mut diagnostics = ra_ap_ide::DiagnosticsConfig::test_sample();
        diagnostics.enabled = false;
        finished(self.workspace.analysis().assists_with_fixes(config, &diagnostics, resolve, range))
    }
}

fn finished<T>(result: ra_ap_ide::Cancellable<T>) -> T {
    result.expect("nothing writes to the database during a request")
}

impl Engine for RustAnalyzer {
    fn version(&self) -> String {
        self.workspace.describe(&format!("ra_ap {VERSION}"))
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        Ok(offers::first(self.answer(program, request, WhichOffers::First)))
    }

    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        let steps = |&(program, request): &(&Program, &Request)| {
            let answers = catch_crash(|| self.answer(program, request, WhichOffers::All));
            let answers = answers.unwrap_or_else(|crash| vec![(request.clone(), crash.into())]);
            offers::steps(program, request, answers)
        };
        Ok(batch.iter().map(steps).collect())
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        let listed = catch_crash(|| {
            let range = self.workspace.prepare(program, target)?;
            let assists = self.assists(range, AssistResolveStrategy::None, &ASSISTS);
            let ids =
                assists.into_iter().map(|assist| assist.id).unique_by(|id| id.0).collect_vec();
            self.ids.extend(ids.iter().map(|id| (id.0.to_owned(), *id)));
            Ok(ids
                .iter()
                .map(|id| id.0.replace('_', "-"))
                .chain(self.offered_fixes(program, range))
                .collect())
        });
        Ok(listed.map_err(Outcome::from).flatten().map_or_else(Offers::Failed, Offers::Listed))
    }
}
