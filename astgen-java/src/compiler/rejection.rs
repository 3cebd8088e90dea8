//! javac's errors, as the shared JVM sends them.

use std::collections::HashSet;

use astgen_core::{CompileError, Place, Program};
use itertools::Itertools;

/// The first error, which holds the later ones.
pub(super) fn rejection(fields: &[Vec<u8>], program: &Program) -> Option<CompileError> {
    let texts = fields.iter().map(|it| String::from_utf8_lossy(it));
    let mut errors = texts.tuples().map(|(key, path, line, start, end, message)| {
        let text = program.file(&path).unwrap_or_default();
        let mut place = line.parse().ok().map(|line| Place::new(&*path, line));
        let offsets = [start, end].map(|it| byte_offset(text, it.parse().ok()?));
        if let (Some(place), [Some(start), Some(end)]) = (&mut place, offsets) {
            place.bytes = Some(start..end);
        }
        let shown = place.as_ref().and_then(|it| text.lines().nth(it.line.checked_sub(1)?));
        let rendered = format!("{path}:{line}: error: {message}\n{}\n", shown.unwrap_or_default());
        CompileError::new(Some(key.into_owned()), one_line(&message, program), rendered).at(place)
    });
    let mut first = errors.next()?;
    first.later = errors.collect();
    Some(first)
}

fn byte_offset(text: &str, units: usize) -> Option<usize> {
    let ends = text.chars().scan((0, 0), |(bytes, units), c| {
        (*bytes, *units) = (*bytes + c.len_utf8(), *units + c.len_utf16());
        Some((*bytes, *units))
    });
    [(0, 0)].into_iter().chain(ends).find(|it| it.1 == units).map(|it| it.0)
}

/// The first line of `message`, with all that is particular to the program in backticks. Failures are
/// grouped by what is outside them, and javac quotes nothing.
fn one_line(message: &str, program: &Program) -> String {
    /// The words of javac's own that a program may well have too, as keywords or in a comment.
    const PROSE: &str = "abstract an and as be cannot class default enum file final for from has in \
        interface is method named new not of or package private protected public record return should \
        static the this to type variable";
    /// After these, `a` is the article.
    const BEFORE_ARTICLE: [&str; 7] = ["assign", "be", "from", "in", "is", "not", "with"];
    let is_sign = |c: char| !c.is_alphanumeric() && c != '_';
    let own: HashSet<_> = program.files().flat_map(|(_, text)| text.split(is_sign)).collect();
    let is_particular = |word: &str| {
        let is_primitive =
            ["boolean", "byte", "char", "double", "float", "int", "long", "short"].contains(&word);
        is_primitive
            || own.contains(word) && !PROSE.split(' ').any(|it| it == word)
            || word.contains(|c: char| !c.is_ascii_lowercase() && c != '-')
    };
    let line = message.lines().next().unwrap_or_default();
    let symbol =
        message.lines().find_map(|it| it.trim().strip_prefix("symbol:")).unwrap_or_default();
    // What cannot be found may be in no file.
    let symbol =
        symbol.trim().split_once(' ').map(|(kind, name)| format!("{kind} `{}`", name.trim()));
    let quote = |(before, word): (&str, &str)| {
        let bare = word.trim_end_matches([':', ';', ',']);
        if !is_particular(bare)
            || bare.is_empty()
            || bare == "a" && BEFORE_ARTICLE.contains(&before)
        {
            return word.to_owned();
        }
        format!("`{}`{}", bare.trim_matches('\''), &word[bare.len()..])
    };
    let words = [""].into_iter().chain(line.split(' ')).tuple_windows().map(quote);
    words.chain(symbol).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_types_are_quoted() {
        let one_line =
            |message| one_line(message, &Program::new("Main.java", "final int size;", ""));
        assert_eq!(
            one_line("cannot assign to final variable size"),
            "cannot assign to final variable `size`"
        );
        let lossy = "incompatible types: possible lossy conversion from int to byte";
        assert_eq!(
            one_line(lossy),
            "incompatible types: possible lossy conversion from `int` to `byte`"
        );
        let missing = "cannot find symbol\n  symbol:   variable size\n  location: class p.A";
        assert_eq!(one_line(missing), "cannot find symbol variable `size`");
    }

    #[test]
    fn the_words_of_javac_are_not_quoted_whatever_the_program_has() {
        let program = Program::new("Main.java", "int a; // may be in a file", "");
        for (message, expected) in [
            ("not a statement", "not a statement"),
            (
                "variable a might not have been initialized",
                "variable `a` might not have been initialized",
            ),
            (
                "class A is public, should be declared in a file named A.java",
                "class `A` is public, should be declared in a file named `A.java`",
            ),
            ("';' expected", "`;` expected"),
        ] {
            assert_eq!(one_line(message, &program), expected);
        }
    }

    #[test]
    fn an_offset_in_utf_16_becomes_one_in_bytes() {
        assert_eq!(
            [0, 1, 2, 3, 4].map(|it| byte_offset("é😀x", it)),
            [Some(0), Some(2), None, Some(6), Some(7)]
        );
    }
}
