//! rust-analyzer's database, holding the standard library and one program at a time.

mod cargo;
mod library;
mod minicore_gaps;
mod platform;

use std::collections::BTreeMap;

use astgen_core::{EngineSetup, Fault, Outcome, Program, Target, catch_crash};
use ra_ap_hir::{ChangeWithProcMacros, Semantics};
use ra_ap_ide::{
    Analysis, AnalysisHost, Edition, FileId, FileRange, RootDatabase, TextRange, TextSize,
};
use ra_ap_ide_db::base_db::{
    CrateGraphBuilder, CrateOrigin, FileSet, SourceDatabase, SourceRoot, SourceRootId, VfsPath,
    salsa::Durability,
};
use ra_ap_syntax::{AstNode, SyntaxNode, ast};

use library::{Intrinsics, Library};
use platform::Platform;

use crate::std_check;
pub(crate) use minicore_gaps::resolves;

/// The version of the `ra_ap_*` crates.
pub(crate) const VERSION: &str = "0.0.348";

pub(crate) type Sema<'db> = Semantics<'db, RootDatabase>;

/// Changing a crate's edition would discard what is known of std, so each edition has a crate of
/// its own, which is empty until it is needed. An edition's position here is also the id of its
/// source root and of its first file.
const EDITIONS: [(&str, Edition); 4] = [
    ("2015", Edition::Edition2015),
    ("2018", Edition::Edition2018),
    ("2021", Edition::Edition2021),
    ("2024", Edition::Edition2024),
];
/// What the server sets in a user's crates unless it is told otherwise, besides `test`.
pub(crate) const SERVER_CFGS: [&str; 2] = ["debug_assertions", "miri"];
/// Ids from here on are the library's.
const MAX_FILES: u32 = 1 << 12;

pub(crate) struct Workspace {
    host: AnalysisHost,
    has_std: bool,
    intrinsics: Intrinsics,
    /// The program in the database, with the position of its edition.
    loaded: Option<(Program, usize)>,
    ids: BTreeMap<String, FileId>,
    /// If the programs are versions of a Cargo project, whose files are then fixed.
    project: Option<cargo::ProcMacroServer>,
}

impl Workspace {
    /// Loads std, or minicore in its place, and checks that it is understood.
    pub(crate) fn open(setup: &EngineSetup) -> Result<Workspace, Fault> {
        if let Some(project) = &setup.project {
            let (host, ids, loaded) = cargo::load(project, setup)?;
            let mut workspace = Workspace {
                host,
                has_std: true,
                intrinsics: Intrinsics::default(),
                loaded: None,
                ids,
                project: Some(loaded),
            };
            workspace.check_std(setup)?;
            return Ok(workspace);
        }
        let platform = Platform::of(setup)?;
        let mut change = ChangeWithProcMacros::default();
        let mut graph = CrateGraphBuilder::default();
        let library = Library::load(
            setup.std_source.as_deref(),
            MAX_FILES,
            &platform,
            &mut change,
            &mut graph,
        )?;

        let mut roots = Vec::new();
        for (id, (_, edition)) in (0..).zip(EDITIONS) {
            let root = FileId::from_raw(id);
            roots.push(local_root([("main.rs", root)]));
            change.change_file(root, Some(String::new()));
            let origin = CrateOrigin::Local { repo: None, name: None };
            let program = platform.add_crate(&mut graph, "program", root, edition, origin);
            library.link(&mut graph, program);
        }
        let (root, intrinsics) = library.finish();
        roots.push(root);
        change.set_roots(roots);
        change.set_crate_graph(graph);

        let mut host = AnalysisHost::default();
        host.apply_change(change);
        let has_std = setup.std_source.is_some();
        let mut workspace = Workspace {
            host,
            has_std,
            intrinsics,
            loaded: None,
            ids: BTreeMap::new(),
            project: None,
        };
        workspace.check_std(setup)?;
        Ok(workspace)
    }

    /// See [`std_check`].
    fn check_std(&mut self, setup: &EngineSetup) -> Result<(), Fault> {
        let (program, place) = std_check::program(setup);
        let understood = self.load(&program).is_ok()
            && catch_crash(|| {
                let place = self.range(&place)?;
                self.analyse(|sema| {
                    let file = sema.parse_guess_edition(place.file_id);
                    let name = file.syntax().token_at_offset(place.range.start()).right_biased()?;
                    let binding = name.parent_ancestors().find_map(ast::IdentPat::cast)?;
                    Some(sema.type_of_binding_in_pat(&binding)?.is_usize())
                })
            }) == Ok(Some(true));
        if understood { Ok(()) } else { Err(std_check::failed(setup)) }
    }

    /// Loads `program` for a request at `target`, or says why the request cannot be judged.
    pub(crate) fn prepare(
        &mut self,
        program: &Program,
        target: &Target,
    ) -> Result<FileRange, Outcome> {
        self.load(program)?;
        let range = self
            .range(target)
            .ok_or_else(|| Outcome::Refused("the target lies outside the program".to_owned()))?;
        if !self.has_std
            && let Some(unknown) =
                self.analyse(|sema| minicore_gaps::first_unknown(sema, self, range))
        {
            return Err(Outcome::Unsupported(format!("needs the std source, for `{unknown}`")));
        }
        Ok(range)
    }

