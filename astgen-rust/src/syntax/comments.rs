//! Finds a comment that an edit lost.
//!
//! ```text
//! a /* why */ .then_some(1).unwrap_or(2)    ->  if a { 1 } else { 2 }
//! ```
//!
//! A tool may move a comment, reflow it or turn it into another kind, so only its words count. One
//! that goes with the code that it describes is not lost.

use std::{collections::HashSet, ops::Range};

use astgen_core::{Program, Target};
use itertools::Itertools;

use super::{
    diagnosis::kind,
    token::{Kind, Token, written_tokens},
    tree::{Node, Syntax, Tree, holds},
    words,
};

/// The first line of a comment that is lost, and the kind of syntax in which it stood.
pub(super) fn lost(before: &Program, after: &Program) -> Option<(String, String)> {
    let may_lose = |(path, text): &(&str, &str)| {
        after.file(path) != Some(text) && (text.contains("//") || text.contains("/*"))
    };
    let mut suspects = Vec::new();
    for (path, text) in before.files().filter(may_lose) {
        for gap in gaps(text)? {
            let lines = text[gap.clone()].lines().map(str::trim);
            let gone = lines.filter(|line| !after.files().any(|(_, it)| it.contains(line)));
            suspects.extend(gone.map(|line| (line, Target::new(path, gap.clone()))));
        }
    }
    if suspects.is_empty() {
        return None;
    }
    let kept = prose(before, after)?;
    let is_missing = |line: &str| {
        let found =
            words(line).filter(|it| !it.is_empty()).map(|it| kept.contains(it)).collect_vec();
        !found.is_empty() && 2 * found.iter().filter(|it| **it).count() <= found.len()
    };
    let (old, new) = (Tree::of(before), Tree::of(after));
    let (line, gap) = suspects
        .into_iter()
        .find(|(line, gap)| is_missing(line) && !goes_with_its_code(line, gap, &old, &new))?;
    let site = old.around(&gap).next().map_or("a file", kind);
    Some((line.to_owned(), site.to_owned()))
}

/// The stretches between tokens that are not blank. `None` if `text` cannot be split into tokens.
fn gaps(text: &str) -> Option<Vec<Range<usize>>> {
    let tokens = written_tokens(text)?;
    let starts = [0].into_iter().chain(tokens.iter().map(|it| it.range().end));
    let ends = tokens.iter().map(|it| it.range().start).chain([text.len()]);
    let gaps = starts.zip(ends).map(|(start, end)| start..end);
    Some(gaps.filter(|it| text.get(it.clone()).is_some_and(|it| !it.trim().is_empty())).collect())
}

/// The words in the lines of comments and in the strings that are new in `after`.
fn prose<'p>(before: &Program, after: &'p Program) -> Option<HashSet<&'p str>> {
    let mut prose = HashSet::new();
    for (path, text) in after.files().filter(|(path, text)| before.file(path) != Some(text)) {
        let old = before.file(path).unwrap_or_default();
        let is_new_string = |it: &Token| it.kind == Kind::Literal && !old.contains(&it.text);
        let strings = written_tokens(text)?.into_iter().filter(is_new_string).map(|it| it.range());
        let old_lines: HashSet<_> =
            gaps(old)?.into_iter().flat_map(|it| old[it].lines()).map(str::trim).collect();
        let lines = gaps(text)?.into_iter().chain(strings).flat_map(|it| text[it].lines());
        prose.extend(lines.filter(|it| !old_lines.contains(it.trim())).flat_map(words));
    }
    Some(prose)
}

