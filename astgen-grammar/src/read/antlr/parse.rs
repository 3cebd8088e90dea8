//! The text of one `.g4` file.

use crate::{
    chars::{CharSet, is_word},
    definition::{Definition, Expr},
    error::{Error, Note, Place},
    read::cursor::Cursor,
};

pub(super) const DEFAULT_MODE: &str = "DEFAULT_MODE";

#[derive(Default)]
pub(super) struct GrammarFile {
    pub(super) is_lexer: bool,
    /// The grammars that it imports or takes its tokens from, and where it says so.
    pub(super) needs: Vec<(String, Place)>,
    pub(super) is_any_case: bool,
    pub(super) rules: Vec<WrittenRule>,
    pub(super) notes: Vec<Note>,
}

pub(super) struct WrittenRule {
    /// In a parser rule, `.` is a class and `~` an exception, as in a lexer rule.
    pub(super) definition: Definition,
    pub(super) is_fragment: bool,
    pub(super) mode: String,
    /// If the rule has an option of its own.
    pub(super) is_any_case: Option<bool>,
    /// For each outer alternative, what follows its `->`.
    pub(super) commands: Vec<Vec<Command>>,
}

/// A name and an argument, which may be empty.
pub(super) type Command = (String, String);

/// An option, its value and its place.
type Setting<'t> = (&'t str, &'t str, Place);

pub(super) fn is_token_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

pub(super) fn parse(text: &str, file: &Place) -> Result<GrammarFile, Error> {
    Reader { cursor: Cursor::new(text, file), notes: Vec::new(), is_in_lexer: false }.file()
}

struct Reader<'t> {
    cursor: Cursor<'t>,
    notes: Vec<Note>,
    is_in_lexer: bool,
}

impl<'t> Reader<'t> {
    fn file(&mut self) -> Result<GrammarFile, Error> {
        let mut file = GrammarFile { is_lexer: self.keyword("lexer")?, ..GrammarFile::default() };
        self.keyword("parser")?;
        if !self.keyword("grammar")? {
            return Err(self.cursor.expected("`grammar NAME;`"));
        }
        self.name()?;
        self.expect(";")?;
        let mut mode = DEFAULT_MODE;
        while self.skip_space()?.is_some() {
            let place = self.cursor.place.clone();
            if let Some(options) = self.options()? {
                for (name, value, place) in options {
                    match name {
                        "tokenVocab" => file.needs.push((value.to_owned(), place)),
                        "caseInsensitive" => file.is_any_case = value == "true",
                        "superClass" => file.notes.push(place.note("a superclass is not run")),
                        _ => {}
                    }
                }
            } else if self.block("tokens")? || self.block("channels")? {
                self.cursor.take_until("}", "list")?;
            } else if self.keyword("import")? {
                while !self.sign(";")? {
                    let name = self.name()?;
                    if !self.sign("=")? {
                        file.needs.push((name.to_owned(), place.clone()));
                    }
                    self.sign(",")?;
                }
            } else if self.keyword("mode")? {
                mode = self.name()?;
                self.expect(";")?;
            } else if self.named_action()? {
                file.notes.append(&mut self.notes);
            } else {
                file.rules.push(self.rule(mode)?);
            }
        }
        Ok(file)
    }

    fn rule(&mut self, mode: &str) -> Result<WrittenRule, Error> {
        let is_fragment = self.keyword("fragment")?;
        for modifier in ["public", "private", "protected"] {
            self.keyword(modifier)?;
        }
        let (place, name) = (self.cursor.place.clone(), self.name()?);
        self.is_in_lexer = is_token_name(name);
        let mut is_any_case = None;
        while !self.sign(":")? {
            if let Some(options) = self.options()? {
                let own = options.into_iter().find(|it| it.0 == "caseInsensitive");
                is_any_case = own.map(|it| it.1 == "true");
            } else if self.keyword("throws")? || self.sign(",")? {
                self.name()?;
            } else if !(self.arguments()?
                || self.keyword("returns")?
                || self.keyword("locals")?
                || self.named_action()?)
            {
                return Err(self.cursor.expected(&format!("`:` after `{name}`")));
            }
        }
        let (options, commands) = self.alternatives()?.into_iter().unzip();
        self.expect(";")?;
        while self.keyword("catch")? || self.keyword("finally")? {
            self.arguments()?;
            self.expect("{")?;
            self.code('{', '}')?;
        }
        let mut definition = Definition::new(name, place, Expr::choice(options));
        definition.notes = std::mem::take(&mut self.notes);
        Ok(WrittenRule { definition, is_fragment, mode: mode.to_owned(), is_any_case, commands })
    }

    fn alternatives(&mut self) -> Result<Vec<(Expr, Vec<Command>)>, Error> {
        let mut options = Vec::new();
        while options.is_empty() || self.sign("|")? {
            let (mut items, mut commands) = (Vec::new(), Vec::new());
            while self.skip_space()?.is_some_and(|c| !"|;)".contains(c)) {
                if self.sign("<")? {
                    self.code('<', '>')?;
                } else if self.sign("#")? {
                    self.name()?;
                } else if self.sign("->")? || !commands.is_empty() && self.sign(",")? {
                    commands.push(self.command()?);
                } else {
                    items.push(self.repetition()?);
                }
            }
            options.push((Expr::sequence(items), commands));
        }
        Ok(options)
    }

