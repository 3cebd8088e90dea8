//! Where jdtls and its JDK are, and what jdtls is made of.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use astgen_core::Fault;
use itertools::Itertools;

const SERVER: &str = "org.eclipse.jdt.ls.core";
const JDT: &str = "org.eclipse.jdt.core";
const REFACTORINGS: &str = "org.eclipse.jdt.core.manipulation";

/// The programs that [`Eclipse`](super::Eclipse) runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Installation {
    /// The `java` of a JDK 21 or later.
    pub java: PathBuf,
    /// The same JDK's `javac`.
    pub javac: PathBuf,
    /// The folder of jdtls that has `plugins/`.
    pub jdtls: PathBuf,
    /// Where to keep what makes the next start quicker.
    pub cache: Option<PathBuf>,
}

impl Installation {
    /// Its cache is astgen's usual one.
    pub fn new(
        java: impl Into<PathBuf>,
        javac: impl Into<PathBuf>,
        jdtls: impl Into<PathBuf>,
    ) -> Self {
        let cache = astgen_process::cache_folder();
        Installation { java: java.into(), javac: javac.into(), jdtls: jdtls.into(), cache }
    }

    /// Sets another cache, or none.
    pub fn with_cache(self, cache: Option<PathBuf>) -> Self {
        Installation { cache, ..self }
    }

    /// The server runs in a folder of its own, where relative paths would lead nowhere.
    pub(super) fn absolute(&self) -> Installation {
        let folder = |it: &PathBuf| path::absolute(it).unwrap_or_else(|_| it.clone());
        let program = |it: &PathBuf| folder(&on_path(it).unwrap_or_else(|| it.clone()));
        Installation {
            java: program(&self.java),
            javac: program(&self.javac),
            jdtls: folder(&self.jdtls),
            cache: self.cache.as_ref().map(folder),
        }
    }
}

/// The program that a bare name stands for.
fn on_path(name: &Path) -> Option<PathBuf> {
    let folders = env::var_os("PATH").filter(|_| name.components().count() == 1)?;
    env::split_paths(&folders).map(|it| it.join(name)).find(|it| it.is_file())
}

/// The folder of jdtls that has `plugins/`. `path` is that folder, a conda prefix, or the launcher
/// script `jdtls` or a link to it.
pub fn jdtls_folder(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    let base = if path.is_dir() { &path } else { path.parent()?.parent()? };
    let folders = [base.to_owned(), base.join("libexec/jdtls"), base.join("libexec")];
    folders.into_iter().find(|it| Plugins::read(it).is_ok())
}

/// The jars of jdtls, each named `NAME_VERSION.jar`.
pub(super) struct Plugins(Vec<PathBuf>);

impl Plugins {
    pub(super) fn read(jdtls: &Path) -> Result<Plugins, Fault> {
        let entries = fs::read_dir(jdtls.join("plugins")).into_iter().flatten().flatten();
        let plugins = Plugins(entries.map(|it| it.path()).sorted().collect());
        if plugins.find(SERVER).is_none() {
            let folder = jdtls.display();
            return Err(Fault::Engine(format!(
                "{folder} is not jdtls: it has no plugins/{SERVER}"
            )));
        }
        Ok(plugins)
    }

    pub(super) fn jar(&self, name: &str) -> Option<&Path> {
        self.find(name).map(|(jar, _)| jar)
    }

    /// The jars that decide what a refactoring does.
    pub(super) fn with_refactorings(&self) -> Vec<PathBuf> {
        [SERVER, JDT, REFACTORINGS].iter().filter_map(|it| self.jar(it)).map_into().collect()
    }

    pub(super) fn versions(&self) -> String {
        let release = |name| {
            let version = self.find(name).map_or("unknown", |(_, version)| version);
            version.split('.').take(3).join(".")
        };
        format!("jdtls {} (JDT {})", release(SERVER), release(JDT))
    }

    fn find(&self, name: &str) -> Option<(&Path, &str)> {
        self.0.iter().find_map(|jar| {
            let rest = jar.file_name()?.to_str()?.strip_prefix(name)?;
            Some((jar.as_path(), rest.strip_prefix('_')?.strip_suffix(".jar")?))
        })
    }
}
