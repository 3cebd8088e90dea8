//! The EBNF of the W3C's specifications.
//!
//! ```text
//! [15] Comment ::= '<!--' ((Char - '-') | ('-' (Char - '-')))* '-->'
//! ```
//!
//! XML's grammar spells out its white space. Those of SPARQL and XPath leave it to the reader, and
//! mark their tokens in one of several ways.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::Cursor;
use crate::{
    chars::{CharSet, is_word},
    definition::{Definition, Definitions, Expr, Spacing, Tokenising},
    error::{Error, Note, Place},
};

/// The rules after one of these are tokens.
const TOKEN_SECTIONS: [&str; 2] = ["<?TOKENS?>", "@terminals"];

pub(super) fn read(text: &str, file: &Place) -> Result<Definitions, Error> {
    let mut reader = Reader { cursor: Cursor::new(text, file), notes: vec![], comments: vec![] };
    let (mut rules, mut skipped, mut is_in_tokens) = (Vec::new(), Vec::new(), false);
    let mut has_explicit_rules = false;
    while reader.skip_space()?.is_some() {
        if TOKEN_SECTIONS.iter().any(|it| reader.cursor.eat(it)) {
            is_in_tokens = true;
        } else if reader.cursor.eat("<?") {
            reader.cursor.take_until("?>", "instruction")?;
        } else if reader.cursor.eat("@pass") {
            skipped.push(reader.alternatives()?);
        } else {
            let place = reader.cursor.place.clone();
            let expected = |it: &Reader<'_>| it.cursor.expected("a rule, as in `name ::= ...`");
            let name = reader.head().ok_or_else(|| expected(&reader))?;
            reader.comments.clear();
            let mut rule = Definition::new(name, place.clone(), reader.alternatives()?);
            let has_mark =
                |mark| reader.comments.iter().any(|it| it.replace(char::is_whitespace, "") == mark);
            has_explicit_rules |= has_mark("ws:explicit");
            if is_in_tokens || has_mark("ws:explicit") {
                rule.spacing = Spacing::Tight;
            }
            if has_mark("ws:definition") {
                skipped.push(Expr::Name(name.to_owned(), place));
            }
            rule.notes = std::mem::take(&mut reader.notes);
            rules.push(rule);
        }
    }
    let starts = (0..rules.len()).filter(|&at| rules[at].spacing != Spacing::Tight).collect();
    let has_marks = !skipped.is_empty() || rules.iter().any(|it| it.spacing == Spacing::Tight);
    if !has_marks && !leaves_out_space(&rules) {
        return Ok(Definitions::new(rules, Tokenising::None));
    }
    // A section of tokens does not say that anything may stand between them, as the other marks do.
    let mut phrases = rules.iter().filter(|it| it.spacing != Spacing::Tight);
    let spaces = space_rules(&rules);
    if skipped.is_empty()
        && !has_explicit_rules
        && phrases.any(|it| it.body.names().any(|name| spaces.contains(name)))
    {
        return Ok(Definitions { starts, ..Definitions::new(rules, Tokenising::None) });
    }
    for rule in rules.iter_mut().filter(|_| !is_in_tokens) {
        let has_class = rule.body.all().any(|it| matches!(it, Expr::Class(_)));
        if has_class || is_in_capitals(&rule.name) {
            rule.spacing = Spacing::Tight;
        }
    }
    skipped.push(Expr::Class(white_space()));
    Ok(Definitions { starts, ..Definitions::new(rules, Tokenising::Spaces(Expr::choice(skipped))) })
}

pub(super) fn white_space() -> CharSet {
    CharSet::of([(' ', ' '), ('\t', '\n'), ('\r', '\r')])
}

fn is_in_capitals(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}

/// The names of the rules that match white space and nothing else.
fn space_rules(rules: &[Definition]) -> FxHashSet<&str> {
    let bodies: FxHashMap<_, _> = rules.iter().map(|it| (&*it.name, &it.body)).collect();
    let is_space = |expr: &Expr| {
        let item = if let Expr::Repeat { item, .. } = expr { item } else { expr };
        let set = item.as_set(&|name| bodies.get(name).copied());
        set.is_some_and(|it| it.contains(' ') && it.chars().all(char::is_whitespace))
    };
    rules.iter().filter(|it| is_space(&it.body)).map(|it| &*it.name).collect()
}

