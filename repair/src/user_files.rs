//! From the texts of the copy to those of the user's files, and to a diff of them.

use similar::TextDiff;

use crate::{doctest::Doctest, edit::Texts, failing::Failing};

/// A file that only the copy has, in which a doctest is repaired.
pub(crate) struct StandIn {
    pub(crate) path: String,
    /// The doctest as it is reported. Its target is the file that holds it.
    pub(crate) test: Failing,
    pub(crate) doctest: Doctest,
}

#[derive(Default)]
pub(crate) struct UserFiles {
    /// What each file that may be changed held when it was read.
    pub(crate) originals: Texts,
    pub(crate) stand_ins: Vec<StandIn>,
}

impl UserFiles {
    /// Notes the `text` of the file at `path`, unless an earlier one is known.
    pub(crate) fn note(&mut self, path: &str, text: &str) {
        if self.stand_in(path).is_none() {
            self.originals.entry(path.to_owned()).or_insert_with(|| text.to_owned());
        }
    }

    pub(crate) fn stand_in(&self, path: &str) -> Option<&StandIn> {
        self.stand_ins.iter().find(|it| it.path == path)
    }

    /// `test` as the user knows it.
    pub(crate) fn reported(&self, test: &Failing) -> Failing {
        self.stand_in(&test.target).map_or(test, |it| &it.test).clone()
    }

    /// `reason` with each stand-in's place given as that of its doctest.
    pub(crate) fn reworded(&self, test: &Failing, reason: String) -> String {
        let Some(stand_in) = self.stand_in(&test.target) else { return reason };
        let mut parts = reason.split(&stand_in.path);
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |done, rest| {
            let after = rest.trim_start_matches(|c: char| c == ':' || c.is_ascii_digit());
            let colon = if rest[..rest.len() - after.len()].ends_with(':') { ":" } else { "" };
            format!("{done}{}{colon}{after}", stand_in.test.target)
        })
    }

    /// What the user's files hold if the copy's hold `texts`.
    pub(crate) fn texts(&self, mut texts: Texts) -> Texts {
        // From the last, so that a doctest is still told from an equal one before it.
        for StandIn { path, test, doctest } in self.stand_ins.iter().rev() {
            if let Some(stand_in) = texts.remove(path) {
                let host = texts.get(&test.target).unwrap_or(&self.originals[&test.target]);
                texts.insert(test.target.clone(), doctest.carry_back(&stand_in, host));
            }
        }
        texts
    }

    /// The unified diff between two states of the copy, from the workspace's root.
    pub(crate) fn diff(&self, before: Texts, after: Texts) -> String {
        let before = self.texts(before);
        let diffs = self.texts(after).into_iter().map(|(path, new)| {
            let old = before.get(&path).unwrap_or(&self.originals[&path]);
            let names = ["a", "b"].map(|side| format!("{side}/{path}"));
            TextDiff::from_lines(old, &new).unified_diff().header(&names[0], &names[1]).to_string()
        });
        diffs.collect()
    }
}
