//! What the commands that take a grammar share.

use std::path::Path;

use astgen_core::Bounds;
use astgen_grammar::{Format, Note, ReadOptions};
use astgen_hunt::Error;
use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::tell;
use crate::grammar_file::{self, GrammarFile};

/// Of notes that say the same, this many have their lines listed.
const MOST_LINES: usize = 40;

#[derive(Args)]
pub(super) struct ReadFlags {
    /// For a grammar: the rule that a whole string matches [default: the one that reaches the most others]
    #[arg(long, value_name = "RULE")]
    start: Option<String>,
    /// For a grammar: its notation [default: by its extension]
    #[arg(long)]
    format: Option<FormatName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Antlr,
    Abnf,
    W3c,
    Pest,
    Ungrammar,
    Bnf,
}

impl ReadFlags {
    /// The options, unless they were given for a `file` that is no grammar.
    pub(super) fn options(&self, file: Option<&Path>) -> Result<ReadOptions, Error> {
        let mut options = ReadOptions::default();
        options.start.clone_from(&self.start);
        options.format = self.format.map(|it| match it {
            FormatName::Antlr => Format::Antlr,
            FormatName::Abnf => Format::Abnf,
            FormatName::W3c => Format::W3c,
            FormatName::Pest => Format::Pest,
            FormatName::Ungrammar => Format::Ungrammar,
            FormatName::Bnf => Format::Bnf,
        });
        if options != ReadOptions::default()
            && !file.is_some_and(|it| grammar_file::is_grammar(it, &options))
        {
            let problem =
                "--start and --format are for a grammar; if the file is one, give --format";
            return Err(Error::Usage(problem.to_owned()));
        }
        Ok(options)
    }
}

#[derive(Args)]
pub(super) struct BoundFlags {
    /// For a grammar: how deeply rules may nest [default for BNF: deep enough for every production]
    #[arg(long, value_name = "D")]
    pub(super) depth: Option<usize>,
    /// For a grammar: how often `*` and `+` repeat at most [default for BNF: 2]
    #[arg(long, value_name = "N")]
    pub(super) repeat: Option<usize>,
}

impl BoundFlags {
    pub(super) fn are_given(&self) -> bool {
        self.depth.or(self.repeat).is_some()
    }

    /// The bounds, unless they were given for what is no grammar.
    pub(super) fn bounds(&self, is_grammar: bool) -> Result<Bounds, Error> {
        if self.are_given() && !is_grammar {
            return Err(Error::Usage(
                "--depth and --repeat bound a grammar; use --scope for anything else".to_owned(),
            ));
        }
        let mut bounds = Bounds::default();
        (bounds.depth, bounds.repeat) = (self.depth, self.repeat.unwrap_or(bounds.repeat));
        Ok(bounds)
    }
}

/// Reads a grammar, and says where it starts and what of it is not honoured.
pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<GrammarFile, Error> {
    let file = GrammarFile::read(path, options)?;
    let notes = file.syntax.notes();
    let alike = notes.iter().into_group_map_by(|it| (it.file(), it.text()));
    for notes in alike.into_values().sorted() {
        tell(format_args!("warning: {}", listing(&notes)));
    }
    if options.format.is_none() && file.syntax.format() == Format::Bnf {
        tell("read as plain BNF, which has a space between its tokens; --format w3c adds none");
    }
    if options.start.is_none() {
        tell(format_args!("starting at `{}`; --start picks another rule", file.syntax.start()));
    }
    Ok(file)
}

fn listing(alike: &[&Note]) -> String {
    let [first, _, ..] = alike else { return alike.iter().join("") };
    let lines = alike.iter().take(MOST_LINES).map(|it| it.line()).join(", ");
    let more = alike.len().checked_sub(MOST_LINES + 1).map(|it| format!(" and {} more", it + 1));
    format!("{}, lines {lines}{}: {}", first.file(), more.unwrap_or_default(), first.text())
}