    fn command(&mut self) -> Result<Command, Error> {
        let name = self.name()?.to_owned();
        let argument = if self.sign("(")? { self.cursor.take_until(")", "command")? } else { "" };
        Ok((name, argument.trim().to_owned()))
    }

    fn repetition(&mut self) -> Result<Expr, Error> {
        let before = self.cursor.clone();
        let has_label = self.name().is_ok() && (self.sign("=")? || self.sign("+=")?);
        if !has_label {
            self.cursor = before;
        }
        let is_negated = self.sign("~")?;
        let mut item = self.element()?;
        if is_negated {
            item = Expr::Class(CharSet::any()).except(item);
        }
        if self.sign("<")? {
            self.code('<', '>')?;
        }
        let Some(sign) = self.cursor.eat_one_of("?*+") else { return Ok(item) };
        let mut repeat = item.with_suffix(sign);
        if let Expr::Repeat { is_lazy, .. } = &mut repeat {
            *is_lazy = self.sign("?")?;
        }
        Ok(repeat)
    }

    fn element(&mut self) -> Result<Expr, Error> {
        self.skip_space()?;
        let place = self.cursor.place.clone();
        match self.cursor.eat_one_of(if self.is_in_lexer { "({'.[" } else { "({'." }) {
            Some('(') => {
                self.cursor.enter_group()?;
                while self.options()?.is_some() || self.named_action()? {}
                self.sign(":")?;
                let options = self.alternatives()?.into_iter().map(|it| it.0).collect();
                self.cursor.leave_group(")").map(|()| Expr::choice(options))
            }
            Some('{') => {
                self.code('{', '}')?;
                let is_predicate = self.sign("?")?;
                self.notes.push(place.note(if is_predicate {
                    "a predicate is not evaluated, so what it guards is left out"
                } else {
                    "an action is not run"
                }));
                Ok(if is_predicate { Expr::Predicate } else { Expr::EMPTY })
            }
            Some('\'') => self.literal_or_range(),
            Some('.') => Ok(Expr::Class(CharSet::any())),
            Some(_) => self.set(),
            None => match self.name() {
                Ok("EOF") => Ok(Expr::End),
                Ok(name) => {
                    if !self.is_in_lexer {
                        self.arguments()?;
                    }
                    Ok(Expr::Name(name.to_owned(), place))
                }
                Err(_) => Err(self.cursor.expected("a name, a string, a group or `;`")),
            },
        }
    }

    fn literal_or_range(&mut self) -> Result<Expr, Error> {
        let first = self.literal()?;
        if self.sign("..")? {
            self.expect("'")?;
            return match (&first[..], &self.literal()?[..]) {
                ([first], [last]) => self.range(*first, *last).map(Expr::Class),
                _ => Err(self.cursor.place.error("a range goes from one character to another")),
            };
        }
        // Older grammars write a character beyond U+FFFF as two surrogates.
        let units = first.iter().flat_map(|&code| match char::from_u32(code) {
            Some(c) => c.encode_utf16(&mut [0; 2]).to_vec(),
            None => vec![code as u16],
        });
        let text: Result<String, _> = char::decode_utf16(units).collect();
        Ok(text.map_or(Expr::Choice(Vec::new()), Expr::text))
    }

    fn range(&self, first: u32, last: u32) -> Result<CharSet, Error> {
        let backwards = || self.cursor.place.error("this range runs backwards");
        (first <= last).then(|| CharSet::of_code_points(first, last)).ok_or_else(backwards)
    }

    /// The code points up to the closing quote.
    fn literal(&mut self) -> Result<Vec<u32>, Error> {
        let mut codes = Vec::new();
        while !self.cursor.eat("'") {
            codes.push(self.code_point("'", "string")?);
        }
        Ok(codes)
    }

    fn set(&mut self) -> Result<Expr, Error> {
        let mut ranges = Vec::new();
        while !self.cursor.eat("]") {
            let is_negated = self.cursor.rest.starts_with("\\P{");
            let part = if self.cursor.eat("\\p{") || self.cursor.eat("\\P{") {
                let property = self.property()?;
                if is_negated { CharSet::any().without(&property) } else { property }
            } else {
                let first = self.code_point("]", "set")?;
                let is_range = !self.cursor.rest.starts_with("-]") && self.cursor.eat("-");
                let last = if is_range { self.code_point("]", "set")? } else { first };
                self.range(first, last)?
            };
            ranges.extend(part.ranges());
        }
        Ok(Expr::Class(CharSet::of(ranges)))
    }

