//! Does with a fixture what the helpers of rust-analyzer's suite do: `check_doc_test` for an assist,
//! and `check` for a rename. They are private to its tests, so they cannot be called from here.

use astgen_core::Request;
use ra_ap_hir::{PrefixKind, Semantics};
use ra_ap_ide::{
    AnalysisHost, AssistConfig, AssistResolveStrategy, DiagnosticsConfig, FilePosition, FileRange,
    RenameConfig, SourceChange,
};
use ra_ap_ide_db::imports::insert_use::InsertUseConfig;
use ra_ap_syntax::{AstNode, ast};
use ra_ap_test_fixture::ChangeFixture;

use crate::{
    rust_analyzer::defaults::{ASSISTS, RENAME},
    workspace::resolves,
};

/// Where the suite's settings differ from the server's.
const SUITE_ASSISTS: AssistConfig = AssistConfig {
    insert_use: InsertUseConfig {
        prefix_kind: PrefixKind::Plain,
        enforce_granularity: true,
        skip_glob_imports: true,
        ..ASSISTS.insert_use
    },
    prefer_prelude: true,
    term_search_fuel: 400,
    allowed: None,
    ..ASSISTS
};
const SUITE_RENAME: RenameConfig = RenameConfig { prefer_prelude: true, ..RENAME };

pub(super) struct Fixture {
    host: AnalysisHost,
    target: Option<FileRange>,
}

/// The file with the cursor, after an edit.
pub(super) struct Edited {
    pub(super) plain: String,
    /// What the helper compares.
    pub(super) with_tab_stops: String,
}

/// Whether the helpers, which strip a common indentation, take `expected` as it is.
pub(super) fn keeps_text(expected: &str) -> bool {
    let has_margin = |line: &str| line.starts_with(' ');
    let mut lines = expected.lines().filter(|it| !it.trim().is_empty());
    !lines.all(has_margin) || expected.is_empty()
}

impl Fixture {
    /// Panics if `text` is no fixture.
    pub(super) fn parse(text: &str) -> Fixture {
        let (mut host, fixture) = (AnalysisHost::default(), ChangeFixture::parse(text));
        host.raw_database_mut().apply_change(fixture.change);
        let target = fixture
            .file_position
            .map(|(file, place)| FileRange { file_id: file.file_id(), range: place.into() });
        Fixture { host, target }
    }

    /// Whether the file with the cursor means all that it does with the real std. What a `println!`
    /// prints is the only thing that a test can do without.
    pub(super) fn resolves(&self) -> bool {
        let db = self.host.raw_database();
        let prints = |it: ast::MacroCall| it.path().is_some_and(|it| it.to_string() == "println");
        let is_printing = |it: &ra_ap_syntax::SyntaxNode| {
            ast::MacroCall::cast(it.clone())
                .or_else(|| ast::MacroExpr::cast(it.clone())?.macro_call())
                .is_some_and(prints)
        };
        ra_ap_hir::attach_db(db, || {
            let sema = Semantics::new(db);
            let file = self.target.map(|it| sema.parse_guess_edition(it.file_id));
            let nodes = file.iter().flat_map(|it| it.syntax().descendants());
            let mut named = nodes.filter(|it| {
                !ast::Expr::can_cast(it.kind()) || ast::MethodCallExpr::can_cast(it.kind())
            });
            named.all(|it| is_printing(&it) || resolves(&sema, &it))
        })
    }

    /// `None` where the helper would find no edit to compare.
    pub(super) fn check(&self, request: &Request) -> Option<Edited> {
        let (analysis, target) = (self.host.analysis(), self.target?);
        let change: SourceChange = match &request.new_name {
            Some(name) => {
                let position =
                    FilePosition { file_id: target.file_id, offset: target.range.start() };
                analysis.prepare_rename(position).ok()?.ok()?;
                let change = analysis.rename(position, name, &SUITE_RENAME).ok()?.ok()?;
                Some(change).filter(|it| it.source_file_edits.len() == 1)?
            }
            None => {
                let diagnostics =
                    DiagnosticsConfig { enabled: false, ..DiagnosticsConfig::test_sample() };
                let assists = analysis.assists_with_fixes(
                    &SUITE_ASSISTS,
                    &diagnostics,
                    AssistResolveStrategy::All,
                    target,
                );
                let id = request.refactoring.replace('-', "_");
                assists.ok()?.into_iter().find(|it| it.id.0 == id)?.source_change?
            }
        };
        let (edit, tab_stops) = change.get_source_and_snippet_edit(target.file_id)?;
        let mut plain = analysis.file_text(target.file_id).ok()?.to_string();
        edit.apply(&mut plain);
        let mut with_tab_stops = plain.clone();
        tab_stops
            .iter()
            .filter(|_| request.new_name.is_none())
            .for_each(|it| it.apply(&mut with_tab_stops));
        Some(Edited { plain, with_tab_stops })
    }
}
