//! What the copy of the workspace holds.

use std::fs;

use astgen_cargo::{Error as IoError, Target};
use itertools::Itertools;

use super::Suite;
use crate::{Error, edit::Texts, source::Sources};

impl Suite {
    /// Sources that are read as the copy has them before any value is repaired.
    pub(crate) fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        sources.overlay = self.written.clone().into_iter().chain(self.base.clone()).collect();
        sources
    }

    /// Makes the copy the user's source with the `base` and then `texts`, and nothing else.
    pub(crate) fn write_copy(&mut self, texts: &Texts) -> Result<(), Error> {
        for path in texts.keys().chain(self.base.keys()).chain(&self.hidden) {
            if !self.written.contains_key(path) {
                let file = self.scratch.root().join(path);
                let first =
                    if file.exists() { fs::read_to_string(&file) } else { Ok(String::new()) };
                self.written.insert(path.clone(), first.map_err(IoError::at(file))?);
            }
        }
        for (path, first) in &self.written {
            let text = texts.get(path).or(self.base.get(path)).unwrap_or(first);
            let hidden = self.hidden.contains(path).then(|| self.without_tests(path, text));
            self.scratch.write(path, hidden.as_ref().unwrap_or(text))?;
        }
        Ok(())
    }

    /// The `text` of the root file at `path`, such that it builds as a program with no tests.
    fn without_tests(&self, path: &str, text: &str) -> String {
        let targets = self.workspace.packages().iter().flat_map(|it| &it.targets);
        let own = targets
            .filter(|it| self.workspace.relative(&it.src_path).is_some_and(|it| it == path))
            .collect_vec();
        match own.into_iter().all(Target::is_test) {
            true => "fn main() {}".to_owned(),
            false => format!("#![cfg(not(test))] {}", text.trim_start_matches('\u{feff}')),
        }
    }
}
