/// How a language's programs are kept in files: in fixtures, and in the folder of a finding.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SourceFiles {
    /// The language's name on a block of code in Markdown.
    pub language: &'static str,
    /// The path of the file at which a program starts, such as `main.c`. The other files have the
    /// same extension.
    pub root: &'static str,
    /// The edition of a fixture that names none.
    pub default_edition: &'static str,
    /// The editions that a fixture may name. If this is empty, it may name any.
    pub editions: &'static [&'static str],
    /// Refuses a file that nests so deeply that parsing it could overflow the stack.
    pub check_nesting: fn(&str) -> Result<(), TooDeep>,
    /// Whether each byte of a program counts, line ends too. A fixture then holds it as a quoted string.
    #[doc(hidden)]
    pub is_exact: bool,
}

impl SourceFiles {
    /// Programs in `language` that start at `root`, with an empty edition and no limit on nesting.
    pub const fn new(language: &'static str, root: &'static str) -> Self {
        SourceFiles {
            language,
            root,
            default_edition: "",
            editions: &[],
            check_nesting: |_| Ok(()),
            is_exact: false,
        }
    }

    /// Makes each byte of a program count.
    #[doc(hidden)]
    pub const fn exact(self) -> Self {
        SourceFiles { is_exact: true, ..self }
    }

    /// Sets the editions, and the one that is meant where none is named.
    pub const fn with_editions(self, all: &'static [&'static str], default: &'static str) -> Self {
        SourceFiles { editions: all, default_edition: default, ..self }
    }

    /// Sets the limit on nesting.
    pub const fn with_nesting_check(self, check_nesting: fn(&str) -> Result<(), TooDeep>) -> Self {
        SourceFiles { check_nesting, ..self }
    }

    /// The extension of the root with its dot, or nothing if it has none.
    pub fn suffix(&self) -> &'static str {
        self.root.rfind('.').map_or("", |dot| &self.root[dot..])
    }
}

/// A text that a parser could overflow its stack on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("brackets and operators nest more than {limit} deep")]
#[non_exhaustive]
pub struct TooDeep {
    /// The line on which it gets too deep, counted from 1.
    pub line: usize,
    /// The deepest nesting that is allowed.
    pub limit: usize,
}

impl TooDeep {
    /// The nesting passes `limit` on `line`.
    pub fn new(line: usize, limit: usize) -> Self {
        TooDeep { line, limit }
    }
}
