//! Finds jdtls on the user's machine.

use std::{
    env,
    path::{Path, PathBuf},
};

use astgen_core::Fault;

use super::installation::{Installation, jdtls_folder};
use crate::jdk::Jdk;

const ADVICE: &str = "install it with `conda install -c conda-forge jdtls`, which brings a JDK, \
    or give its folder as --engine eclipse:PATH";

impl Installation {
    /// The jdtls at `path`, or else that of `JDTLS_HOME`, of the path, or of the active conda
    /// environment, with a JDK that is new enough for it.
    pub fn find(path: Option<&Path>) -> Result<Installation, Fault> {
        let jdtls = find_jdtls(path)?;
        let jdk = Jdk::find(Some(&jdtls))?;
        Ok(Installation::new(jdk.java(), jdk.javac(), jdtls))
    }
}

pub(crate) fn find_jdtls(path: Option<&Path>) -> Result<PathBuf, Fault> {
    let variable = |name| env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
    if let Some(named) = path.map(Path::to_owned).or_else(|| variable("JDTLS_HOME")) {
        let wrong =
            || Fault::Engine(format!("there is no jdtls at {}\n  {ADVICE}", named.display()));
        return jdtls_folder(&named).ok_or_else(wrong);
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut places =
        env::split_paths(&folders).map(|it| it.join("jdtls")).chain(variable("CONDA_PREFIX"));
    let found = places.find_map(|it| jdtls_folder(&it));
    found.ok_or_else(|| {
        Fault::Engine(format!("jdtls, Eclipse's language server, was not found\n  {ADVICE}"))
    })
}
