//! Changes how the members of a workspace are compiled. Doing that through `rustflags` would replace
//! the user's own, which can stand in any of several files and tables.

// It is compiled at run time. This declaration only lets rustfmt and clippy see it.
#[cfg(test)]
#[allow(dead_code)]
mod program;

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use astgen_process::{Limits, run};

use crate::Error;

const VARIABLE: &str = "RUSTC_WORKSPACE_WRAPPER";
const BUILD_TIME: Duration = Duration::from_secs(120);

/// One program under two names. Cargo keeps apart what it builds with each, and shares the
/// dependencies.
#[derive(Clone, Debug)]
pub(crate) struct RustcWrapper {
    for_copy: PathBuf,
    for_real_tree: PathBuf,
}

impl RustcWrapper {
    /// The one that is to be in `folder`.
    pub(crate) fn at(folder: &Path) -> RustcWrapper {
        RustcWrapper {
            for_copy: folder.join("wrapper-for-copy"),
            for_real_tree: folder.join("wrapper-for-real-tree"),
        }
    }

    /// Compiles it, with the toolchain of the workspace at `root`.
    pub(crate) fn build(&self, root: &Path, limits: &Limits) -> Result<(), Error> {
        let RustcWrapper { for_copy, for_real_tree } = self;
        let source = for_copy.with_file_name("wrapper.rs");
        fs::write(&source, include_str!("wrapper/program.rs")).map_err(Error::at(&source))?;
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        rustc.current_dir(root).args(["--edition=2021", "-Cstrip=symbols", "-o"]);
        rustc.args([for_copy, &source]);
        let time = limits.time.unwrap_or(BUILD_TIME);
        let built = run(&mut rustc, &Limits { time: Some(time), ..limits.clone() })?;
        if !built.succeeded() {
            let cause = match built.status {
                Some(_) => format!("it cannot build a small program\n{}", built.stderr.trim()),
                None => format!("the build does not end within {time:?}"),
            };
            return Err(Error::at(rustc.get_program())(io::Error::other(cause)));
        }
        fs::hard_link(for_copy, for_real_tree).map_err(Error::at(for_real_tree))
    }

    /// For a `cargo` that runs in the copy.
    pub(crate) fn use_in_copy(&self, cargo: &mut Command) {
        install(&self.for_copy, cargo);
    }

    /// For a `cargo` that runs in the real tree, and is to read the test programs from `copy`.
    pub(crate) fn use_in_real_tree(&self, cargo: &mut Command, copy: &Path) {
        install(&self.for_real_tree, cargo);
        cargo.env("ASTGEN_TESTS_FROM", copy);
    }
}

/// Has the wrapper turn the lints that are denied into warnings.
pub(crate) fn cap_lints(cargo: &mut Command) {
    cargo.env("ASTGEN_CAP_LINTS", "1");
}

/// Has the wrapper leave out debug information and incremental state.
pub(crate) fn build_once(cargo: &mut Command) {
    cargo.env("ASTGEN_BUILD_ONCE", "1");
}

fn install(wrapper: &Path, cargo: &mut Command) {
    cargo.env(VARIABLE, wrapper).envs(env::var_os(VARIABLE).map(|it| ("ASTGEN_NEXT_WRAPPER", it)));
}
