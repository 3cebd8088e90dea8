//! Grammars in files.

use std::path::Path;

use astgen_core::Grammar;
use astgen_grammar::{Format, ReadOptions, Syntax};
use astgen_hunt::{Error, text};

/// A grammar, with all the text that it was read from.
pub(crate) struct GrammarFile {
    pub(crate) syntax: Syntax,
    pub(crate) texts: Vec<String>,
}

impl GrammarFile {
    pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<GrammarFile, Error> {
        let (own, mut others) = (text::read(path)?, Vec::new());
        let mut read_other = |path: &Path| {
            text::read(path).inspect(|it| others.push(it.clone())).map_err(|it| it.to_string())
        };
        let syntax = Syntax::of_file(path, &own, options, &mut read_other).map_err(unusable)?;
        Ok(GrammarFile { syntax, texts: [vec![own], others].concat() })
    }
}

pub(crate) fn unusable(error: astgen_grammar::Error) -> Error {
    Error::Usage(error.to_string())
}

pub(crate) fn is_grammar(path: &Path, options: &ReadOptions) -> bool {
    options.format.is_some() || Format::of_path(path).is_some()
}

/// The grammar at `path` if it is plain BNF, whose derivations have names and a released order. A
/// file that may be the W3C's, but does not spell a space as one does, is taken as plain too.
pub(crate) fn plain(path: &Path, options: &ReadOptions) -> Result<Option<Grammar>, Error> {
    if options.start.is_some() || options.format.or(Format::of_path(path)) != Some(Format::Bnf) {
        return Ok(None);
    }
    let text = text::read(path)?;
    let is_w3c = options.format.is_none() && Format::of_file(path, &text) == Some(Format::W3c);
    let has_space_as_code_point = ["#x20", "#x0020"].iter().any(|it| text.contains(it));
    match Grammar::parse(&text) {
        Ok(grammar) => Ok(Some(grammar).filter(|_| !is_w3c || !has_space_as_code_point)),
        Err(_) if is_w3c => Ok(None),
        Err(error) => Err(Error::Usage(format!("{}, {error}", path.display()))),
    }
}
