//! From tokens to rules. Groups, options and repeats become rules of their own.

use std::collections::HashMap;

use itertools::Itertools;

use super::{
    Grammar, GrammarError, NEVER, Production, Rule, RuleKind, Symbol, Terminal, TextPosition,
    lex::{self, Token, lex},
};

const MOST_BYTES: usize = 1 << 20;
const MOST_SYMBOLS: usize = 20_000;
const DEEPEST_GROUP: usize = 32;

pub(super) fn parse(text: &str) -> Result<Grammar, GrammarError> {
    let start = TextPosition { line: 1, column: 1 };
    if text.len() > MOST_BYTES {
        return start.error("a grammar may have at most 1 MiB");
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let tokens = lex(&text)?;
    if let Some(excess) = tokens.get(MOST_SYMBOLS) {
        return excess.place.error(format!("a grammar may have at most {MOST_SYMBOLS} symbols"));
    }
    let grammar = Grammar { rules: Vec::new(), terminals: Vec::new() };
    let mut parser = Parser { rest: &tokens, grammar, named: HashMap::new(), owner: String::new() };
    while !parser.rest.is_empty() {
        parser.rule()?;
    }
    let mut grammar = parser.grammar;
    if grammar.rules.is_empty() {
        return start.error("there is no rule; write one as `name ::= ...`");
    }
    check(&grammar)?;
    mark_lexical(&mut grammar);
    Ok(grammar)
}

struct Parser<'t> {
    rest: &'t [Token<'t>],
    grammar: Grammar,
    named: HashMap<&'t str, usize>,
    /// The name of the rule that is being read.
    owner: String,
}

impl<'t> Parser<'t> {
    fn rule(&mut self) -> Result<(), GrammarError> {
        let Some(name) = self.next_rule() else {
            let token = &self.rest[0];
            return token.place.error(format!(
                "expected a rule, as in `name ::= ...`, but found `{}`",
                token.text
            ));
        };
        let (place, rule) = (self.rest[0].place, self.named(name, self.rest[0].place));
        (self.rest, self.owner) = (&self.rest[2..], name.to_owned());
        let productions = self.alternatives(0)?;
        // BNF may give a rule's alternatives in several definitions.
        let rule = &mut self.grammar.rules[rule];
        if rule.productions.is_empty() {
            rule.place = place;
        }
        rule.productions.extend(productions);
        while self.take(&[';', '.']).is_some() {}
        Ok(())
    }

    fn next_rule(&self) -> Option<&'t str> {
        match self.rest {
            [
                Token { kind: lex::TokenKind::Name(name), .. },
                Token { kind: lex::TokenKind::Defines, .. },
                ..,
            ] => Some(name),
            _ => None,
        }
    }

    fn take(&mut self, signs: &[char]) -> Option<char> {
        let (Token { kind: lex::TokenKind::Sign(sign), .. }, rest) = self.rest.split_first()?
        else {
            return None;
        };
        signs.contains(sign).then(|| self.rest = rest).map(|()| *sign)
    }

    fn alternatives(&mut self, depth: usize) -> Result<Vec<Production>, GrammarError> {
        let mut productions = vec![self.sequence(depth)?];
        while self.take(&['|']).is_some() {
            productions.push(self.sequence(depth)?);
        }
        Ok(productions)
    }

    fn sequence(&mut self, depth: usize) -> Result<Production, GrammarError> {
        let (start, mut symbols) = (self.rest, Vec::new());
        while let Some((token, rest)) =
            self.rest.split_first().filter(|_| self.next_rule().is_none())
        {
            let from = std::mem::replace(&mut self.rest, rest);
            let mut symbol = match &token.kind {
                lex::TokenKind::Empty => continue,
                lex::TokenKind::Name(name) => Symbol::Rule(self.named(name, token.place)),
                lex::TokenKind::Terminal(terminal) => self.terminal(terminal),
                lex::TokenKind::Sign(open @ ('(' | '[' | '{')) => self.group(*open, from, depth)?,
                lex::TokenKind::Sign('?' | '*' | '+') | lex::TokenKind::Defines => {
                    return token
                        .place
                        .error(format!("`{}` needs a name or a group before it", token.text));
                }
                lex::TokenKind::Sign(_) => {
                    self.rest = from;
                    break;
                }
            };
            if let Some(sign) = self.take(&['?', '*', '+']) {
                symbol = self.repeated(symbol, sign, from);
            }
            symbols.push(symbol);
        }
        Ok(Production { symbols, text: self.text_since(start) })
    }

    fn group(
        &mut self,
        open: char,
        from: &'t [Token<'t>],
        depth: usize,
    ) -> Result<Symbol, GrammarError> {
        let place = from[0].place;
        if depth == DEEPEST_GROUP {
            return place.error(format!("groups may nest {DEEPEST_GROUP} deep at most"));
        }
        let productions = self.alternatives(depth + 1)?;
        let (close, sign) = match open {
            '[' => (']', Some('?')),
            '{' => ('}', Some('*')),
            _ => (')', None),
        };
        if self.take(&[close]).is_none() {
            return place.error(format!("this `{open}` has no `{close}`"));
        }
        let group = self.add(RuleKind::Group, place, productions);
        Ok(sign.map_or(group, |sign| self.repeated(group, sign, from)))
    }

    fn repeated(&mut self, symbol: Symbol, sign: char, from: &'t [Token<'t>]) -> Symbol {
        let text = self.text_since(from);
        let none = (sign != '+')
            .then(|| Production { symbols: Vec::new(), text: format!("{text} left out") });
        let productions =
            none.into_iter().chain([Production { symbols: vec![symbol], text }]).collect();
        self.add(
            if sign == '?' { RuleKind::Group } else { RuleKind::Repeat },
            from[0].place,
            productions,
        )
    }

    fn add(&mut self, kind: RuleKind, place: TextPosition, productions: Vec<Production>) -> Symbol {
        self.grammar.rules.push(Rule {
            name: self.owner.clone(),
            place,
            kind,
            productions,
            is_lexical: false,
        });
        Symbol::Rule(self.grammar.rules.len() - 1)
    }

    fn named(&mut self, name: &'t str, place: TextPosition) -> usize {
        *self.named.entry(name).or_insert_with(|| {
            self.grammar.rules.push(Rule { name: name.to_owned(), place, ..Rule::default() });
            self.grammar.rules.len() - 1
        })
    }

    fn terminal(&mut self, terminal: &Terminal) -> Symbol {
        let terminals = &mut self.grammar.terminals;
        Symbol::Terminal(terminals.iter().position(|it| it == terminal).unwrap_or_else(|| {
            terminals.push(terminal.clone());
            terminals.len() - 1
        }))
    }

    fn text_since(&self, start: &[Token<'_>]) -> String {
        const MOST_SHOWN: usize = 24;
        let tokens = &start[..start.len() - self.rest.len()];
        if tokens.is_empty() {
            "ε".to_owned()
        } else {
            tokens.iter().take(MOST_SHOWN).map(|it| it.text).join(" ")
        }
    }
}

