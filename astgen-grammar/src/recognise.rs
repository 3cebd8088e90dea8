//! Decides whether a text is in a grammar's language, by the rules of the grammar's format.

mod earley;
mod lexer;
mod peg;
mod spacing;
mod words;

use itertools::Itertools;

use crate::{
    definition::{Definitions, Expr, LexerRule, ModeChange, Product, Tokenising},
    derivation::Derivation,
    error::{Error, Note, Place},
    graph::{Graph, Kind, Lowering, NodeId},
};
pub(crate) use earley::DeadEnd;
use earley::{Chart, Input};
use lexer::{Lexeme, Lexer};
use peg::Peg;
use words::Words;

/// Whether a text is in a grammar's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Membership {
    /// The start rule matches all of it.
    Inside,
    /// It provably does not.
    Outside,
    /// That depends on what the grammar does not say, such as a predicate, or takes too long to decide.
    Unknown,
}

pub(crate) struct Recogniser {
    pub(crate) graph: Graph,
    /// It holds the start rule.
    pub(crate) root: NodeId,
    /// What may stand between tokens.
    pub(crate) skipped: Vec<NodeId>,
    /// Texts of those, the usual one first.
    pub(crate) separators: Vec<String>,
    layout: Layout,
    /// The modes of a lexer in which a token can start.
    modes: Vec<usize>,
}

/// [`Tokenising`], ready for use.
enum Layout {
    Exact,
    Spaced(Words),
    Lexed(Lexer),
    Peg(Peg),
}

impl Recogniser {
    /// Also gives the notes of the rules that it uses.
    pub(crate) fn new(
        definitions: &Definitions,
        start: &str,
        file: &Place,
        ignores_predicates: bool,
    ) -> Result<(Recogniser, Vec<Note>), Error> {
        let Definitions { rules, tokenising, .. } = definitions;
        let marks_tokens = matches!(tokenising, Tokenising::Spaces(_));
        let mut lowering = Lowering::new(rules, file, marks_tokens, ignores_predicates);
        let (gap, lexer_rules) = match tokenising {
            Tokenising::Spaces(gap) | Tokenising::Pest(_, Some(gap)) => (Some(gap), &[][..]),
            Tokenising::Lexer(rules) => (None, &rules[..]),
            _ => (None, &[][..]),
        };
        // The empty parts let space stand before and after the start.
        let whole = vec![Expr::EMPTY, Expr::Name(start.to_owned(), file.clone()), Expr::EMPTY];
        let root = lowering.add(&Expr::Sequence(whole), gap.is_some())?;
        let mut skipped: Vec<_> = gap.iter().map(|it| lowering.add(it, false)).try_collect()?;
        let lexed = lexer_rules.iter().map(|LexerRule { body, mode, product, mode_changes }| {
            let (body, mode_changes) = (lowering.add(body, false)?, mode_changes.clone());
            Ok::<_, Error>(LexerRule { body, mode: *mode, product: *product, mode_changes })
        });
        let lexed: Vec<_> = lexed.try_collect()?;
        skipped.extend(lexed.iter().filter(|it| it.product == Product::Skipped).map(|it| it.body));
        let entered = lexed.iter().flat_map(|it| &it.mode_changes).filter_map(|it| match it {
            ModeChange::Set(mode) | ModeChange::Push(mode) => Some(*mode),
            ModeChange::Pop => None,
        });
        let modes = [0].into_iter().chain(entered).unique().collect();

        let (graph, notes) = lowering.finish();
        let layout = match tokenising {
            Tokenising::None => Layout::Exact,
            Tokenising::Spaces(_) => Layout::Spaced(Words::of(&graph)),
            Tokenising::Pest(rules, _) => Layout::Peg(Peg::new(rules.clone(), start)),
            // A token that is tried by itself is all that there is to the text.
            Tokenising::Lexer(_) if start.starts_with(char::is_uppercase) => Layout::Exact,
            Tokenising::Lexer(_) => Layout::Lexed(Lexer::new(lexed)),
        };
        skipped.retain(|_| !matches!(layout, Layout::Exact));
        Ok((Recogniser { graph, root, skipped, separators: Vec::new(), layout, modes }, notes))
    }

