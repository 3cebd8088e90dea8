//! A Cargo project, with its dependencies, the output of its build scripts, and its proc macros.

use std::{any::Any, collections::BTreeMap, path::Path};

use astgen_core::{EngineSetup, Fault, Project};
use ra_ap_cfg::{CfgAtom, CfgDiff};
use ra_ap_hir::Symbol;
use ra_ap_ide::{AnalysisHost, FileId};
use ra_ap_load_cargo::{LoadCargoConfig, ProcMacroServerChoice, load_workspace_at};
use ra_ap_project_model::{CargoConfig, CfgOverrides, RustLibSource};
use ra_ap_vfs::{AbsPathBuf, VfsPath};

use crate::std_folder;

/// It is never used directly, but has to live as long as the database.
pub(super) type ProcMacroServer = Box<dyn Any + Send>;

const LOADING: LoadCargoConfig = LoadCargoConfig {
    load_out_dirs_from_check: true,
    with_proc_macro_server: ProcMacroServerChoice::Sysroot,
    prefill_caches: false,
    num_worker_threads: 1,
    proc_macro_processes: 1,
};

/// The database, and the ids of those of the program's files that belong to a package.
pub(super) fn load(
    project: &Project,
    setup: &EngineSetup,
) -> Result<(AnalysisHost, BTreeMap<String, FileId>, ProcMacroServer), Fault> {
    let source = setup
        .std_source
        .as_deref()
        .ok_or_else(|| std_folder::missing("on a crate, rust-analyzer"))?;
    let library = std_folder::without_manifest(source)?;
    let absolute = |path: &Path| {
        let absolute = path.to_str().and_then(|it| AbsPathBuf::try_from(it).ok());
        absolute.ok_or_else(|| Fault::Engine(format!("the path {} is not UTF-8", path.display())))
    };
    let builds = Some(project.builds.to_string_lossy().into_owned());
    let config = CargoConfig {
        all_targets: true,
        set_test: true,
        cfg_overrides: CfgOverrides {
            global: CfgDiff::new(
                super::SERVER_CFGS.map(|it| CfgAtom::Flag(Symbol::intern(it))).into(),
                Vec::new(),
            ),
            ..CfgOverrides::default()
        },
        sysroot: Some(RustLibSource::Discover),
        sysroot_src: Some(absolute(library.path())?),
        extra_env: [("CARGO_TARGET_DIR".to_owned(), builds)].into_iter().collect(),
        ..CargoConfig::default()
    };
    let (database, files, macros) =
        load_workspace_at(&project.folder.join("Cargo.toml"), &config, &LOADING, &|_| ()).map_err(
            |error| Fault::Engine(format!("rust-analyzer cannot load the crate: {error:#}")),
        )?;
    if macros.is_none() {
        return Err(Fault::Engine(
            "the toolchain's server of proc macros did not start".to_owned(),
        ));
    }
    let folder = absolute(&project.folder)?;
    let ids = project.program.files().filter_map(|(path, _)| {
        Some((path.to_owned(), files.file_id(&VfsPath::from(folder.join(path)))?.0))
    });
    Ok((AnalysisHost::with_database(database), ids.collect(), Box::new(macros)))
}