fn check(grammar: &Grammar) -> Result<(), GrammarError> {
    if let Some(rule) = grammar.rules.iter().find(|rule| rule.productions.is_empty()) {
        return rule
            .place
            .error(format!("`{}` is not defined; put it in quotes if it is text", rule.name));
    }
    // A rule that only uses an endless one is not to blame, so follow the uses into their cycle.
    let depths = grammar.least_depths();
    let endless_part =
        |rule: &usize| grammar.rules[*rule].productions[0].rules().find(|&it| depths[it] == NEVER);
    let trail = std::iter::successors(depths.iter().position(|&it| it == NEVER), endless_part);
    let mut cycle = trail
        .skip(depths.len())
        .map(|it| &grammar.rules[it])
        .filter(|it| it.kind == RuleKind::Written);
    match cycle.next() {
        Some(rule) => rule.place.error(format!(
            "`{}` never ends: each of its alternatives leads back into a cycle",
            rule.name
        )),
        None => Ok(()),
    }
}

/// A rule is lexical if its name is in capitals where others are not, or if it spells a word out of
/// single characters. A repeated class is always one word.
fn mark_lexical(grammar: &mut Grammar) {
    let Grammar { rules, terminals } = grammar;
    let is_class = |symbol: &Symbol| matches!(symbol, Symbol::Terminal(it) if matches!(terminals[*it], Terminal::Class(..)));
    let character = |symbol: &Symbol| match symbol {
        Symbol::Terminal(it) => match &terminals[*it] {
            Terminal::Text(text) => text.parse::<char>().ok(),
            Terminal::Class(class, _) => Some(class.first()),
        },
        Symbol::Rule(_) => None,
    };
    let is_set = |symbol: &Symbol| {
        let is_member = |it: &Production| matches!(&it.symbols[..], [only] if is_class(only) || character(only).is_some_and(char::is_alphanumeric));
        is_class(symbol)
            || matches!(symbol, Symbol::Rule(it) if rules[*it].kind == RuleKind::Written && rules[*it].productions.iter().all(is_member))
    };
    let has_lower_case = rules.iter().any(|it| it.name.contains(char::is_lowercase));
    let parts = rules.iter().flat_map(|rule| {
        rule.productions.iter().flat_map(|it| &it.symbols).map(|it| (rule.name.as_str(), it))
    });
    let parts = parts.into_group_map();

    let is_lexical = |rule: &Rule| {
        let parts = parts.get(rule.name.as_str()).map_or(&[][..], Vec::as_slice);
        let is_own =
            |symbol: &Symbol| matches!(symbol, Symbol::Rule(it) if rules[*it].name == rule.name);
        match rule.kind {
            RuleKind::Written => {
                has_lower_case
                    && rule.name.chars().count() > 1
                    && rule.name.contains(char::is_uppercase)
                    && !rule.name.contains(char::is_lowercase)
                    || parts.iter().any(|it| !is_own(it) && is_set(it))
                        && parts
                            .iter()
                            .all(|it| is_own(it) || is_set(it) || character(it).is_some())
            }
            _ => {
                rule.kind == RuleKind::Repeat
                    && rule.productions.iter().flat_map(|it| &it.symbols).all(is_class)
            }
        }
    };
    let lexical = rules.iter().map(is_lexical).collect_vec();
    rules.iter_mut().zip(lexical).for_each(|(rule, is_lexical)| rule.is_lexical = is_lexical);
}
