//! Cases from outside the catalog.

use std::path::PathBuf;

use astgen_core::{Bounds, BoxGen, Case, Refactoring};
use serde::{Deserialize, Serialize};

/// What the user named in place of the catalog's generators.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Origin {
    /// A crate, or files that stand alone.
    Code(PathBuf),
    /// A generator file or a grammar.
    Generator {
        /// The file.
        path: PathBuf,
        /// For a grammar.
        bounds: Bounds,
    },
}

impl Origin {
    /// The dimension that names a place in real code, such as `src/lib.rs:12:5`.
    pub const SITE: &str = "site";
}

type Cases = dyn Fn(&dyn Refactoring) -> BoxGen<Case> + Send + Sync;

/// The cases that an [`Origin`] holds.
pub struct Supply {
    pub(crate) cases: Box<Cases>,
    pub(crate) digest: String,
    pub(crate) set_aside: Vec<SetAside>,
    /// What makes a run on these cases less telling than it seems.
    pub warnings: Vec<String>,
}

impl Supply {
    /// `contents` are all that decides the cases, so that a run is not resumed on others.
    pub fn new<'t>(
        contents: impl IntoIterator<Item = &'t str>,
        cases: impl Fn(&dyn Refactoring) -> BoxGen<Case> + Send + Sync + 'static,
    ) -> Self {
        let hash = contents
            .into_iter()
            .fold(0, |hash, text| xxhash_rust::xxh3::xxh3_64_with_seed(text.as_bytes(), hash));
        let digest = format!("{hash:016x}");
        Supply { cases: Box::new(cases), digest, set_aside: Vec::new(), warnings: Vec::new() }
    }

    /// Records that the file `path` gives no cases.
    pub fn set_aside(&mut self, path: String, reason: Unfit, detail: String) {
        self.set_aside.push(SetAside { path, reason, detail });
    }
}

/// A file of real code that was not tested on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SetAside {
    /// Which.
    pub path: String,
    /// Why.
    pub reason: Unfit,
    /// One line, such as the compiler's error.
    pub detail: String,
}

/// Why a program is no fit input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unfit {
    /// It cannot be read, does not build, or does not end.
    Invalid,
    /// It does something else each time.
    Nondeterministic,
}
