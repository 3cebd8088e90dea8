//! rust-analyzer as a library: any assist, rename, and structural search and replace.

mod change;

pub(crate) mod upstream_test;

use std::collections::HashMap;

use astgen_core::{
    Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Target, catch_crash,
};
use itertools::Itertools;
use ra_ap_ide::{
    Assist, AssistConfig, AssistId, AssistResolveStrategy, FilePosition, FileRange, RenameConfig,
    SingleResolve, SourceChange,
};
use ra_ap_ide_db::{
    SnippetCap,
    assists::ExprFillDefaultMode,
    imports::insert_use::{ImportGranularity, InsertUseConfig},
};
use ra_ap_syntax::AstNode;

use crate::{encapsulate, field::field_at, workspace::Workspace};

pub(crate) const VERSION: &str = "0.0.348";

/// The language server's defaults, for a client that takes snippets and change annotations.
const ASSISTS: AssistConfig = AssistConfig {
    snippet_cap: SnippetCap::new(true),
    allowed: None,
    insert_use: InsertUseConfig {
        granularity: ImportGranularity::Crate,
        prefix_kind: ra_ap_hir::PrefixKind::Plain,
        enforce_granularity: false,
        group: true,
        skip_glob_imports: true,
    },
    prefer_no_std: false,
    prefer_prelude: false,
    prefer_absolute: false,
    assist_emit_must_use: false,
    term_search_fuel: 1800,
    code_action_grouping: true,
    expr_fill_default: ExprFillDefaultMode::Todo,
    prefer_self_ty: false,
    show_rename_conflicts: true,
};
const RENAME: RenameConfig = RenameConfig {
    prefer_no_std: false,
    prefer_prelude: false,
    prefer_absolute: false,
    show_conflicts: true,
};

/// The embedded rust-analyzer. It recurses deeply, so give its thread a large stack.
pub struct RustAnalyzer {
    workspace: Workspace,
    /// The full id under which each assist was last offered. Listing runs every handler, and with
    /// the id known, one request both lists and resolves.
    ids: HashMap<String, AssistId>,
}

impl RustAnalyzer {
    /// Loads the standard library and checks that it is understood.
    pub fn start(setup: &EngineSetup) -> Result<Self, Fault> {
        Ok(RustAnalyzer { workspace: Workspace::open(setup)?, ids: HashMap::new() })
    }

    /// Carries out one of the engine's own operations on the loaded `program`.
    fn operate(&mut self, program: &Program, request: &Request, range: FileRange) -> Outcome {
        let position = FilePosition { file_id: range.file_id, offset: range.range.start() };
        let change = match (&request.new_name, &request.rule) {
            (Some(name), _) if request.is_rename() => {
                let renamed = finished(self.workspace.analysis().rename(position, name, &RENAME));
                renamed.map_err(|error| Outcome::Refused(error.to_string()))
            }
            (_, Some(rule)) if request.refactoring == "ssr" => {
                if let Err(outcome) = self.workspace.load_library_for(rule) {
                    return outcome;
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
            _ => self
                .assist(&request.refactoring.replace('-', "_"), range)
                .ok_or(Outcome::NotOffered),
        };
        change.map_or_else(
            |outcome| outcome,
            |change| change::apply(&self.workspace, program, &change),
        )
    }

    fn encapsulate(&mut self, program: &Program, range: FileRange) -> Outcome {
        let declaration = self.workspace.analyse(|sema| {
            let source = sema.source(field_at(sema, range)?)?;
            let path = self.workspace.path(source.file_id.file_id()?.file_id(sema.db))?;
            Some(Target::cursor(path, source.value.syntax().text_range().end().into()))
        });
        let Some(declaration) = declaration else { return Outcome::Composed(Vec::new()) };
        encapsulate::follow_recipe(program, &declaration, &mut |program, request| {
            let outcome = catch_crash(|| {
                self.workspace.load(program)?;
                let range = self.workspace.range(&request.target).ok_or(Outcome::NotOffered)?;
                Ok(self.operate(program, request, range))
            });
            outcome.map_err(Outcome::from).flatten().unwrap_or_else(|outcome| outcome)
        })
    }

    /// The change of the first assist called `name` that is offered at `range`.
    fn assist(&mut self, name: &str, range: FileRange) -> Option<SourceChange> {
        let first = |engine: &Self, id: Option<AssistId>| {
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
            engine.assists(range, resolve).into_iter().find(|assist| assist.id.0 == name)
        };
        let listed = first(self, self.ids.get(name).copied())?;
        self.ids.insert(name.to_owned(), listed.id);
        listed.source_change.or_else(|| first(self, Some(listed.id))?.source_change)
    }

    fn assists(&self, range: FileRange, resolve: AssistResolveStrategy) -> Vec<Assist> {
        let mut diagnostics = ra_ap_ide::DiagnosticsConfig::test_sample();
        diagnostics.enabled = false;
        finished(self.workspace.analysis().assists_with_fixes(
            &ASSISTS,
            &diagnostics,
            resolve,
            range,
        ))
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
        Ok(match self.workspace.prepare(program, &request.target) {
            Ok(range) if request.refactoring == encapsulate::NAME => {
                self.encapsulate(program, range)
            }
            Ok(range) => self.operate(program, request, range),
            Err(outcome) => outcome,
        })
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        let listed = catch_crash(|| {
            let range = self.workspace.prepare(program, target)?;
            let assists = self.assists(range, AssistResolveStrategy::None);
            let ids =
                assists.into_iter().map(|assist| assist.id).unique_by(|id| id.0).collect_vec();
            self.ids.extend(ids.iter().map(|id| (id.0.to_owned(), *id)));
            Ok(ids.iter().map(|id| id.0.replace('_', "-")).collect())
        });
        Ok(listed.map_err(Outcome::from).flatten().map_or_else(Offers::Failed, Offers::Listed))
    }
}
