//! What rust-analyzer has to know of the compiler and its target.

use std::{path::Path, process::Command};

use astgen_core::{EngineSetup, Fault};
use ra_ap_cfg::CfgOptions;
use ra_ap_hir::Symbol;
use ra_ap_ide::{Edition, FileId};
use ra_ap_ide_db::base_db::{
    AbsPathBuf, CrateBuilderId, CrateDisplayName, CrateGraphBuilder, CrateOrigin,
    CrateWorkspaceData, Env, Version,
    target::{Arch, TargetData},
};
use triomphe::Arc;

use crate::child;

pub(super) struct Platform {
    cfg: CfgOptions,
    data: Arc<CrateWorkspaceData>,
}

impl Platform {
    pub(super) fn of(setup: &EngineSetup) -> Result<Platform, Fault> {
        let rustc = setup.compiler.as_deref().unwrap_or(Path::new("rustc"));
        let mut cfg = CfgOptions::default();
        for line in ask(rustc, &["--print=cfg"])?.lines() {
            match line.split_once('=') {
                Some((key, value)) => cfg
                    .insert_key_value(Symbol::intern(key), Symbol::intern(value.trim_matches('"'))),
                None => cfg.insert_atom(Symbol::intern(line)),
            }
        }
        cfg.insert_atom(Symbol::intern("rust_analyzer"));

        let specification = ask(rustc, &["-Zunstable-options", "--print=target-spec-json"])?;
        let layout = specification.split('"').skip_while(|word| *word != "data-layout").nth(2);
        let target =
            layout.map(|layout| TargetData { data_layout: layout.into(), arch: Arch::Other });

        // The version selects how built-in macros expand, which has to match the library. minicore
        // matches the default.
        let version = ask(rustc, &["--version"])?;
        let version = version.split(' ').nth(1).and_then(|number| Version::parse(number).ok());
        let data = CrateWorkspaceData {
            target: target.ok_or_else(|| "rustc gave no data layout".into()),
            toolchain: version.filter(|_| setup.std_source.is_some()),
        };
        Ok(Platform { cfg, data: Arc::new(data) })
    }

    pub(super) fn add_crate(
        &self,
        graph: &mut CrateGraphBuilder,
        name: &str,
        root: FileId,
        edition: Edition,
        origin: CrateOrigin,
    ) -> CrateBuilderId {
        let name = Some(CrateDisplayName::from_canonical_name(name));
        let (mut cfg, env, attributes) = (self.cfg.clone(), Env::default(), Vec::new());
        if origin.is_local() {
            let atoms = super::SERVER_CFGS.into_iter().chain(["test"]);
            atoms.for_each(|atom| cfg.insert_atom(Symbol::intern(atom)));
        }
        let folder = Arc::new(AbsPathBuf::assert_utf8("/".into()));
        graph.add_crate_root(
            root,
            edition,
            name,
            None,
            cfg,
            None,
            env,
            origin,
            attributes,
            false,
            folder,
            self.data.clone(),
        )
    }
}

fn ask(rustc: &Path, arguments: &[&str]) -> Result<String, Fault> {
    // std is written against unstable cfgs, which a stable rustc does not print unless it is told
    // to.
    let output =
        child::run_unlogged(Command::new(rustc).args(arguments).env("RUSTC_BOOTSTRAP", "1"));
    let failed = |reason: String| {
        Fault::Compiler(format!("`{} {}` failed: {reason}", rustc.display(), arguments.join(" ")))
    };
    match output {
        Ok(output) if output.succeeded() => Ok(output.stdout),
        Ok(output) => Err(failed(output.stderr)),
        Err(error) => Err(failed(error.to_string())),
    }
}