/// Whether a rule that is no token says where white space goes.
pub(super) fn spells_out_space(rules: &[Definition]) -> bool {
    let spaces = space_rules(rules);
    let has_lower_case = rules.iter().any(|it| !is_in_capitals(&it.name));
    let mut phrases = rules.iter().filter(|it| !has_lower_case || !is_in_capitals(&it.name));
    phrases.any(|it| it.body.names().any(|name| spaces.contains(name)))
}

/// Whether a keyword stands right before another rule, as in `'SELECT' column`, although no rule says
/// where white space goes. They cannot be meant to touch.
fn leaves_out_space(rules: &[Definition]) -> bool {
    let is_keyword = |it: &Expr| matches!(it, Expr::Text { text, .. } if text.len() > 1 && text.chars().all(char::is_alphabetic));
    let parts = || rules.iter().flat_map(|it| it.body.all());
    let has_space = parts().any(|it| *it == Expr::text(" "));
    let has_tokens = rules.iter().any(|it| is_in_capitals(&it.name));
    (has_tokens || !has_space)
        && !spells_out_space(rules)
        && parts().any(|it| match it {
            Expr::Sequence(items) => items.windows(2).any(|pair| {
                is_keyword(&pair[0]) && (is_keyword(&pair[1]) || pair[1].names().next().is_some())
            }),
            _ => false,
        })
}

struct Reader<'t> {
    cursor: Cursor<'t>,
    notes: Vec<Note>,
    /// Those within and after the rule that is being read.
    comments: Vec<&'t str>,
}

impl<'t> Reader<'t> {
    /// Gives the character after the space and the comments.
    fn skip_space(&mut self) -> Result<Option<char>, Error> {
        loop {
            let cursor = &mut self.cursor;
            cursor.take_while(char::is_whitespace);
            if cursor.eat("/*") {
                self.comments.push(cursor.take_until("*/", "comment")?.trim());
            } else if cursor.eat("(*") {
                cursor.take_until("*)", "comment")?;
            } else if cursor.eat("//")
                || code_point(&mut cursor.clone()).is_none() && cursor.eat("#")
            {
                cursor.take_while(|c| c != '\n');
            } else {
                return Ok(cursor.peek());
            }
        }
    }

