//! From syntax trees to the text of a case.

use std::ops::Range;

use astgen_core::{Case, Expectation, Program, Request, Target};
use itertools::Itertools;
use quote::ToTokens;

use crate::{
    Edition,
    comments_and_attributes::{without_comments, write_comments},
    mark::{Mark, settle_operands},
    support,
    syntax::{Kind, Token, flatten, lex},
};

/// The path of a Rust program's first file.
pub const ROOT: &str = "main.rs";

/// A whole program as syntax trees, marked by [`cursor`](crate::cursor) or
/// [`select`](crate::select).
///
/// It may use the [supporting items](crate::SUPPORT) without defining them. Above all,
/// `observe(&value)` prints a value, and `trace("event", value)` prints the event and passes the
/// value on.
#[derive(Clone, Debug)]
pub struct Source {
    files: Vec<(String, syn::File)>,
    edition: Edition,
    expectation: Expectation,
}

/// Why a [`Source`] gives no case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarkError {
    /// No token is marked.
    #[error("the program has no cursor and no selection; mark a token with `cursor` or `select`")]
    Unmarked,
    /// The printer dropped the marked token as redundant.
    #[error("the marked token `{0}` is redundant and was not printed; mark another")]
    Lost(String),
}

impl Source {
    /// A program of one file.
    pub fn new(root: syn::File) -> Self {
        Source {
            files: vec![(ROOT.to_owned(), root)],
            edition: Edition::default(),
            expectation: Expectation::Unknown,
        }
    }

    /// Adds a file.
    pub fn with_file(mut self, path: &str, file: syn::File) -> Self {
        self.files.push((path.to_owned(), file));
        self
    }

    /// Sets the edition.
    pub fn in_edition(self, edition: Edition) -> Self {
        Source { edition, ..self }
    }

    /// Sets what its case will expect of the engine.
    pub fn expecting(self, expectation: Expectation) -> Self {
        Source { expectation, ..self }
    }

    /// The text.
    pub fn program(self) -> Program {
        self.completed().print()
    }

    /// The text, and the place of the first mark.
    pub fn marked(self) -> Result<(Program, Target), MarkError> {
        let source = self.completed();
        let program = source.print();
        for (path, file) in source.files {
            let tokens = without_comments(flatten(file.to_token_stream()));
            if let Some(range) = marked_range(&tokens, program.file(&path).unwrap_or_default())? {
                return Ok((program, Target::new(path, range)));
            }
        }
        Err(MarkError::Unmarked)
    }

    fn completed(mut self) -> Source {
        let (macros, items) = support::needed_by(
            self.files.iter().map(|(_, file)| file.to_token_stream()).collect(),
            |_| false,
        );
        let root = &mut self.files[0].1.items;
        root.splice(..0, macros);
        root.extend(items);
        self.files.iter_mut().for_each(|(_, file)| settle_operands(file));
        self
    }

    fn print(&self) -> Program {
        let mut program = Program::new(ROOT, "", self.edition.year());
        for (path, file) in &self.files {
            program.set_file(path, write_comments(prettyplease::unparse(file)));
        }
        program
    }

    /// The case that asks for `refactoring` at the first mark.
    ///
    /// # Panics
    ///
    /// If there is no usable mark, which is a bug in the generator. [`marked`](Source::marked)
    /// returns that as an error.
    #[track_caller]
    pub fn case(self, refactoring: &str) -> Case {
        let expectation = self.expectation.clone();
        match self.marked() {
            Ok((program, target)) => {
                Case::new(program, Request::new(refactoring, target)).expecting(expectation)
            }
            Err(error) => panic!("{error}"),
        }
    }
}

/// Where the first mark among `tokens` stands in `text`, which was printed from them.
fn marked_range(tokens: &[Token], text: &str) -> Result<Option<Range<usize>>, MarkError> {
    let mut marks = tokens.iter().enumerate().filter_map(|(at, token)| {
        Some((at, Mark::of(token.span).filter(|mark| *mark != Mark::Operand)?))
    });
    let Some((first, mark)) = marks.next() else { return Ok(None) };
    let lost = |at: usize| MarkError::Lost(tokens[at].text.clone());
    let printed = lex(text).ok_or_else(|| lost(first))?;

    let start = find_start(tokens, &printed, first).ok_or_else(|| lost(first))?;
    let last = match mark {
        Mark::Cursor => return Ok(Some(start..start)),
        Mark::Whole if tokens[first].kind != Kind::Open => first,
        // Both brackets of a group carry its mark.
        _ => {
            let closes =
                |&(at, mark): &(usize, Mark)| mark != Mark::First && tokens[at].kind != Kind::Open;
            marks.find(closes).ok_or_else(|| lost(first))?.0
        }
    };
    Ok(Some(start..find_end(tokens, &printed, last).ok_or_else(|| lost(last))?))
}

// The printer adds and drops punctuation, but never a word or a literal. So these two find the
// nearest one by counting, and then match the punctuation from there to the marked token.

fn find_start(tokens: &[Token], printed: &[Token], at: usize) -> Option<usize> {
    let passed = tokens[..at].iter().filter(|token| token.is_text()).count();
    let anchor = printed.iter().positions(Token::is_text).nth(passed)?;
    let gap = tokens[at..].iter().take_while(|token| !token.is_text()).collect_vec();
    let nearby = printed[..anchor].iter().rev().take_while(|token| !token.is_text());
    Some(follow(&printed[anchor], gap.into_iter().rev(), nearby)?.range().start)
}

fn find_end(tokens: &[Token], printed: &[Token], at: usize) -> Option<usize> {
    let passed = tokens[..=at].iter().filter(|token| token.is_text()).count();
    let anchor = printed.iter().positions(Token::is_text).nth(passed.checked_sub(1)?)?;
    let gap = tokens[..=at].iter().rev().take_while(|token| !token.is_text()).collect_vec();
    let nearby = printed[anchor + 1..].iter().take_while(|token| !token.is_text());
    Some(follow(&printed[anchor], gap.into_iter().rev(), nearby)?.range().end)
}

fn follow<'p, 'g>(
    anchor: &'p Token,
    gap: impl Iterator<Item = &'g Token>,
    mut nearby: impl Iterator<Item = &'p Token>,
) -> Option<&'p Token> {
    let mut gap = gap.filter(|token| token.text != ",");
    gap.try_fold(anchor, |_, wanted| nearby.find(|token| token.text == wanted.text))
}
