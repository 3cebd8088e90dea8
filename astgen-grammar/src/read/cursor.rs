//! A position in the text of a grammar, which knows its line.

use crate::error::{Error, Place};

/// How deeply brackets may nest. The readers, and all that follows them, recurse over groups.
pub(super) const DEEPEST_GROUP: usize = 64;

#[derive(Clone)]
pub(super) struct Cursor<'t> {
    pub(super) rest: &'t str,
    pub(super) place: Place,
    depth: usize,
}

impl<'t> Cursor<'t> {
    pub(super) fn new(text: &'t str, file: &Place) -> Self {
        Cursor { rest: text, place: file.on_line(1), depth: 0 }
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub(super) fn advance(&mut self, bytes: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.place.line += taken.matches('\n').count();
        taken
    }

    pub(super) fn next_char(&mut self) -> Option<char> {
        self.peek().inspect(|c| _ = self.advance(c.len_utf8()))
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.rest.starts_with(text) && !self.advance(text.len()).is_empty()
    }

    pub(super) fn eat_one_of(&mut self, signs: &str) -> Option<char> {
        self.peek().filter(|&c| signs.contains(c)).and_then(|_| self.next_char())
    }

    pub(super) fn take_while(&mut self, keeps: impl Fn(char) -> bool) -> &'t str {
        self.advance(self.rest.find(|c| !keeps(c)).unwrap_or(self.rest.len()))
    }

    /// The text up to `close`, which is passed too. `what` has just been opened.
    pub(super) fn take_until(&mut self, close: &str, what: &str) -> Result<&'t str, Error> {
        let end = self.rest.find(close).ok_or_else(|| self.unclosed(close, what))?;
        Ok(&self.advance(end + close.len())[..end])
    }

    /// The same for something that has to end on its line.
    pub(super) fn take_on_line(&mut self, close: char, what: &str) -> Result<&'t str, Error> {
        let taken = self.take_while(|c| c != close && c != '\n');
        let close = close.to_string();
        if self.eat(&close) { Ok(taken) } else { Err(self.unclosed(&close, what)) }
    }

    pub(super) fn unclosed(&self, close: &str, what: &str) -> Error {
        self.place.error(format!("this {what} has no closing `{close}`"))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let word = self.rest.split_whitespace().next().unwrap_or_default();
        self.place.error(match &word[..word.floor_char_boundary(24)] {
            "" => format!("expected {what}, but the file ends"),
            found => format!("expected {what}, but found `{found}`"),
        })
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn enter_group(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > DEEPEST_GROUP { Err(too_deep(&self.place)) } else { Ok(()) }
    }

    pub(super) fn leave_group(&mut self, close: &str) -> Result<(), Error> {
        self.depth -= 1;
        self.expect(close)
    }
}

pub(super) fn too_deep(place: &Place) -> Error {
    place.error(format!("groups may nest {DEEPEST_GROUP} deep at most"))
}
