//! Seed programs: other people's tests and examples, as inputs. They are read on the user's machine
//! at run time, and none is part of astgen.
//!
//! ```text
//! check(flip_comma, "fn f(a: u8,$0 b: u8) {}", ..)    ->  fn f(a: u8,$0 b: u8) {}  fn main() {}
//! ```

mod context;
mod examples;
pub mod lints;
mod screen;
mod test_fixture;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, sync::Arc};

use astgen_core::{Program, Target};
use astgen_rust::syntax::{Kind, Token, lex};
use itertools::Itertools;

pub use context::{TokenContext, contexts_at, targets_in_context};

/// A program that was found in a file. It has a `main` and is safe to run, but may not build.
#[derive(Clone, Debug)]
pub struct Seed {
    /// The line of the file on which it starts, counted from 1.
    pub line: usize,
    /// The program.
    pub program: Program,
    /// Where its test puts the cursor or the selection, if it has one.
    pub target: Option<Target>,
    /// The refactorings that it may be a test of, with `-` between words.
    pub tests_of: Arc<BTreeSet<String>>,
}

/// The programs in the strings and the doc comments of a Rust file, which is called `stem` less its
/// extension.
pub fn in_rust_file(stem: &str, text: &str) -> Vec<Seed> {
    let tokens = code_tokens(text);
    let of_file = Arc::new(names_in(stem, text, &tokens));
    let mut seeds = Vec::new();
    // The arguments of a call lie between two brackets.
    for arguments in tokens.split(|it| matches!(it.kind, Kind::Open | Kind::Close)) {
        let mut strings =
            arguments.iter().filter_map(|it| Some((it, string_value(it)?))).peekable();
        let named = strings.next_if(|(_, it)| is_refactoring_id(it));
        let tests_of =
            named.map_or_else(|| of_file.clone(), |(_, it)| Arc::new([hyphenated(&it)].into()));
        // A later string is what the test expects, which the tool under test has written.
        let Some((token, fixture)) = strings.next() else { continue };
        let found = test_fixture::parse(&fixture).and_then(|(program, target)| {
            Some(Seed {
                line: token.span.start().line,
                program: screen::make_safe(program)?,
                target,
                tests_of,
            })
        });
        seeds.extend(found);
    }
    seeds.extend(in_doc_comments(text));
    seeds
}

/// The programs in the blocks of Rust code of a Markdown file.
pub fn in_markdown(text: &str) -> Vec<Seed> {
    examples::in_markdown(text).filter_map(example).collect()
}

/// The programs in what `rustc --explain` prints.
pub fn in_explanation(text: &str) -> Vec<Seed> {
    examples::in_explanation(text).filter_map(example).collect()
}

/// The programs in the doc comments of a Rust file.
pub fn in_doc_comments(text: &str) -> Vec<Seed> {
    examples::in_doc_comments(text).filter_map(example).collect()
}

/// The refactorings that the Rust file called `stem` may implement or test, with `-` between words.
/// It lists too many, so keep only those that an engine has.
pub fn refactorings_in(stem: &str, text: &str) -> BTreeSet<String> {
    names_in(stem, text, &code_tokens(text))
}

/// The assists that a Rust file documents, as rust-analyzer does in the file of each handler.
pub fn documented_assists(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter_map(|line| Some(hyphenated(line.strip_prefix("// Assist: ")?.trim())))
}

/// The tokens of `text` less its doc comments, which a lexer gives as strings.
fn code_tokens(text: &str) -> Vec<Token> {
    let mut tokens = lex(text).unwrap_or_default();
    tokens.retain(|it| it.kind != Kind::Literal || text.get(it.range()) == Some(&it.text));
    tokens
}

fn names_in(stem: &str, text: &str, tokens: &[Token]) -> BTreeSet<String> {
    let documented = documented_assists(text).collect_vec();
    // Outside a handler, an id in a string is that of one test and not of the whole file.
    let ids = tokens.iter().filter(|_| !documented.is_empty()).filter_map(string_value);
    let names = ids.chain([stem.to_owned()]).filter(|it| is_refactoring_id(it));
    names.map(|it| hyphenated(&it)).chain(documented.clone()).collect()
}

fn example((line, program): (usize, Program)) -> Option<Seed> {
    Some(Seed {
        line,
        program: screen::make_safe(program)?,
        target: None,
        tests_of: Arc::default(),
    })
}

fn string_value(token: &Token) -> Option<String> {
    let is_string = token.kind == Kind::Literal && token.text.starts_with(['"', 'r']);
    is_string
        .then(|| syn::parse_str::<syn::LitStr>(&token.text).ok())
        .flatten()
        .map(|it| it.value())
}

/// Whether `text` is several words in lower case, joined by `_`.
fn is_refactoring_id(text: &str) -> bool {
    text.contains('_') && text.chars().all(|c| c.is_ascii_lowercase() || c == '_')
}

fn hyphenated(id: &str) -> String {
    id.replace('_', "-")
}