    /// Whether each derivation gives a text of the language.
    pub(crate) fn is_context_free(&self) -> bool {
        let is_plain = |kind: &Kind| !matches!(kind, Kind::Except(_) | Kind::End);
        matches!(self.layout, Layout::Exact) && self.graph.nodes.iter().all(|it| is_plain(&it.kind))
    }

    /// Whether the grammar itself says what may stand between its tokens.
    pub(crate) fn defines_gaps(&self) -> bool {
        matches!(self.layout, Layout::Lexed(_) | Layout::Peg(_))
    }

    fn input<'a>(
        &'a self,
        text: &'a str,
        tokens: Option<&'a [Lexeme]>,
        is_lenient: bool,
    ) -> Input<'a> {
        let gap =
            self.skipped.first().copied().filter(|_| !matches!(self.layout, Layout::Lexed(_)));
        let words = if let Layout::Spaced(words) = &self.layout { Some(words) } else { None };
        Input { graph: &self.graph, text, tokens, gap, words, is_lenient }
    }

    /// The tokens that the parser sees, if there is a lexer.
    fn lex(&self, text: &str) -> Lexed {
        let Layout::Lexed(lexer) = &self.layout else { return Lexed::default() };
        let mut scan = lexer.scan(&self.graph);
        let (mut tokens, mismatch) = scan.all(text);
        tokens.retain(|it| it.kind.is_some());
        Lexed {
            tokens: Some(tokens),
            dead_end: mismatch.map(|it| DeadEnd {
                offset: it.offset,
                within: it.wanted,
                unfinished: it.wanted,
                wanted: it.wanted,
            }),
            is_doubtful: scan.is_doubtful,
            has_given_up: scan.has_given_up,
        }
    }

    pub(crate) fn membership(&self, text: &str) -> Membership {
        if let Layout::Peg(peg) = &self.layout {
            let decided =
                |is_match| if is_match { Membership::Inside } else { Membership::Outside };
            return peg.matches(text).map_or(Membership::Unknown, decided);
        }
        let lexed = self.lex(text);
        let parse = |is_lenient| {
            Chart::parse(self.input(text, lexed.tokens.as_deref(), is_lenient), self.root)
        };
        let may_match = |it: Chart<'_>| it.is_match() || it.has_given_up();
        match lexed.dead_end.is_none().then(|| parse(false)) {
            _ if lexed.has_given_up => Membership::Unknown,
            Some(chart) if chart.is_match() => Membership::Inside,
            Some(chart) if chart.has_met_unknown && may_match(parse(true)) => Membership::Unknown,
            Some(chart) if chart.has_given_up() => Membership::Unknown,
            _ if lexed.is_doubtful => Membership::Unknown,
            _ => Membership::Outside,
        }
    }

    /// A derivation of `text`, or else where it stops having one. For pest, this ignores the order of
    /// choices and the lookaheads.
    pub(crate) fn parse(&self, text: &str) -> Result<Derivation, DeadEnd> {
        let Lexed { tokens, dead_end: of_lexer, .. } = self.lex(text);
        let parse =
            |is_lenient| Chart::parse(self.input(text, tokens.as_deref(), is_lenient), self.root);
        let chart = Some(parse(false)).filter(|it| it.is_match() || !it.has_met_unknown);
        let chart = chart.unwrap_or_else(|| parse(true));
        chart.derivation().filter(|_| of_lexer.is_none()).ok_or_else(|| {
            let dead_end = chart.dead_end();
            match tokens.iter().flatten().find(|it| it.span.start >= dead_end.offset) {
                Some(next) => DeadEnd { offset: next.span.start, ..dead_end },
                None if tokens.is_some() => {
                    of_lexer.unwrap_or(DeadEnd { offset: text.len(), ..dead_end })
                }
                None => dead_end,
            }
        })
    }
}

#[derive(Default)]
struct Lexed {
    tokens: Option<Vec<Lexeme>>,
    dead_end: Option<DeadEnd>,
    is_doubtful: bool,
    has_given_up: bool,
}
