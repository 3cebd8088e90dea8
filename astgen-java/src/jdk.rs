//! Finds a JDK.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use astgen_core::Fault;

/// jdtls needs this, and programs are written in it.
pub(crate) const LEAST_VERSION: u32 = 21;

/// A Java development kit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jdk {
    home: PathBuf,
    version: String,
}

impl Jdk {
    /// The first that is new enough: the one that was installed with `jdtls`, then that of `JAVA_HOME`,
    /// then those on the path.
    pub fn find(jdtls: Option<&Path>) -> Result<Jdk, Fault> {
        let beside =
            jdtls.into_iter().flat_map(|it| it.ancestors().take(3)).map(|it| it.join("lib/jvm"));
        let path = env::var_os("PATH").unwrap_or_default();
        let on_path = env::split_paths(&path).filter_map(|folder| {
            Some(folder.join("javac").canonicalize().ok()?.parent()?.parent()?.to_owned())
        });
        let homes = beside.chain(env::var_os("JAVA_HOME").map(PathBuf::from)).chain(on_path);
        let (usable, old): (Vec<_>, Vec<_>) =
            homes.filter_map(Jdk::at).partition(Jdk::is_new_enough);
        usable.into_iter().next().ok_or_else(|| {
            let found = old.first().map(|it| format!(", and {} has {}", it.home.display(), it.version));
            Fault::Compiler(format!(
                "Java needs a JDK {LEAST_VERSION} or later{}\n  set JAVA_HOME to one; conda-forge's `jdtls` brings its own",
                found.unwrap_or_default()
            ))
        })
    }

    fn at(home: PathBuf) -> Option<Jdk> {
        let release = fs::read_to_string(home.join("release")).ok()?;
        let version = release.lines().find_map(|it| it.strip_prefix("JAVA_VERSION="))?;
        Some(Jdk { version: version.trim_matches('"').to_owned(), home })
            .filter(|it| it.javac().is_file())
    }

    fn is_new_enough(&self) -> bool {
        let major = self.version.split(|c: char| !c.is_ascii_digit()).next();
        major.and_then(|it| it.parse().ok()).is_some_and(|it: u32| it >= LEAST_VERSION)
    }

    /// Such as `25.0.2`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The launcher.
    pub fn java(&self) -> PathBuf {
        self.home.join("bin/java")
    }

    /// The compiler.
    pub fn javac(&self) -> PathBuf {
        self.home.join("bin/javac")
    }
}
