//! Finds a comment that an engine dropped from code that it kept.

use astgen_core::Program;
use itertools::Itertools;

use super::{
    diagnosis::kind_in_words,
    tree::{Node, Tree},
};

/// The code around a comment is this many tokens on each side.
const AROUND: usize = 3;

/// A comment of `before` that `after` lacks although the code around it is still there, and the kind
/// of syntax in which it stood.
pub(crate) fn lost_comment(before: &Program, after: &Program) -> Option<(String, String)> {
    let before = Tree::of(before).filter(|it| !it.comments().is_empty())?;
    let after = Tree::of(after)?;
    let squeezed = |text: &str| text.split_whitespace().join("");
    let kept = after.comments().iter().map(|(_, text)| squeezed(text)).collect_vec();
    let [old, new] = [&before, &after].map(|it| it.tokens().map(Node::text).collect_vec());
    // A refactoring rewrites the names and tags in documentation.
    let plain = before.comments().iter().filter(|(_, text)| !text.starts_with("/**"));
    plain.filter(|(_, text)| !kept.contains(&squeezed(text))).find_map(|(place, text)| {
        let next = before
            .tokens()
            .position(|it| it.path() == place.file && it.start() >= place.range.end)?;
        let around = &old[next.saturating_sub(AROUND)..old.len().min(next + AROUND)];
        let count =
            |tokens: &[&str]| tokens.windows(around.len()).filter(|it| *it == around).count();
        let site = before.at(place).map_or("a file", kind_in_words);
        (count(&new) >= count(&old)).then(|| (text.trim_end().to_owned(), site.to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::samples::program;

    #[test]
    fn a_comment_is_lost_only_if_its_code_stays() {
        let before = program("class A { int f = m(1, /* why */ 2); }");
        let lost = |after| lost_comment(&before, &program(after));
        let expected = ("/* why */".to_owned(), "an argument list".to_owned());
        assert_eq!(lost("class B { int g = m(1, 2); }"), Some(expected));
        assert_eq!(lost("class A { /*  why */ int f = m(1, 2); }"), None);
        assert_eq!(lost("class A { int f = 3; }"), None);
    }
}