    fn property(&mut self) -> Result<CharSet, Error> {
        let name = self.cursor.take_on_line('}', "property")?;
        let unknown = || self.cursor.place.error(format!("the property `{name}` is not known"));
        CharSet::of_property(name).ok_or_else(unknown)
    }

    fn code_point(&mut self, close: &str, what: &str) -> Result<u32, Error> {
        let cursor = &mut self.cursor;
        let is_escape = cursor.eat("\\");
        let c = cursor.peek().filter(|&c| c != '\n').ok_or_else(|| cursor.unclosed(close, what))?;
        cursor.next_char();
        Ok(u32::from(match c {
            'n' if is_escape => '\n',
            'r' if is_escape => '\r',
            't' if is_escape => '\t',
            'b' if is_escape => '\x08',
            'f' if is_escape => '\x0c',
            'u' if is_escape => {
                let digits = if cursor.eat("{") {
                    cursor.take_on_line('}', "escape")?
                } else {
                    cursor.advance(cursor.rest.floor_char_boundary(4))
                };
                let code = u32::from_str_radix(digits, 16).ok().filter(|&it| it <= 0x10ffff);
                return code.ok_or_else(|| cursor.place.error("this `\\u` names no character"));
            }
            _ => c,
        }))
    }

    /// What it holds, if `options { ... }` is next.
    fn options(&mut self) -> Result<Option<Vec<Setting<'t>>>, Error> {
        if !self.block("options")? {
            return Ok(None);
        }
        let mut options = Vec::new();
        while !self.sign("}")? {
            let (place, name) = (self.cursor.place.clone(), self.name()?);
            self.expect("=")?;
            let value = self.cursor.take_until(";", "option")?;
            options.push((name, value.trim().trim_matches('\''), place));
        }
        Ok(Some(options))
    }

    /// Takes something like `@lexer::members { ... }`, if it is next.
    fn named_action(&mut self) -> Result<bool, Error> {
        if !self.sign("@")? {
            return Ok(false);
        }
        self.notes.push(self.cursor.place.note("an action is not run"));
        self.cursor.take_until("{", "action")?;
        self.code('{', '}').map(|()| true)
    }

    fn arguments(&mut self) -> Result<bool, Error> {
        if self.sign("[")? { self.code('[', ']').map(|()| true) } else { Ok(false) }
    }

    /// Passes code of the target language, up to the `close` that matches the `open` before it.
    fn code(&mut self, open: char, close: char) -> Result<(), Error> {
        let (start, mut depth) = (self.cursor.clone(), 1);
        while depth > 0 {
            let cursor = &mut self.cursor;
            match cursor.next_char().ok_or_else(|| start.unclosed(&close.to_string(), "code"))? {
                '\\' => _ = cursor.next_char(),
                '/' if cursor.eat("*") => _ = cursor.take_until("*/", "comment")?,
                '/' if cursor.eat("/") => _ = cursor.take_while(|c| c != '\n'),
                quote @ ('"' | '\'') => _ = cursor.advance(quoted_length(cursor.rest, quote)),
                c => depth += i32::from(c == open) - i32::from(c == close),
            }
        }
        Ok(())
    }

    /// Gives the character after the space and the comments.
    fn skip_space(&mut self) -> Result<Option<char>, Error> {
        loop {
            self.cursor.take_while(char::is_whitespace);
            if self.cursor.eat("/*") {
                self.cursor.take_until("*/", "comment")?;
            } else if self.cursor.eat("//") {
                self.cursor.take_while(|c| c != '\n');
            } else {
                return Ok(self.cursor.peek());
            }
        }
    }

    fn sign(&mut self, sign: &str) -> Result<bool, Error> {
        self.skip_space().map(|_| self.cursor.eat(sign))
    }

    fn expect(&mut self, sign: &str) -> Result<(), Error> {
        self.skip_space().and_then(|_| self.cursor.expect(sign))
    }

    fn name(&mut self) -> Result<&'t str, Error> {
        match self.skip_space()? {
            Some(c) if c.is_alphabetic() || c == '_' => Ok(self.cursor.take_while(is_word)),
            _ => Err(self.cursor.expected("a name")),
        }
    }

    fn keyword(&mut self, word: &str) -> Result<bool, Error> {
        self.skip_space()?;
        Ok(self.cursor.clone().take_while(is_word) == word && self.cursor.eat(word))
    }

    /// Takes `word {`, if that is next. Without the brace the word may be the name of a rule.
    fn block(&mut self, word: &str) -> Result<bool, Error> {
        self.skip_space()?;
        let before = self.cursor.clone();
        let is_next = self.keyword(word)? && self.sign("{")?;
        if !is_next {
            self.cursor = before;
        }
        Ok(is_next)
    }
}

/// The length of a string of the target language whose first `quote` is before `rest`. It is 0 if
/// the line has no second quote, as after a lifetime.
fn quoted_length(rest: &str, quote: char) -> usize {
    /// So that a line full of quotes is not searched over and over.
    const LONGEST: usize = 400;
    let mut chars = rest.char_indices().take(LONGEST).take_while(|it| it.1 != '\n');
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    0
}
