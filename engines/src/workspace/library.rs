//! The standard library, from its source or from rust-analyzer's stand-in for it.
//!
//! The crates are wired up here and not by rust-analyzer's project loader. That loader asks cargo
//! for std's dependencies, and without a network it goes on with half a library.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use astgen_core::Fault;
use itertools::Itertools;
use ra_ap_hir::ChangeWithProcMacros;
use ra_ap_ide::{Edition, FileId, RootDatabase};
use ra_ap_ide_db::base_db::{
    CrateBuilderId, CrateGraphBuilder, CrateName, CrateOrigin, DependencyBuilder, FileSet,
    LangCrateOrigin, SourceDatabase, SourceRoot, VfsPath, salsa::Durability,
};
use ra_ap_test_utils::MiniCore;
use walkdir::WalkDir;

use super::Platform;

/// In the order of their dependencies.
const CRATES: [&str; 3] = ["core", "alloc", "std"];
/// Folders that those crates take modules from.
const INCLUDED: [&str; 3] = [ARCH, "portable-simd/crates", "backtrace/src"];
/// The source of `core::arch`, with a folder for each processor.
const ARCH: &str = "stdarch/crates/core_arch/src";

/// The files with the processors' functions, which take a quarter of the time and memory of a start.
/// Only a path through `arch` leads to them, so they stay empty until one is seen.
#[derive(Default)]
pub(super) struct Intrinsics(Vec<(FileId, PathBuf)>);

impl Intrinsics {
    /// The modules that declare these files also hold the types, which the rest of std names.
    fn are_in(path: &Path) -> bool {
        path.strip_prefix(ARCH).is_ok_and(|inside| inside.components().count() > 1)
            && !["mod.rs", "macros.rs"].iter().any(|name| path.ends_with(name))
    }

    /// Loads them, if `code` could need them.
    pub(super) fn load_for(&mut self, code: &str, db: &mut RootDatabase) -> io::Result<()> {
        if !self.0.is_empty() && code.split(|c: char| !c.is_alphanumeric()).contains("arch") {
            for (file, path) in &self.0 {
                let text = fs::read_to_string(path)?;
                db.set_file_text_with_durability(*file, &text, Durability::HIGH);
            }
            self.0.clear();
        }
        Ok(())
    }
}

pub(super) struct Library {
    files: FileSet,
    next_file: u32,
    crates: Vec<(&'static str, CrateBuilderId)>,
    intrinsics: Intrinsics,
}

impl Library {
    pub(super) fn load(
        source: Option<&Path>,
        first_file: u32,
        platform: &Platform,
        change: &mut ChangeWithProcMacros,
        graph: &mut CrateGraphBuilder,
    ) -> Result<Library, Fault> {
        let mut library = Library {
            files: FileSet::default(),
            next_file: first_file,
            crates: Vec::new(),
            intrinsics: Intrinsics::default(),
        };
        let names = match source {
            Some(source) => {
                library.read(source, change)?;
                &CRATES[..]
            }
            None => {
                let everything =
                    MiniCore::from_flags(MiniCore::available_flags(MiniCore::RAW_SOURCE));
                library.add_file(
                    "core/src/lib.rs",
                    everything.source_code(MiniCore::RAW_SOURCE),
                    change,
                );
                &CRATES[..1]
            }
        };
        for &name in names {
            let root = library.files.file_for_path(&virtual_path(&format!("{name}/src/lib.rs")));
            let root = *root
                .ok_or_else(|| Fault::Engine(format!("the std source has no {name}/src/lib.rs")))?;
            let origin = CrateOrigin::Lang(LangCrateOrigin::from(name));
            let krate = platform.add_crate(graph, name, root, Edition::Edition2024, origin);
            library.link(graph, krate);
            library.crates.push((name, krate));
        }
        if source.is_none() {
            library.crates.push(("std", library.crates[0].1));
        }
        Ok(library)
    }

    /// Lets `dependent` use the crates so far.
    pub(super) fn link(&self, graph: &mut CrateGraphBuilder, dependent: CrateBuilderId) {
        for &(name, krate) in &self.crates {
            let in_prelude = name != "alloc";
            let dependency = DependencyBuilder::with_prelude(
                CrateName::normalize_dashes(name),
                krate,
                in_prelude,
                true,
            );
            graph
                .add_dep(dependent, dependency)
                .expect("a crate is linked only to those before it");
        }
    }

    pub(super) fn finish(self) -> (SourceRoot, Intrinsics) {
        (SourceRoot::new_library(self.files), self.intrinsics)
    }

    fn read(&mut self, source: &Path, change: &mut ChangeWithProcMacros) -> Result<(), Fault> {
        let unreadable = |error: &dyn std::error::Error| {
            Fault::Engine(format!("cannot read the std source at {}: {error}", source.display()))
        };
        let folders =
            CRATES.map(|name| format!("{name}/src")).into_iter().chain(INCLUDED.map(str::to_owned));
        for folder in folders.map(|folder| source.join(folder)).filter(|folder| folder.is_dir()) {
            for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
                let path = entry.map_err(|error| unreadable(&error))?.into_path();
                let inside = path.strip_prefix(source).unwrap_or(&path);
                if path.extension().is_none_or(|extension| extension != "rs") {
                    continue;
                } else if Intrinsics::are_in(inside) {
                    let file = self.add_file(&inside.to_string_lossy(), String::new(), change);
                    self.intrinsics.0.push((file, path));
                } else {
                    let text = fs::read_to_string(&path).map_err(|error| unreadable(&error))?;
                    self.add_file(&inside.to_string_lossy(), text, change);
                }
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &str, text: String, change: &mut ChangeWithProcMacros) -> FileId {
        let file = FileId::from_raw(self.next_file);
        self.next_file += 1;
        self.files.insert(file, virtual_path(path));
        change.change_file(file, Some(text));
        file
    }
}

fn virtual_path(path: &str) -> VfsPath {
    VfsPath::new_virtual_path(format!("/library/{path}"))
}
