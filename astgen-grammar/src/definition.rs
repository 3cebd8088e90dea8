//! A grammar as every reader hands it over, whatever its format.

use pest_meta::optimizer::OptimizedRule;

use crate::{
    chars::CharSet,
    error::{Note, Place},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Text {
        text: String,
        is_any_case: bool,
    },
    Class(CharSet),
    Name(String, Place),
    Sequence(Vec<Expr>),
    Choice(Vec<Expr>),
    Repeat {
        item: Box<Expr>,
        min: u32,
        max: Option<u32>,
        is_lazy: bool,
    },
    /// What the first matches and the second does not.
    Except(Box<Expr>, Box<Expr>),
    /// Text with no space inside it. Where there is a lexer, this is the kind that it has to get.
    Token(Option<TokenKind>, Box<Expr>),
    /// The end of the input.
    End,
    /// Code that decides whether the alternative applies.
    Predicate,
    /// Text that the grammar does not spell out.
    Unknown,
}

pub(crate) type TokenKind = usize;

impl Expr {
    pub(crate) const EMPTY: Expr = Expr::Sequence(Vec::new());

    pub(crate) fn text(text: impl Into<String>) -> Expr {
        Expr::Text { text: text.into(), is_any_case: false }
    }

    pub(crate) fn sequence(mut items: Vec<Expr>) -> Expr {
        items.retain(|it| *it != Expr::EMPTY);
        if items.len() == 1 { items.remove(0) } else { Expr::Sequence(items) }
    }

    pub(crate) fn choice(mut options: Vec<Expr>) -> Expr {
        if options.len() == 1 { options.remove(0) } else { Expr::Choice(options) }
    }

    pub(crate) fn repeated(self, min: u32, max: Option<u32>) -> Expr {
        Expr::Repeat { item: Box::new(self), min, max, is_lazy: false }
    }

    /// With `?`, `*` or `+` after it.
    pub(crate) fn with_suffix(self, sign: char) -> Expr {
        self.repeated(u32::from(sign == '+'), (sign == '?').then_some(1))
    }

    pub(crate) fn except(self, other: Expr) -> Expr {
        Expr::Except(Box::new(self), Box::new(other))
    }

    pub(crate) fn children(&self) -> Vec<&Expr> {
        match self {
            Expr::Sequence(items) | Expr::Choice(items) => items.iter().collect(),
            Expr::Repeat { item, .. } | Expr::Token(_, item) => vec![item],
            Expr::Except(item, other) => vec![item, other],
            _ => Vec::new(),
        }
    }

    /// It and all that it holds, from the outside in.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children().into_iter().rev());
            Some(next)
        })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.all().filter_map(|it| if let Expr::Name(name, _) = it { Some(&**name) } else { None })
    }

    /// Replaces each outermost part for which `change` has something else.
    pub(crate) fn rewrite(&mut self, change: &mut impl FnMut(&Expr) -> Option<Expr>) {
        if let Some(changed) = change(self) {
            *self = changed;
            return;
        }
        match self {
            Expr::Sequence(items) | Expr::Choice(items) => {
                items.iter_mut().for_each(|it| it.rewrite(change));
            }
            Expr::Repeat { item, .. } | Expr::Token(_, item) => item.rewrite(change),
            Expr::Except(item, other) => {
                [item, other].into_iter().for_each(|it| it.rewrite(change))
            }
            _ => {}
        }
    }

    /// The characters that it matches, if it matches nothing longer or shorter than one.
    pub(crate) fn as_set<'d>(
        &'d self,
        body_of: &impl Fn(&str) -> Option<&'d Expr>,
    ) -> Option<CharSet> {
        /// Also ends the search in a cycle of rules.
        const MOST_STEPS: usize = 400;
        self.set_within(&mut { MOST_STEPS }, body_of)
    }

    fn set_within<'d>(
        &'d self,
        steps: &mut usize,
        body_of: &impl Fn(&str) -> Option<&'d Expr>,
    ) -> Option<CharSet> {
        match self {
            Expr::Class(set) => Some(set.clone()),
            Expr::Text { text, is_any_case } => {
                let set = text.parse().ok().map(|c| CharSet::of([(c, c)]))?;
                Some(if *is_any_case { set.in_any_case() } else { set })
            }
            Expr::Name(name, _) => {
                *steps = steps.checked_sub(1)?;
                body_of(name)?.set_within(steps, body_of)
            }
            Expr::Choice(options) => options.iter().try_fold(CharSet::of([]), |all, it| {
                Some(all.union(&it.set_within(steps, body_of)?))
            }),
            Expr::Except(item, other) => {
                Some(item.set_within(steps, body_of)?.without(&other.set_within(steps, body_of)?))
            }
            _ => None,
        }
    }
}

/// One rule.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) body: Expr,
    pub(crate) spacing: Spacing,
    /// They matter only if the rule is used.
    pub(crate) notes: Vec<Note>,
}

impl Definition {
    pub(crate) fn new(name: impl Into<String>, place: Place, body: Expr) -> Definition {
        Definition {
            name: name.into(),
            place,
            body,
            spacing: Spacing::Inherited,
            notes: Vec::new(),
        }
    }
}

/// Whether space may stand between the parts of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// As in the rule that uses it.
    Inherited,
    Tight,
    Spaced,
}

/// A whole grammar.
pub(crate) struct Definitions {
    pub(crate) rules: Vec<Definition>,
    /// The positions of the rules that may be the start, if the user names none.
    pub(crate) starts: Vec<usize>,
    pub(crate) tokenising: Tokenising,
    pub(crate) notes: Vec<Note>,
}

impl Definitions {
    /// Any of the `rules` may be the start.
    pub(crate) fn new(rules: Vec<Definition>, tokenising: Tokenising) -> Definitions {
        Definitions { starts: (0..rules.len()).collect(), rules, tokenising, notes: Vec::new() }
    }
}

/// How a format gets from characters to the symbols of its rules.
pub(crate) enum Tokenising {
    /// The rules spell out every character.
    None,
    /// Tokens may have this between them, and the grammar does not say when they must.
    Spaces(Expr),
    /// A lexer takes the longest match, and of equal ones the first.
    Lexer(Vec<LexerRule<Expr>>),
    /// pest decides. It skips this between the parts of a rule that is not atomic.
    Pest(Vec<OptimizedRule>, Option<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) struct LexerRule<Body> {
    pub(crate) body: Body,
    /// The first mode is 0.
    pub(crate) mode: usize,
    pub(crate) product: Product,
    pub(crate) mode_changes: Vec<ModeChange>,
}

/// What becomes of the text that a lexer rule has matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Product {
    Token(TokenKind),
    /// The parser does not see it.
    Skipped,
    /// It is the start of the next token.
    More,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModeChange {
    Set(usize),
    Push(usize),
    Pop,
}
