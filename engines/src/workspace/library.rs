//! The standard library, from its source or from rust-analyzer's stand-in for it.
//!
//! The crates are wired up here and not by rust-analyzer's project loader. That loader asks cargo
//! for std's dependencies, and without a network it goes on with half a library.

use std::{fs, path::Path};

use astgen_core::Fault;
use ra_ap_hir::ChangeWithProcMacros;
use ra_ap_ide::{Edition, FileId};
use ra_ap_ide_db::base_db::{
    CrateBuilderId, CrateGraphBuilder, CrateName, CrateOrigin, DependencyBuilder, FileSet,
    LangCrateOrigin, SourceRoot, VfsPath,
};
use ra_ap_test_utils::MiniCore;
use walkdir::WalkDir;

use super::Platform;

/// In the order of their dependencies.
const CRATES: [&str; 3] = ["core", "alloc", "std"];
/// Folders that those crates take modules from.
const INCLUDED: [&str; 3] =
    ["stdarch/crates/core_arch/src", "portable-simd/crates", "backtrace/src"];

pub(super) struct Library {
    files: FileSet,
    next_file: u32,
    crates: Vec<(&'static str, CrateBuilderId)>,
}

impl Library {
    pub(super) fn load(
        source: Option<&Path>,
        first_file: u32,
        platform: &Platform,
        change: &mut ChangeWithProcMacros,
        graph: &mut CrateGraphBuilder,
    ) -> Result<Library, Fault> {
        let mut library =
            Library { files: FileSet::default(), next_file: first_file, crates: Vec::new() };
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

    pub(super) fn into_root(self) -> SourceRoot {
        SourceRoot::new_library(self.files)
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
                if path.extension().is_some_and(|extension| extension == "rs") {
                    let text = fs::read_to_string(&path).map_err(|error| unreadable(&error))?;
                    self.add_file(
                        &path.strip_prefix(source).unwrap_or(&path).to_string_lossy(),
                        text,
                        change,
                    );
                }
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &str, text: String, change: &mut ChangeWithProcMacros) {
        let file = FileId::from_raw(self.next_file);
        self.next_file += 1;
        self.files.insert(file, virtual_path(path));
        change.change_file(file, Some(text));
    }
}

fn virtual_path(path: &str) -> VfsPath {
    VfsPath::new_virtual_path(format!("/library/{path}"))
}