    pub(crate) fn load(&mut self, program: &Program) -> Result<(), Outcome> {
        let unsupported = |what: &str| Outcome::Unsupported(format!("the program has {what}"));
        let edition = EDITIONS.iter().position(|(year, _)| *year == program.edition());
        let edition = edition.ok_or_else(|| unsupported("an unknown edition"))?;
        if self.project.is_some() {
            return self.load_project_version(program, edition);
        }
        let others = EDITIONS.len() as u32..MAX_FILES;
        if program.files().count() > others.len() {
            return Err(unsupported("too many files"));
        }
        program.files().try_for_each(|(_, text)| self.load_library_for(text))?;
        let numbers = std::iter::once(edition as u32).chain(others);
        let paths = program.files().map(|(path, _)| path.to_owned());
        let ids: BTreeMap<_, _> = paths.zip(numbers.map(FileId::from_raw)).collect();

        // The inputs are set one by one because `apply_change` would touch the library's root as
        // well, and checking all that depends on it takes half a second.
        let db = self.host.raw_database_mut();
        let mut previous = self.loaded.take();
        if ids != self.ids {
            if let Some((_, edition)) = previous.take() {
                let root = FileId::from_raw(edition as u32);
                db.set_file_text_with_durability(root, "", Durability::LOW);
                set_root(db, edition, [("main.rs", root)]);
            }
            set_root(db, edition, ids.iter().map(|(path, id)| (path.as_str(), *id)));
        }
        for (path, text) in program.files() {
            if previous.as_ref().is_none_or(|(previous, _)| previous.file(path) != Some(text)) {
                db.set_file_text_with_durability(ids[path], text, Durability::LOW);
            }
        }
        (self.ids, self.loaded) = (ids, Some((program.clone(), edition)));
        Ok(())
    }

    /// Loads those parts of std that are left out at the start, if `code` may need them.
    pub(crate) fn load_library_for(&mut self, code: &str) -> Result<(), Outcome> {
        self.intrinsics
            .load_for(code, self.host.raw_database_mut())
            .map_err(|error| Outcome::Unsupported(format!("cannot read the std source: {error}")))
    }

    fn load_project_version(&mut self, program: &Program, edition: usize) -> Result<(), Outcome> {
        if !self.ids.keys().all(|path| program.file(path).is_some()) {
            return Err(Outcome::Unsupported("the crate's files have moved".to_owned()));
        }
        let previous = self.loaded.replace((program.clone(), edition));
        for (path, &id) in &self.ids {
            let text = program.file(path);
            if previous.as_ref().is_none_or(|(previous, _)| previous.file(path) != text) {
                let db = self.host.raw_database_mut();
                db.set_file_text_with_durability(id, text.unwrap_or_default(), Durability::LOW);
            }
        }
        Ok(())
    }

    pub(crate) fn is_project(&self) -> bool {
        self.project.is_some()
    }

    pub(crate) fn analysis(&self) -> Analysis {
        self.host.analysis()
    }

    /// Gives `work` the names and types of the loaded program.
    pub(crate) fn analyse<T>(&self, work: impl FnOnce(&Sema<'_>) -> T) -> T {
        let db = self.host.raw_database();
        ra_ap_hir::attach_db(db, || work(&Semantics::new(db)))
    }

    /// Every node of the loaded program and of the expansions of its macros, in order.
    pub(crate) fn nodes(&self, sema: &Sema<'_>) -> Vec<SyntaxNode> {
        const MAX_EXPANSION_DEPTH: usize = 64;
        fn collect(sema: &Sema<'_>, root: &SyntaxNode, depth: usize, nodes: &mut Vec<SyntaxNode>) {
            for node in root.descendants() {
                let call =
                    ast::MacroCall::cast(node.clone()).filter(|_| depth < MAX_EXPANSION_DEPTH);
                nodes.push(node);
                if let Some(expansion) = call.and_then(|call| sema.expand_macro_call(&call)) {
                    collect(sema, &expansion.value, depth + 1, nodes);
                }
            }
        }
        let mut nodes = Vec::new();
        for &file in self.ids.values() {
            collect(sema, sema.parse_guess_edition(file).syntax(), 0, &mut nodes);
        }
        nodes
    }

    pub(crate) fn edition(&self) -> Edition {
        self.loaded.as_ref().map_or(Edition::CURRENT, |(_, edition)| EDITIONS[*edition].1)
    }

    /// The path of a file of the loaded program. `None` for one of the library.
    pub(crate) fn path(&self, file: FileId) -> Option<&str> {
        self.ids.iter().find(|(_, id)| **id == file).map(|(path, _)| path.as_str())
    }

    pub(crate) fn range(&self, target: &Target) -> Option<FileRange> {
        self.loaded.as_ref()?.0.file(&target.file)?.get(target.range.clone())?;
        let offset = |offset: usize| TextSize::try_from(offset).ok();
        let range = TextRange::new(offset(target.range.start)?, offset(target.range.end)?);
        Some(FileRange { file_id: *self.ids.get(&target.file)?, range })
    }

    /// The engine's version, with the library that it was given.
    pub(crate) fn describe(&self, engine: &str) -> String {
        format!("{engine}, with {}", if self.has_std { "std" } else { "minicore" })
    }
}

fn local_root<'p>(files: impl IntoIterator<Item = (&'p str, FileId)>) -> SourceRoot {
    let mut set = FileSet::default();
    for (path, id) in files {
        set.insert(id, VfsPath::new_virtual_path(format!("/program/{path}")));
    }
    SourceRoot::new_local(set)
}

fn set_root<'p>(
    db: &mut RootDatabase,
    edition: usize,
    files: impl IntoIterator<Item = (&'p str, FileId)>,
) {
    let (id, root) = (SourceRootId(edition as u32), local_root(files));
    for file in root.iter() {
        db.set_file_source_root_with_durability(file, id, Durability::LOW);
    }
    db.set_source_root_with_durability(id, triomphe::Arc::new(root), Durability::LOW);
}
