//! The limit on nesting, which keeps a parser within its stack.

use astgen_core::TooDeep;

/// Parsers recurse for each open bracket, and for each operator of an expression.
const DEEPEST: usize = 2000;

/// Refuses `text` if it nests too deep, without parsing it.
pub(super) fn check(text: &str) -> Result<(), TooDeep> {
    let (mut outer, mut here, mut rest) = (Vec::<Level>::new(), Level::default(), text);
    while let Some(first) = rest.chars().next() {
        let (taken, left) = rest.split_at(inert(rest).unwrap_or(first.len_utf8()));
        let before = &text[..text.len() - rest.len()];
        match taken {
            "(" | "[" | "{" => {
                here.operators += 1;
                let inner = Level { around: here.depth(), ..Level::default() };
                outer.push(std::mem::replace(&mut here, inner));
            }
            ")" | "]" | "}" => {
                here = outer.pop().unwrap_or(here);
                if taken == "}" && !continues(left) {
                    (here.operators, here.lists) = (0, 0);
                }
            }
            ";" => (here.operators, here.lists) = (0, 0),
            "," => here.operators = 0,
            "<" if !before.ends_with([' ', '<']) && !left.starts_with(['<', '=']) => {
                here.lists += 1
            }
            ">" if here.lists > 0 => here.lists -= 1,
            "|" if before.trim_end().ends_with('|') && before.ends_with(char::is_whitespace) => {
                here.lists += 1
            }
            // The `..=` of a range counts once.
            "." | "=" if before.ends_with('.') && !left.starts_with('.') => {}
            "as" | "become" | "break" | "if" | "let" | "match" | "return" | "while" | "yield" => {
                here.operators += 1
            }
            _ => {
                here.operators +=
                    usize::from(taken.len() == 1 && first != '_' && first.is_ascii_punctuation())
            }
        }
        if here.depth() > DEEPEST {
            return Err(TooDeep::new(before.split('\n').count(), DEEPEST));
        }
        rest = left;
    }
    Ok(())
}

/// The inside of a bracket.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The depth at the bracket.
    around: usize,
    /// Since the last comma.
    operators: usize,
    /// Generic arguments that are open, and closures of closures, whose commas end nothing.
    lists: usize,
}

impl Level {
    fn depth(self) -> usize {
        self.around + self.operators + self.lists
    }
}

/// Whether an expression goes on after a block. Signs that can also start a pattern need a space.
fn continues(after_block: &str) -> bool {
    let next = after_block.trim_start();
    next.starts_with(['.', '?', '+', '=', '%', '^', '>'])
        || ["else", "as ", "- ", "* ", "/ ", "& ", "&& ", "|| ", "< ", "!="]
            .iter()
            .any(|it| next.starts_with(it))
}

/// The length of the comment, literal or word that `rest` starts with.
fn inert(rest: &str) -> Option<usize> {
    let up_to = |from: usize, end: &str| {
        rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
    };
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    if ["r", "br", "cr"].contains(&&rest[..word]) {
        let quote = rest.len() - rest[word..].trim_start_matches('#').len();
        if rest[quote..].starts_with('"') {
            return Some(up_to(quote + 1, &format!("\"{}", &rest[word..quote])));
        }
    }
    match rest.as_bytes() {
        _ if word > 0 => Some(word),
        [b'/', b'/', ..] => Some(up_to(2, "\n")),
        [b'/', b'*', ..] => Some(block_comment(rest.as_bytes())),
        [b'"', inside @ ..] => {
            let mut is_escaped = false;
            let end = inside.iter().position(|&byte| {
                let is_end = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                is_end
            });
            Some(end.map_or(rest.len(), |at| at + 2))
        }
        [b'\'', b'\\', escaped, ..] if escaped.is_ascii() => Some(up_to(3, "'")),
        [b'\'', ..] => rest.char_indices().nth(2).filter(|it| it.1 == '\'').map(|(at, _)| at + 1),
        _ => None,
    }
}

fn block_comment(rest: &[u8]) -> usize {
    let (mut at, mut open) = (2, 1usize);
    while open > 0 && at < rest.len() {
        (at, open) = match rest[at..] {
            [b'/', b'*', ..] => (at + 2, open + 1),
            [b'*', b'/', ..] => (at + 2, open - 1),
            _ => (at + 1, open),
        };
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_nests() {
        let is_deep = |start: &str, unit: &str, end: &str| {
            check(&format!("{start}{}{end}", unit.repeat(2 * DEEPEST))).is_err()
        };
        for unit in [
            "(",
            "!",
            ".b()",
            "(\")\",",
            "(')',",
            "(/*)*/,",
            "(r#\"\")\"#,",
            "return ",
            "if a {} else ",
            "{1} + ",
            "{1} - ",
            "{a} && ",
            "|a,b| ",
            "R<u8,",
        ] {
            assert!(is_deep("", unit, ""), "{unit}");
        }
        for (start, unit, end) in [
            ("\"\\\"", "-", "\""),
            ("/* /* */", "(", "*/"),
            ("//", "(", ""),
            ("[", "-1,", "]"),
            ("[", "a < b, f::<u8, u8>(), a<<1, |a, b| a,", "]"),
            ("", "fn f<'a>() { if a {} }", ""),
        ] {
            assert!(!is_deep(start, unit, end), "{start}{unit}");
        }
    }
}
