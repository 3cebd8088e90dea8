//! The tokens of a grammar's text.

use std::collections::HashSet;

use super::{CharClass, GrammarError, Terminal, TextPosition};

const DEFINES: [&str; 6] = ["::=", ":=", "->", "→", "=", ":"];
const COMMENTS: [(&str, &str); 4] = [("(*", "*)"), ("/*", "*/"), ("//", "\n"), ("#", "\n")];
/// Of a class, in bytes.
const LONGEST: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Name(String),
    Terminal(Terminal),
    Defines,
    Empty,
    Sign(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'t> {
    pub(super) kind: TokenKind,
    pub(super) text: &'t str,
    pub(super) place: TextPosition,
}

/// `text` has `\n` alone between its lines.
pub(super) fn lex(text: &str) -> Result<Vec<Token<'_>>, GrammarError> {
    // `[sign]` is an option if `sign` is a rule, and otherwise a class.
    let defined = text.split(['\n', ';']).filter_map(|line| {
        let (name, length) = name(line.trim_start())?;
        DEFINES
            .iter()
            .any(|it| line.trim_start()[length..].trim_start().starts_with(it))
            .then_some(name)
    });
    let defined: HashSet<_> = defined.collect();

    let (mut rest, mut place, mut tokens) = (text, TextPosition { line: 1, column: 1 }, Vec::new());
    while !rest.is_empty() {
        let (kind, length) = next(rest, &defined).or_else(|problem| place.error(problem))?;
        let text;
        (text, rest) = rest.split_at(length);
        tokens.extend(kind.map(|kind| Token { kind, text, place }));
        place = match text.rsplit_once('\n') {
            Some((_, last)) => TextPosition {
                line: place.line + text.matches('\n').count(),
                column: last.chars().count() + 1,
            },
            None => TextPosition { column: place.column + text.chars().count(), ..place },
        };
    }
    Ok(tokens)
}

/// The token that `rest` starts with, or none for space and comments, and its length.
fn next(rest: &str, defined: &HashSet<&str>) -> Result<(Option<TokenKind>, usize), String> {
    let first = rest.chars().next().unwrap_or_default();
    if let Some((c, length)) = code_point(rest) {
        return Ok((Some(TokenKind::Terminal(Terminal::Text(c.to_string()))), length));
    }
    if let Some(word) =
        rest.strip_prefix("#x").and_then(|it| it.split(|c: char| !c.is_alphanumeric()).next())
        && !word.is_empty()
        && word.chars().all(|c| c.is_ascii_hexdigit())
    {
        return Err(format!("`#x{word}` is no character"));
    }
    if let Some((open, close)) = COMMENTS.iter().find(|(open, _)| rest.starts_with(open)) {
        let end = rest[open.len()..].find(close).map(|at| open.len() + at + close.len());
        let end = end.or((*close == "\n").then_some(rest.len()));
        return Ok((None, end.ok_or_else(|| format!("this comment has no `{close}`"))?));
    }
    if let Some(sign) = DEFINES.iter().find(|it| rest.starts_with(*it)) {
        return Ok((Some(TokenKind::Defines), sign.len()));
    }
    let (kind, length) = match (first, name(rest)) {
        _ if first.is_whitespace() || first == ',' => return Ok((None, first.len_utf8())),
        (_, Some(("ε" | "ϵ", length))) => (TokenKind::Empty, length),
        (_, Some((name, length))) => (TokenKind::Name(name.to_owned()), length),
        ('"' | '\'', _) => quoted_or_range(rest)?,
        ('[', _) if !is_option(&rest[1..], defined) => class(rest)?,
        ('|' | ';' | '.' | '?' | '*' | '+' | '(' | ')' | '[' | ']' | '{' | '}', _) => {
            (TokenKind::Sign(first), 1)
        }
        _ => return Err(format!("`{first}` means nothing here; put it in quotes if it is text")),
    };
    Ok((Some(kind), length))
}

