use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

/// A whole program, as files of text. Paths are relative and use `/`. Clones share the texts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Program {
    root: String,
    edition: String,
    files: BTreeMap<String, Arc<str>>,
}

impl Program {
    /// A program of one file, written in `edition` of its language.
    pub fn new(
        root: impl Into<String>,
        text: impl Into<String>,
        edition: impl Into<String>,
    ) -> Self {
        let root = root.into();
        let files = BTreeMap::from([(root.clone(), text.into().into())]);
        Program { root, edition: edition.into(), files }
    }

    /// The path of the file at which the compiler starts.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// The version of the language.
    pub fn edition(&self) -> &str {
        &self.edition
    }

    /// The text of the file at `path`.
    pub fn file(&self, path: &str) -> Option<&str> {
        self.files.get(path).map(|text| &**text)
    }

    /// Each path with its text: the root, then the others by path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        let others = self.files.iter().filter(|(path, _)| **path != self.root);
        let files = self.files.get_key_value(&self.root).into_iter().chain(others);
        files.map(|(path, text)| (path.as_str(), &**text))
    }

    /// Adds or replaces a file.
    pub fn set_file(&mut self, path: impl Into<String>, text: impl Into<String>) {
        self.files.insert(path.into(), text.into().into());
    }

    /// Removes a file other than the root, and returns its text.
    pub fn remove_file(&mut self, path: &str) -> Option<String> {
        if path == self.root { None } else { self.files.remove(path).map(|text| text.to_string()) }
    }

    /// Whether `path` names a file inside the program's folder, and so is safe to write to.
    pub fn is_inner_path(path: &str) -> bool {
        !path.contains(['\\', '\0']) && path.split('/').all(|part| !matches!(part, "" | "." | ".."))
    }
}
