//! Turns lexer rules into the rules of a lexer, and into the tokens that parser rules refer to.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::parse::{Command, DEFAULT_MODE, WrittenRule, is_token_name};
use crate::{
    definition::{Definition, Expr, LexerRule, ModeChange, Product, TokenKind},
    error::{Error, Place},
};

/// A grammar's tokens.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub(super) lexer: Vec<LexerRule<Expr>>,
    kinds: FxHashMap<String, TokenKind>,
    /// The kind that a string in a parser rule stands for.
    literals: FxHashMap<String, TokenKind>,
    modes: Vec<String>,
}

impl Vocabulary {
    /// Gives a token to each string that only parser rules have, as ANTLR does, before all others.
    pub(super) fn of(rules: &[WrittenRule], is_any_case: bool) -> Result<Vocabulary, Error> {
        let modes = [DEFAULT_MODE].into_iter().chain(rules.iter().map(|it| &*it.mode));
        let modes = modes.unique().map(str::to_owned).collect();
        let mut vocabulary = Vocabulary { modes, ..Vocabulary::default() };
        let (tokens, phrases): (Vec<_>, Vec<_>) =
            rules.iter().partition(|it| is_token_name(&it.definition.name));
        for rule in tokens.into_iter().filter(|it| !it.is_fragment) {
            vocabulary.add(rule)?;
        }
        let named = std::mem::take(&mut vocabulary.lexer);
        for part in phrases.iter().flat_map(|it| it.definition.body.all()) {
            if let Expr::Text { text, .. } = part
                && !vocabulary.literals.contains_key(text)
            {
                let kind = vocabulary.kind(&format!("'{text}'"));
                vocabulary.literals.insert(text.clone(), kind);
                let body = Expr::Text { text: text.clone(), is_any_case };
                let product = Product::Token(kind);
                vocabulary.lexer.push(LexerRule { body, mode: 0, product, mode_changes: vec![] });
            }
        }
        vocabulary.lexer.extend(named);
        Ok(vocabulary)
    }

    fn kind(&mut self, name: &str) -> TokenKind {
        let next = self.kinds.len();
        *self.kinds.entry(name.to_owned()).or_insert(next)
    }

    fn add(&mut self, rule: &WrittenRule) -> Result<(), Error> {
        let Definition { name, place, body, .. } = &rule.definition;
        let (kind, mode) = (self.kind(name), self.mode(&rule.mode, place)?);
        let first = if let Expr::Sequence(items) = body { &items[..] } else { &[] };
        if let (Expr::Text { text, .. }, _) | (_, [Expr::Text { text, .. }, Expr::Predicate]) =
            (body, first)
        {
            self.literals.entry(text.clone()).or_insert(kind);
        }
        let bodies = match body {
            Expr::Choice(options) if !rule.commands.iter().all_equal() => options.clone(),
            _ => vec![Expr::Name(name.clone(), place.clone())],
        };
        for (body, commands) in bodies.into_iter().zip(&rule.commands) {
            let product = Product::Token(kind);
            let mut lexed = LexerRule { body, mode, product, mode_changes: Vec::new() };
            commands.iter().try_for_each(|it| self.obey(it, &mut lexed, place))?;
            self.lexer.push(lexed);
        }
        Ok(())
    }

    fn obey(
        &mut self,
        (name, argument): &Command,
        rule: &mut LexerRule<Expr>,
        place: &Place,
    ) -> Result<(), Error> {
        match (name.as_str(), argument.as_str()) {
            ("channel", "0" | "DEFAULT_TOKEN_CHANNEL") => {}
            ("skip" | "channel", _) => rule.product = Product::Skipped,
            ("more", _) => rule.product = Product::More,
            ("type", _) if rule.product == Product::Skipped => {}
            ("type", kind) => rule.product = Product::Token(self.kind(kind)),
            ("mode", mode) => rule.mode_changes.push(ModeChange::Set(self.mode(mode, place)?)),
            ("pushMode", mode) => rule.mode_changes.push(ModeChange::Push(self.mode(mode, place)?)),
            ("popMode", _) => rule.mode_changes.push(ModeChange::Pop),
            _ => return Err(place.error(format!("there is no lexer command `{name}`"))),
        }
        Ok(())
    }

    fn mode(&self, name: &str, place: &Place) -> Result<usize, Error> {
        let numbered = name.parse().ok().filter(|&it| it < self.modes.len());
        let mode = numbered.or(self.modes.iter().position(|it| it == name));
        mode.ok_or_else(|| place.error(format!("there is no mode `{name}`")))
    }

    /// For each kind, the token, if some rule makes it.
    pub(super) fn tokens(&self) -> Vec<Option<Expr>> {
        let mut spellings = vec![Vec::new(); self.kinds.len()];
        let more = self.lexer.iter().filter(|it| it.product == Product::More).collect_vec();
        for rule in &self.lexer {
            if let Product::Token(kind) = rule.product {
                spellings[kind].push(with_its_start(rule, &more));
            }
        }
        let token = |(kind, options): (_, Vec<_>)| {
            (!options.is_empty()).then(|| Expr::Token(Some(kind), Box::new(Expr::choice(options))))
        };
        spellings.into_iter().enumerate().map(token).collect()
    }

    /// The kind that a name or a string in a parser rule stands for.
    pub(super) fn kind_of(&self, symbol: &Expr) -> Option<TokenKind> {
        match symbol {
            Expr::Name(name, _) => self.kinds.get(name).copied(),
            Expr::Text { text, .. } => self.literals.get(text).copied(),
            _ => None,
        }
    }
}

/// The text of `rule`, after what the rules with `more` collect on the way into its mode.
fn with_its_start(rule: &LexerRule<Expr>, more: &[&LexerRule<Expr>]) -> Expr {
    let entries = [ModeChange::Set(rule.mode), ModeChange::Push(rule.mode)];
    let bodies = |keeps: &dyn Fn(&LexerRule<Expr>) -> bool| {
        let bodies = more.iter().filter(|it| keeps(it)).map(|it| it.body.clone()).collect_vec();
        (!bodies.is_empty()).then(|| Expr::choice(bodies))
    };
    let opening = bodies(&|it| it.mode_changes.last().is_some_and(|it| entries.contains(it)));
    let inside = bodies(&|it| it.mode == rule.mode && it.mode_changes.is_empty());
    // A rule that stays in its mode may match there again, with no opening before it.
    let opening =
        opening.map(|it| if rule.mode_changes.is_empty() { it.with_suffix('?') } else { it });
    let parts = [opening, inside.map(|it| it.with_suffix('*')), Some(rule.body.clone())];
    Expr::sequence(parts.into_iter().flatten().collect())
}