    fn name(&mut self) -> Option<&'t str> {
        let rest = self.cursor.rest;
        self.cursor.peek().filter(|&c| c.is_alphabetic() || c == '_')?;
        let end = rest.find(|c| !is_word(c) && !"-.".contains(c)).unwrap_or(rest.len());
        Some(self.cursor.advance(rest[..end].trim_end_matches(['-', '.']).len()))
    }

    /// Takes the start of a rule, with its number, if one is next. Gives its name.
    fn head(&mut self) -> Option<&'t str> {
        let before = self.cursor.clone();
        if self.cursor.eat("[") {
            self.cursor.take_while(is_word);
            self.cursor.eat("]");
            self.cursor.take_while(|c| c.is_whitespace() && c != '\n');
        }
        let name = self.name();
        self.cursor.take_while(char::is_whitespace);
        let name = name.filter(|_| self.cursor.eat("::="));
        if name.is_none() {
            self.cursor = before;
        }
        name
    }

    fn is_at_end_of_rule(&mut self) -> bool {
        let before = self.cursor.clone();
        let is_at_end = self.head().is_some() || self.cursor.eat("<?") || self.cursor.eat("@");
        self.cursor = before;
        is_at_end
    }

    fn alternatives(&mut self) -> Result<Expr, Error> {
        let mut options = Vec::new();
        while options.is_empty() || self.cursor.eat_one_of("|/").is_some() {
            let mut items = Vec::new();
            while self.skip_space()?.is_some_and(|c| !"|/)".contains(c))
                && !self.is_at_end_of_rule()
            {
                let mut item = self.repetition()?;
                let mut others = Vec::new();
                while self.cursor.eat("-") {
                    self.skip_space()?;
                    others.push(self.repetition()?);
                }
                if !others.is_empty() {
                    item = item.except(Expr::choice(others));
                }
                items.push(item);
            }
            options.push(Expr::sequence(items));
        }
        Ok(Expr::choice(options))
    }

    fn repetition(&mut self) -> Result<Expr, Error> {
        let item = self.element()?;
        self.skip_space()?;
        let sign = self.cursor.eat_one_of("?*+");
        self.skip_space()?;
        Ok(sign.into_iter().fold(item, Expr::with_suffix))
    }

    fn element(&mut self) -> Result<Expr, Error> {
        let place = self.cursor.place.clone();
        if let Some(name) = self.name() {
            return Ok(Expr::Name(name.to_owned(), place));
        }
        if let Some(code) = code_point(&mut self.cursor) {
            return Ok(char::from_u32(code).map_or(Expr::Choice(Vec::new()), Expr::text));
        }
        match self.cursor.eat_one_of("(['\".$") {
            Some('(') => {
                self.cursor.enter_group()?;
                let inside = self.alternatives()?;
                self.cursor.leave_group(")").map(|()| inside)
            }
            Some('[') => self.brackets(),
            Some('.') => Ok(Expr::Class(CharSet::any())),
            Some('$') => Ok(Expr::End),
            Some(quote) => Ok(Expr::text(self.cursor.take_on_line(quote, "string")?)),
            None => Err(self.cursor.expected("a name, a string, a class or a group")),
        }
    }

    /// What follows a `[`: a class, a constraint or a link.
    fn brackets(&mut self) -> Result<Expr, Error> {
        let place = self.cursor.place.clone();
        let label =
            self.cursor.clone().take_while(|c| c.is_whitespace() || c.is_ascii_alphabetic());
        let has_colon = self.cursor.rest[label.len()..].starts_with(':');
        let (text, meaning) = match label.trim().to_ascii_lowercase().as_str() {
            "wfc" | "vc" | "nsc" if has_colon => ("a constraint in prose is not kept", Expr::EMPTY),
            "http" | "https" if has_colon => ("a link to a rule is not followed", Expr::Unknown),
            _ => return self.class(),
        };
        self.cursor.take_until("]", "bracket")?;
        self.notes.push(place.note(text));
        Ok(meaning)
    }

    fn class(&mut self) -> Result<Expr, Error> {
        let cursor = &mut self.cursor;
        let is_negated = cursor.eat("^");
        let member = |cursor: &mut Cursor<'_>| {
            let plain = cursor.peek().filter(|&c| c != '\n');
            let code = code_point(cursor).or_else(|| plain.and(cursor.next_char()).map(u32::from));
            code.ok_or_else(|| cursor.unclosed("]", "class"))
        };
        let mut ranges = Vec::new();
        while ranges.is_empty() || !cursor.eat("]") {
            let first = member(cursor)?;
            let is_range = !cursor.rest.starts_with("-]") && cursor.eat("-");
            let last = if is_range { member(cursor)? } else { first };
            // In `[+-*]` the dash can only be itself.
            let dash = u32::from('-');
            ranges.extend(if first <= last {
                vec![(first, last)]
            } else {
                vec![(first, first), (dash, dash), (last, last)]
            });
        }
        let sets = ranges.into_iter().map(|(first, last)| CharSet::of_code_points(first, last));
        let set = CharSet::of(sets.flat_map(|it| it.ranges().collect::<Vec<_>>()));
        Ok(Expr::Class(if is_negated { CharSet::any().without(&set) } else { set }))
    }
}

/// Takes something like `#x41`, if it is next.
fn code_point(cursor: &mut Cursor<'_>) -> Option<u32> {
    let rest = cursor.rest.strip_prefix("#x")?;
    let digits = &rest[..rest.find(|c: char| !c.is_ascii_hexdigit()).unwrap_or(rest.len())];
    u32::from_str_radix(digits, 16).ok().inspect(|_| _ = cursor.advance(digits.len() + 2))
}
