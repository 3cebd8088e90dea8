//! Cases from outside the catalog.

use std::path::PathBuf;

use astgen_core::{Bounds, BoxGen, Case, Refactoring};
use serde::{Deserialize, Serialize};

/// What the user named in place of the catalog's generators.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CaseOrigin {
    /// A project, or files that stand alone.
    Code(PathBuf),
    /// A generator file or a grammar.
    Generator {
        /// The file.
        path: PathBuf,
        /// For a grammar.
        bounds: Bounds,
    },
    /// A grammar, whose strings are built by their paths.
    Grammar {
        /// The file.
        path: PathBuf,
        /// The rule that the user named.
        start: Option<String>,
        /// The format that the user named.
        format: Option<String>,
        /// Whether two parsers have to print the same.
        compares_output: bool,
    },
    /// A fixture, whose variations are tried.
    Around(PathBuf),
}

impl CaseOrigin {
    /// The dimension that names a place in real code, such as `src/lib.rs:12:5`.
    pub const SITE: &str = "site";
    /// The dimension that repeats a case, each time with the next of its variations. Its choices are
    /// numbers from 0.
    pub const ROUND: &str = "round";
}

type CasesOf = dyn Fn(&dyn Refactoring) -> BoxGen<Case> + Send + Sync;

/// The cases that a [`CaseOrigin`] holds.
pub struct CaseSource {
    pub(crate) cases: Box<CasesOf>,
    pub(crate) digest: String,
    pub(crate) skipped: Vec<SkippedFile>,
    /// What makes a run on these cases less telling than it seems.
    pub warnings: Vec<String>,
    /// Every lint that its cases could have set off.
    pub lints: Vec<String>,
}

impl CaseSource {
    /// `contents` must hold all that decides the cases. A run is resumed only if their hash is the same.
    pub fn new<'t>(
        contents: impl IntoIterator<Item = &'t str>,
        cases: impl Fn(&dyn Refactoring) -> BoxGen<Case> + Send + Sync + 'static,
    ) -> Self {
        let hash = contents
            .into_iter()
            .fold(0, |hash, text| xxhash_rust::xxh3::xxh3_64_with_seed(text.as_bytes(), hash));
        let digest = format!("{hash:016x}");
        CaseSource {
            cases: Box::new(cases),
            digest,
            skipped: Vec::new(),
            warnings: Vec::new(),
            lints: Vec::new(),
        }
    }

    /// Records that the file `path` gives no cases.
    pub fn skip(&mut self, path: String, reason: SkipReason, detail: String) {
        self.skipped.push(SkippedFile { path, reason, detail });
    }
}

/// A file of real code that was not tested on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkippedFile {
    /// Which.
    pub path: String,
    /// Why.
    pub reason: SkipReason,
    /// One line, such as the compiler's error.
    pub detail: String,
}

/// Why a file of real code cannot be tested on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SkipReason {
    /// It cannot be read, does not build, or does not end.
    Invalid,
    /// It does something else each time.
    Nondeterministic,
}