/// Whether the `line` of a comment in `gap` describes something that the result no longer has.
fn goes_with_its_code(line: &str, gap: &Target, old: &Tree<'_>, new: &Tree<'_>) -> bool {
    let is_part = |it: &&Node| {
        !matches!(
            it.syntax,
            Syntax::Expression(_) | Syntax::Pattern(_) | Syntax::Type(_) | Syntax::Block
        )
    };
    let ends_a_line = line.starts_with("//")
        && old.text(gap).trim_start_matches([' ', '\t']).starts_with(line)
        && old.text(&Target::new(&gap.file, 0..gap.range.start)).ends_with([',', ';']);
    let is_beside = |it: &&Node| {
        let between = Target::new(&gap.file, it.place.range.end..gap.range.start);
        let trails =
            between.range.start <= between.range.end && matches!(old.text(&between), "" | ",");
        let is_on_its_line = !old.text(gap).trim_start_matches(' ').starts_with(['\r', '\n']);
        it.place.file == gap.file
            && (it.place.range.start == gap.range.end && !ends_a_line || trails && is_on_its_line)
    };
    let is_in_body = |owner: &Node| {
        let inner = old.around(gap).take_while(|it| holds(&owner.place, &it.place));
        { inner }.any(|it| matches!(it.syntax, Syntax::Expression(_) | Syntax::Block))
    };
    let beside = old.nodes.iter().filter(is_part).filter(is_beside);
    let mut owners = beside.chain(old.around(gap).find(is_part));
    owners.any(|it| is_deleted(it, old, new) || !is_in_body(it) && is_undeclared(it, old, new))
}

/// Whether every word and literal of `node` has gone.
fn is_deleted(node: &Node, old: &Tree<'_>, new: &Tree<'_>) -> bool {
    let count = |tree: &Tree<'_>, text: &str| {
        tree.tokens.iter().flat_map(|it| &it.1).filter(|it| it.text == text).count()
    };
    let own = old.tokens_in(&node.place).iter().filter(|it| it.is_text()).counts_by(|it| &it.text);
    own.into_iter().all(|(text, times)| count(new, text) + times <= count(old, text))
}

/// Whether the result lacks the first declaration in `node`, as it does once that is inlined.
fn is_undeclared(node: &Node, old: &Tree<'_>, new: &Tree<'_>) -> bool {
    let first = old.nodes.iter().filter(|it| holds(&node.place, &it.place)).find_map(Node::name);
    let count = |tree: &Tree<'_>| tree.nodes.iter().filter(|it| it.name() == first).count();
    let declares = !matches!(node.syntax, Syntax::Statement(syn::Stmt::Expr(..)) | Syntax::Arm(_));
    declares && first.is_some() && count(new) < count(old)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_lost_only_if_its_words_go_and_its_code_stays() {
        for (before, after, expected) in [
            ("f(1 /* why */ + 2);", "f(3 + 2);", Some("/* why */")),
            ("// one\n// two\nf(1);", "// one\nf(1);", Some("// two")),
            ("f(1); // why\n", "g(1);", Some("// why")),
            ("let a = 1 /* why */ + 2; f(a);", "f(1 + 2);", Some("/* why */")),
            ("f(\"why\" /* why */);", "f(\"why\");", Some("/* why */")),
            ("f(1 /* why not */);", "// why\n// not\nf(1);", None),
            ("/// Why not.\nstruct S;", "#[doc = \"Why not.\"] struct S;", None),
            ("f(1);\n// why\ng(2);", "f(1);", None),
            ("f(1); if no { g(/* why */ 2); }", "f(1);", None),
            ("// why\nlet a = 1; f(a);", "f(1);", None),
            ("f(1); // why\ng(2);", "f(1);", Some("// why")),
            ("// why not\nf(1 /* why */);", "// why not\nf(1);", Some("/* why */")),
            ("f(1 /* .. */);", "f(1);", None),
            ("f(\"// why\");", "f(\"\");", None),
        ] {
            let [old, new] = [before, after]
                .map(|it| Program::new("main.rs", format!("fn main() {{\n{it}\n}}"), "2021"));
            assert_eq!(lost(&old, &new).map(|it| it.0).as_deref(), expected, "{before}");
        }
    }
}