/// A bare name or one in angle brackets, and its length.
fn name(rest: &str) -> Option<(&str, usize)> {
    if let Some(inside) = rest.strip_prefix('<') {
        let end = inside.find(['>', '<', '\n', '"']).filter(|&at| inside[at..].starts_with('>'))?;
        return Some((inside[..end].trim(), end + 2)).filter(|(name, _)| !name.is_empty());
    }
    let end = rest.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).unwrap_or(rest.len());
    let word = rest[..end].trim_end_matches('-');
    word.starts_with(|c: char| c.is_alphabetic() || c == '_').then_some((word, word.len()))
}

/// Whether the `[` before `inside` opens an option, as in ISO's EBNF, and not a class.
fn is_option(inside: &str, defined: &HashSet<&str>) -> bool {
    let trimmed = inside.trim_start();
    let is_spaced = trimmed.len() < inside.len();
    let until_bracket =
        trimmed[..trimmed.floor_char_boundary(LONGEST)].split(']').next().unwrap_or_default();
    match (name(trimmed), trimmed.chars().next()) {
        (Some((name, _)), _) => defined.contains(name) || is_spaced && until_bracket.ends_with(' '),
        (_, Some('"' | '\'')) => is_spaced || quoted(until_bracket).is_some(),
        (_, Some('(' | '[' | '{')) => is_spaced,
        _ => false,
    }
}

fn class(rest: &str) -> Result<(TokenKind, usize), String> {
    let mut end = 1;
    while !rest[end..].starts_with(']') {
        let next = rest[end..]
            .chars()
            .next()
            .filter(|&c| c != '\n' && end < LONGEST)
            .ok_or("this class has no `]`")?;
        end += escaped(&rest[end..]).map_or(next.len_utf8(), |(_, length)| length);
    }
    Ok((
        TokenKind::Terminal(Terminal::Class(
            CharClass::parse(&rest[1..end])?,
            rest[..=end].to_owned(),
        )),
        end + 1,
    ))
}

/// A string, or a range such as `"a".."z"`.
fn quoted_or_range(rest: &str) -> Result<(TokenKind, usize), String> {
    let (text, length) = quoted(rest).ok_or("this string does not end on its line")?;
    let Some(upper) = rest[length..]
        .trim_start()
        .strip_prefix("..")
        .map(|it| it.trim_start_matches(['.', '=', ' ']))
    else {
        return Ok((
            if text.is_empty() {
                TokenKind::Empty
            } else {
                TokenKind::Terminal(Terminal::Text(text))
            },
            length,
        ));
    };
    let range = quoted(upper).and_then(|(last, length)| {
        Some((text.parse().ok()?..=last.parse().ok()?, rest.len() - upper.len() + length))
    });
    let (range, length) = range.ok_or("a range goes from one quoted character to another")?;
    Ok((
        TokenKind::Terminal(Terminal::Class(
            CharClass::of(vec![range])?,
            rest[..length].to_owned(),
        )),
        length,
    ))
}

fn quoted(rest: &str) -> Option<(String, usize)> {
    let quote = rest.chars().next().filter(|c| ['"', '\''].contains(c))?;
    // Plain BNF has no escapes, and writes a backslash as "\".
    if rest[1..]
        .strip_prefix('\\')
        .and_then(|it| it.strip_prefix(quote))
        .is_some_and(|it| it.chars().next().is_none_or(char::is_whitespace))
    {
        return Some(("\\".to_owned(), 3));
    }
    let (mut text, mut end) = (String::new(), 1);
    while !rest[end..].starts_with(quote) {
        let next = rest[end..].chars().next().filter(|&c| c != '\n')?;
        let (c, length) = escaped(&rest[end..]).unwrap_or((next, next.len_utf8()));
        text.push(c);
        end += length;
    }
    Some((text, end + 1))
}

/// The character that an escape at the start of `rest` stands for, and the escape's length.
pub(super) fn escaped(rest: &str) -> Option<(char, usize)> {
    match rest.strip_prefix('\\')?.chars().next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        c => c.is_ascii_punctuation().then_some(c),
    }
    .map(|c| (c, 2))
}

/// The same for `#x41`.
pub(super) fn code_point(rest: &str) -> Option<(char, usize)> {
    let digits = rest.strip_prefix("#x")?;
    let digits = &digits[..digits.find(|c: char| !c.is_ascii_hexdigit()).unwrap_or(digits.len())];
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len() + 2))
}
