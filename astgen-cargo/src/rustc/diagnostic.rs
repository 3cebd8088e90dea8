//! rustc's errors, from `--error-format=json`.

use astgen_core::{CompileError, Place, Program};
use serde::Deserialize;

/// How linkers word what is wrong with the program, as opposed to the machine.
const LINK_ERRORS: [&str; 7] = [
    "undefined symbol",
    "undefined reference",
    "Undefined symbols",
    "duplicate symbol",
    "multiple definition",
    "unable to find library",
    "cannot find -l",
];

#[derive(Debug, Deserialize)]
pub(super) struct Diagnostic {
    message: String,
    code: Option<ErrorCode>,
    level: String,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
    rendered: Option<String>,
}

#[derive(Debug, Deserialize)]
struct ErrorCode {
    code: String,
}

#[derive(Debug, Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Debug, Deserialize)]
struct Expansion {
    span: Span,
}

pub(super) fn errors(stderr: &[u8]) -> Vec<Diagnostic> {
    let lines = stderr.split(|&byte| byte == b'\n');
    let diagnostics = lines.filter_map(|line| serde_json::from_slice::<Diagnostic>(line).ok());
    diagnostics
        .filter(|it| it.level == "error" && !it.message.starts_with("aborting due to"))
        .collect()
}

impl Diagnostic {
    /// The files in which the error lies, through every macro that leads there. Suggestions are
    /// left out, since they point at whatever has a similar name.
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        self.primary_spans().map(|span| span.file_name.as_str())
    }

    /// The first line of `program` at which it points. `location` says where each of the program's
    /// files was written for the build.
    pub(super) fn place(
        &self,
        program: &Program,
        location: impl Fn(&str) -> String,
    ) -> Option<Place> {
        self.primary_spans().find_map(|span| {
            let (path, _) = program.files().find(|(path, _)| location(path) == span.file_name)?;
            Some(Place::new(path, span.line_start))
        })
    }

    fn primary_spans(&self) -> impl Iterator<Item = &Span> {
        let instantiations =
            self.children.iter().filter(|note| note.message.contains("while instantiating"));
        let spans = self.spans.iter().chain(instantiations.flat_map(|note| &note.spans));
        spans.filter(|span| span.is_primary).flat_map(|span| {
            std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span))
        })
    }

    /// Whether it is a judgement of the program. An error that points at no code may instead come
    /// from a linker that was killed, or from a full disk.
    pub(super) fn is_about_program(&self) -> bool {
        self.code.is_some()
            || self.files().next().is_some()
            || LINK_ERRORS.iter().any(|words| self.rendered().contains(words))
    }

    pub(super) fn rendered(&self) -> &str {
        self.rendered.as_deref().unwrap_or(&self.message)
    }

    /// The error, with its texts put through `tidy`.
    pub(super) fn to_error(&self, tidy: fn(&str) -> String) -> CompileError {
        let line = self.message.lines().next().unwrap_or_default();
        let code = self.code.as_ref().map(|code| code.code.clone());
        CompileError::new(code, tidy(line), tidy(self.rendered()))
    }
}
