//! ABNF, as in RFC 5234 and RFC 7405.
//!
//! ```text
//! port = 1*5DIGIT / %s"any"
//! ```

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use crate::{
    chars::CharSet,
    definition::{Definition, Definitions, Expr, Tokenising},
    error::{Error, Note, Place},
};

const LARGEST_LIST_ITEM: usize = 64;

/// The rules that every grammar may use.
const CORE_RULES: &str = "
ALPHA = %x41-5A / %x61-7A
BIT = %x30-31
CHAR = %x01-7F
CR = %x0D
LF = %x0A
CRLF = CR LF
CTL = %x00-1F / %x7F
DIGIT = %x30-39
DQUOTE = %x22
HEXDIG = DIGIT / %x41-46 / %x61-66
HTAB = %x09
SP = %x20
WSP = SP / HTAB
LWSP = *([CRLF] WSP)
OCTET = %x00-FF
VCHAR = %x21-7E
";

pub(super) fn read(text: &str, file: &Place) -> Result<Definitions, Error> {
    let own = Reader::rules(text, file)?;
    let mut definitions = Definitions::new(own, Tokenising::None);
    let rules = &mut definitions.rules;
    for mut core in Reader::rules(CORE_RULES, file)? {
        core.place = file.clone();
        match rules.iter_mut().find(|it| it.name.eq_ignore_ascii_case(&core.name)) {
            // Many RFCs list the core rules with a pointer to RFC 5234 for a body.
            Some(own) if own.body == Expr::Unknown => (own.body, own.notes) = (core.body, vec![]),
            Some(_) => {}
            None => rules.push(core),
        }
    }
    // Names are the same in any case.
    let names: FxHashMap<_, _> =
        rules.iter().map(|it| (it.name.to_ascii_lowercase(), it.name.clone())).collect();
    for rule in rules {
        rule.body.rewrite(&mut |it| match it {
            Expr::Name(name, place) => {
                Some(Expr::Name(names.get(&name.to_ascii_lowercase())?.clone(), place.clone()))
            }
            _ => None,
        });
    }
    Ok(definitions)
}

struct Reader<'t> {
    cursor: Cursor<'t>,
    notes: Vec<Note>,
}

impl<'t> Reader<'t> {
    fn rules(text: &'t str, file: &Place) -> Result<Vec<Definition>, Error> {
        let mut reader = Reader { cursor: Cursor::new(text, file), notes: Vec::new() };
        let (mut rules, mut positions) = (Vec::<Definition>::new(), FxHashMap::default());
        while reader.skip_space().is_some() {
            let place = reader.cursor.place.clone();
            let (name, adds) = reader
                .head()
                .ok_or_else(|| reader.cursor.expected("a rule, as in `name = ...`"))?;
            let mut options = reader.alternatives()?;
            let at = *positions.entry(name.to_ascii_lowercase()).or_insert(rules.len());
            match rules.get_mut(at) {
                None => rules.push(Definition::new(name, place, Expr::Choice(options))),
                Some(Definition { body: Expr::Choice(earlier), .. }) if adds => {
                    earlier.append(&mut options);
                }
                Some(earlier) if earlier.body == Expr::Choice(options) => {}
                Some(earlier) => {
                    let line = earlier.place.line;
                    return Err(place.error(format!(
                        "`{name}` was defined on line {line} already; `=/` adds to a rule"
                    )));
                }
            }
            rules[at].notes.append(&mut reader.notes);
        }
        for rule in &mut rules {
            if let Expr::Choice(options) = &mut rule.body {
                rule.body = Expr::choice(std::mem::take(options));
            }
        }
        Ok(rules)
    }

    /// Gives the character after the space and the comments.
    fn skip_space(&mut self) -> Option<char> {
        loop {
            self.cursor.take_while(char::is_whitespace);
            if !self.cursor.eat(";") {
                return self.cursor.peek();
            }
            self.cursor.take_while(|c| c != '\n');
        }
    }

