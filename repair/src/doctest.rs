//! A failing doctest is repaired in a stand-in: an integration test of the copy with the same code.
//! The stand-in's changes are then carried back to the comment.
//!
//! ```text
//! /// # use shop::fee;               #[test] fn doctest() {
//! /// assert_eq!(fee(), 2);    <->   use shop::fee;
//!                                    assert_eq!(fee(), 2);
//!                                    }
//! ```

use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// The name of the one test in a stand-in.
pub(crate) const TEST: &str = "doctest";
/// What ends each line of a stand-in that is not in the doctest.
const ADDED: &str = "// astgen";

/// The code of a doctest, and where it stands.
#[derive(Clone)]
pub(crate) struct Doctest {
    /// What stands before the code of each line: the comment's marker, and `# ` if the line is hidden.
    margins: Vec<String>,
    code: Vec<String>,
    /// The margin of a new line.
    margin: String,
    /// Its lines as they are written.
    written: String,
    /// How many equal texts come before it in its file.
    twins_before: usize,
}

impl Doctest {
    /// The one whose fence is on `line` of `text`, which is Rust or Markdown.
    pub(crate) fn at(text: &str, line: usize) -> Option<Doctest> {
        let lines = text.split_inclusive('\n').collect_vec();
        // rustdoc's line can be a little off, after an attribute or an empty line of comment.
        let is_fence = |line: &str| {
            ["```", "~~~"]
                .iter()
                .any(|it| line.trim_start_matches(['/', '!', '*', ' ', '\t']).starts_with(it))
        };
        let opening = [line.checked_sub(1)?, line, line.saturating_sub(2)]
            .into_iter()
            .find(|&at| lines.get(at).is_some_and(|it| is_fence(it)))?;
        let (margin, fence) = lines[opening].split_at(lines[opening].find(['`', '~'])?);
        if ["should_panic", "compile_fail"].iter().any(|it| fence.contains(it)) {
            return None;
        }
        let body = &lines[opening + 1..];
        let body = &body[..body.iter().position(|it| is_fence(it))?];
        let (margins, code) = body
            .iter()
            .map(|line| {
                let line = line.trim_end_matches(['\r', '\n']);
                let code = line
                    .strip_prefix(margin)
                    .or_else(|| line.trim_start().strip_prefix(margin.trim()))
                    .unwrap_or(line);
                let code = match code.trim_start() {
                    "#" => "",
                    escaped if escaped.starts_with("##") => &escaped[1..],
                    shown => shown.strip_prefix("# ").unwrap_or(code),
                };
                (line[..line.len() - code.len()].to_owned(), code.to_owned())
            })
            .unzip();
        let (written, start) =
            (body.concat(), lines[..=opening].iter().map(|it| it.len()).sum::<usize>());
        let twins_before = text[..start].matches(&written).count();
        Some(Doctest { margins, code, margin: margin.to_owned(), written, twins_before })
            .filter(|_| !body.is_empty())
    }

    /// The text of its stand-in, for a doctest of the library `name`.
    pub(crate) fn stand_in(&self, name: &str) -> String {
        let is_preamble = |line: &&String| {
            let line = line.trim_start();
            line.is_empty()
                || ["#![", "#[macro_use]", "extern crate ", "//"]
                    .iter()
                    .any(|it| line.starts_with(it))
        };
        let (preamble, body) = self.code.split_at(self.code.iter().take_while(is_preamble).count());
        let last = body.iter().rfind(|it| !it.trim().is_empty()).map_or("", |it| it.trim());
        let (open, close) = match () {
            () if body.iter().any(|it| it.contains("fn main(")) => (
                String::new(),
                format!("#[test] fn {TEST}() -> impl std::process::Termination {{ main() }}"),
            ),
            () if last.ends_with("(())") => (
                format!("#[test] fn {TEST}() -> Result<(), impl std::fmt::Debug> {{"),
                "}".to_owned(),
            ),
            () => (format!("#[test] fn {TEST}() {{"), ";}".to_owned()),
        };
        let is_declared = preamble.iter().any(|it| it.contains(&format!("extern crate {name}")));
        let library = if is_declared { String::new() } else { format!("extern crate {name}; ") };
        let (open, close) = ([format!("{library}{open} {ADDED}")], [format!("{close} {ADDED}")]);
        preamble.iter().chain(&open).chain(body).chain(&close).map(|it| format!("{it}\n")).collect()
    }

    /// The `text` of its file, with the code that its `stand_in` now has.
    pub(crate) fn carry_back(&self, stand_in: &str, text: &str) -> String {
        let new =
            stand_in.lines().filter(|it| !it.ends_with(ADDED)).map(str::to_owned).collect_vec();
        let line_end = if self.written.contains("\r\n") { "\r\n" } else { "\n" };
        let mut written = String::new();
        for (tag, old, added) in capture_diff_slices(Algorithm::Myers, &self.code, &new)
            .iter()
            .map(|it| it.as_tag_tuple())
        {
            for (offset, line) in new[added].iter().enumerate() {
                let replaced = old.clone().nth(offset).map(|at| &self.margins[at]);
                let margin = replaced
                    .filter(|it| tag == DiffTag::Equal || it.ends_with("# "))
                    .unwrap_or(&self.margin);
                let is_hiding = tag != DiffTag::Equal
                    && (line.trim() == "#" || line.trim_start().starts_with("# "));
                let line = if is_hiding { line.replacen('#', "##", 1) } else { line.clone() };
                let margin = if line.is_empty() && tag != DiffTag::Equal {
                    margin.trim_end()
                } else {
                    margin
                };
                written.extend([margin, &line, line_end]);
            }
        }
        match text.match_indices(&self.written).nth(self.twins_before) {
            Some((start, old)) => [&text[..start], &written, &text[start + old.len()..]].concat(),
            None => text.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Doctest;

    #[test]
    fn a_change_of_the_stand_in_comes_back_with_its_margins() {
        let comment = |code: &str| {
            format!("    /// ```rust\r\n    /// # use a::f;\r\n    ///\r\n{code}    /// ```\r\n")
        };
        let old = comment("    /// # let n = 1;\r\n    /// f(n, \"1\");\r\n");
        let text = format!("{old}fn f() {{}}\r\n{old}");
        let doctest = Doctest::at(&text, 8).unwrap();
        let stand_in = doctest.stand_in("a");
        assert!(stand_in.contains("\nuse a::f;\n\nlet n = 1;\n"), "{stand_in}");
        assert_eq!(doctest.carry_back(&stand_in, &text), text);
        let changed = stand_in.replace("= 1", "= 2").replace("\"1\"", "\"a\n# b\n\nc\"");
        let new = comment(
            "    /// # let n = 2;\r\n    /// f(n, \"a\r\n    /// ## b\r\n    ///\r\n    /// c\");\r\n",
        );
        assert_eq!(doctest.carry_back(&changed, &text), format!("{old}fn f() {{}}\r\n{new}"));
    }
}
