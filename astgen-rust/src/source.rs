//! From syntax trees to the text of a case.

use std::ops::Range;

use astgen_core::{Case, Program, Request, Target};
use itertools::Itertools;
use quote::ToTokens;

use crate::{
    Edition,
    mark::Mark,
    observer,
    syntax::{Kind, Token, flatten, lex},
};

/// The path of a Rust program's first file.
pub const ROOT: &str = "main.rs";

/// A whole program as syntax trees, marked by [`cursor`](crate::cursor) or
/// [`select`](crate::select).
///
/// It may call two functions without defining them. `observe(&value)` prints a value, and
/// `trace("event", value)` prints the event and passes the value on.
#[derive(Clone, Debug)]
pub struct Source {
    files: Vec<(String, syn::File)>,
    edition: Edition,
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
        Source { files: vec![(ROOT.to_owned(), root)], edition: Edition::default() }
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

    /// The text.
    pub fn program(self) -> Program {
        let words = self.files.iter().flat_map(|(_, file)| flatten(file.to_token_stream()));
        let words =
            words.filter(|token| token.kind == Kind::Word).map(|word| word.text).sorted().dedup();
        let mut observers = words.filter_map(|word| observer::definition(&word)).collect_vec();

        let mut program = Program::new(ROOT, "", self.edition.year());
        for (path, mut file) in self.files {
            // They come last in the root, so that they move no mark.
            file.items.append(&mut observers);
            program.set_file(path, prettyplease::unparse(&file));
        }
        program
    }

    /// The text, and the place of the first mark.
    pub fn marked(self) -> Result<(Program, Target), MarkError> {
        let files = self
            .files
            .iter()
            .map(|(path, file)| (path.clone(), flatten(file.to_token_stream())))
            .collect_vec();
        let program = self.program();
        for (path, tokens) in files {
            if let Some(range) = marked_range(&tokens, program.file(&path).unwrap_or_default())? {
                return Ok((program, Target::new(path, range)));
            }
        }
        Err(MarkError::Unmarked)
    }

    /// The case that asks for `refactoring` at the first mark.
    ///
    /// # Panics
    ///
    /// If there is no usable mark, which is a bug in the generator. [`marked`](Source::marked)
    /// returns that as an error.
    #[track_caller]
    pub fn case(self, refactoring: &str) -> Case {
        match self.marked() {
            Ok((program, target)) => Case::new(program, Request::new(refactoring, target)),
            Err(error) => panic!("{error}"),
        }
    }
}

/// Where the first mark among `tokens` stands in `text`, which was printed from them.
fn marked_range(tokens: &[Token], text: &str) -> Result<Option<Range<usize>>, MarkError> {
    let mut marks =
        tokens.iter().enumerate().filter_map(|(at, token)| Some((at, Mark::of(token.span)?)));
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