    fn name(&mut self) -> Option<&'t str> {
        self.cursor.peek().filter(char::is_ascii_alphabetic)?;
        Some(self.cursor.take_while(|c| c.is_ascii_alphanumeric() || "-_".contains(c)))
    }

    /// Takes the start of a rule, if one is next. Gives its name, and whether it has `=/`. A rule
    /// is not known by its indentation, since text that is copied from an RFC has it on every line.
    fn head(&mut self) -> Option<(&'t str, bool)> {
        let before = self.cursor.clone();
        let name = self.name();
        self.skip_space();
        let head = name.filter(|_| self.cursor.eat("=")).map(|it| (it, self.cursor.eat("/")));
        if head.is_none() {
            self.cursor = before;
        }
        head
    }

    fn is_at_rule(&mut self) -> bool {
        let before = self.cursor.clone();
        let is_head = self.head().is_some();
        self.cursor = before;
        is_head
    }

    fn alternatives(&mut self) -> Result<Vec<Expr>, Error> {
        let mut options = Vec::new();
        // RFC 2616 and its kin write `|`.
        while options.is_empty() || self.cursor.eat_one_of("/|").is_some() {
            let mut items = Vec::new();
            while self.skip_space().is_some_and(|c| !"/|)]".contains(c)) && !self.is_at_rule() {
                items.push(self.repetition()?);
            }
            if items.is_empty() {
                return Err(self.cursor.expected("a name, a string or a group"));
            }
            options.push(Expr::sequence(items));
        }
        Ok(options)
    }

    fn repetition(&mut self) -> Result<Expr, Error> {
        let least = self.number(10)?;
        let sign = self.cursor.eat_one_of("*#");
        let most = if sign.is_some() { self.number(10)? } else { least };
        let (min, notes) = (least.unwrap_or(0), self.notes.len());
        if most.is_some_and(|it| it < min) {
            return Err(self.cursor.place.error("this repeat has its larger bound first"));
        }
        let item = self.element()?;
        Ok(match (sign, most) {
            (None, None) => item,
            (_, Some(0)) => {
                self.notes.truncate(notes);
                Expr::EMPTY
            }
            // The item is written twice, so lists within lists would double at each level.
            (Some('#'), _) if item.all().count() > LARGEST_LIST_ITEM => {
                return Err(self
                    .cursor
                    .place
                    .error("give the item of this list a rule of its own"));
            }
            (Some('#'), _) => comma_list(item, min, most),
            _ => item.repeated(min, most),
        })
    }

    fn number(&mut self, radix: u32) -> Result<Option<u32>, Error> {
        let digits =
            Some(self.cursor.take_while(|c| c.is_digit(radix))).filter(|it| !it.is_empty());
        let number = digits.map(|it| u32::from_str_radix(it, radix)).transpose();
        number.map_err(|_| self.cursor.place.error("this number is too large"))
    }

    fn element(&mut self) -> Result<Expr, Error> {
        let place = self.cursor.place.clone();
        if let Some(name) = self.name() {
            return Ok(Expr::Name(name.to_owned(), place));
        }
        match self.cursor.eat_one_of("([\"%<") {
            Some(open @ ('(' | '[')) => {
                self.cursor.enter_group()?;
                let inside = Expr::choice(self.alternatives()?);
                self.cursor.leave_group(if open == '(' { ")" } else { "]" })?;
                Ok(if open == '(' { inside } else { inside.with_suffix('?') })
            }
            Some('"') => self.string(true),
            Some('%') => self.value(),
            Some(_) => {
                self.cursor.take_until(">", "description")?;
                self.notes.push(place.note("a description in prose is not generated"));
                Ok(Expr::Unknown)
            }
            None => Err(self.cursor.expected("a name, a string or a group")),
        }
    }

    fn string(&mut self, is_any_case: bool) -> Result<Expr, Error> {
        let text = self.cursor.take_on_line('"', "string")?.to_owned();
        Ok(Expr::Text { text, is_any_case })
    }

    /// What follows a `%`.
    fn value(&mut self) -> Result<Expr, Error> {
        let radix = match self.cursor.eat_one_of("bdxsiBDXSI").map(|c| c.to_ascii_lowercase()) {
            Some('b') => 2,
            Some('d') => 10,
            Some('x') => 16,
            Some(case) => return self.cursor.expect("\"").and_then(|()| self.string(case == 'i')),
            None => return Err(self.cursor.expected("`x`, `d`, `b`, `s` or `i` after `%`")),
        };
        let code = |reader: &mut Self| {
            reader.number(radix)?.ok_or_else(|| reader.cursor.expected("the digits of a character"))
        };
        let mut codes = vec![code(self)?];
        if self.cursor.eat("-") {
            let last = code(self)?;
            if last < codes[0] {
                return Err(self.cursor.place.error("this range runs backwards"));
            }
            if codes[0] >= 0x80 && last <= 0xff {
                let text = "a value above %x7F is taken as a character in UTF-8, not as one byte";
                self.notes.push(self.cursor.place.note(text));
            }
            if codes[0] >= 0xd800 && last <= 0xdfff {
                self.notes
                    .push(self.cursor.place.note("a surrogate is no character, and is left out"));
            }
            return Ok(Expr::Class(CharSet::of_code_points(codes[0], last)));
        }
        while self.cursor.eat(".") {
            codes.push(code(self)?);
        }
        let text: Option<String> = codes.into_iter().map(char::from_u32).collect();
        Ok(text.map_or(Expr::Choice(Vec::new()), Expr::text))
    }
}

/// HTTP's `1#item`.
fn comma_list(item: Expr, min: u32, max: Option<u32>) -> Expr {
    let space = Expr::Class(CharSet::of([(' ', ' '), ('\t', '\t')])).with_suffix('*');
    let next = Expr::Sequence(vec![space.clone(), Expr::text(","), space, item.clone()]);
    let rest = next.repeated(min.saturating_sub(1), max.map(|it| it - 1));
    let list = Expr::Sequence(vec![item, rest]);
    if min == 0 { list.with_suffix('?') } else { list }
}
