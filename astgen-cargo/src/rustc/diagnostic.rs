//! rustc's errors, from `--error-format=json`.

use std::ops::Range;

use astgen_core::{CompileError, Place, Program};
use serde::Deserialize;

/// How many errors are kept after the first.
pub(super) const MOST_LATER: usize = 15;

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
    column_start: usize,
    line_end: usize,
    column_end: usize,
    /// The lines as rustc read them.
    text: Vec<SourceLine>,
    suggested_replacement: Option<String>,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Debug, Deserialize)]
struct SourceLine {
    text: String,
}

impl Span {
    /// Its bytes in `text`, which has the lines that rustc read, less what a batch put into them.
    fn bytes_in(&self, text: &str) -> Option<Range<usize>> {
        let offset = |line: usize, column: usize, read: Option<&SourceLine>| {
            let mut lines = text.split_inclusive('\n');
            let start: usize = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
            let own = lines.next().unwrap_or_default().trim_end_matches(['\r', '\n']);
            let read = read.map_or(own, |it| &it.text);
            let at = read.char_indices().nth(column.checked_sub(1)?).map_or(read.len(), |it| it.0);
            let from_end = own.strip_suffix(&read[at..]).map(str::len);
            Some(start + from_end.unwrap_or(own.floor_char_boundary(at)))
        };
        let start = offset(self.line_start, self.column_start, self.text.first())?;
        Some(start..offset(self.line_end, self.column_end, self.text.last())?.max(start))
    }
}

#[derive(Debug, Deserialize)]
struct Expansion {
    span: Span,
}

pub(super) fn errors(stderr: &[u8]) -> Vec<Diagnostic> {
    let lines = stderr.split(|&byte| byte == b'\n');
    let diagnostics = lines.filter_map(|line| serde_json::from_slice::<Diagnostic>(line).ok());
    diagnostics.filter(|it| it.is_error() && !it.message.starts_with("aborting due to")).collect()
}

impl Diagnostic {
    pub(super) fn is_error(&self) -> bool {
        self.level == "error"
    }

    /// The imports from std that it suggests.
    pub(super) fn imports(&self) -> impl Iterator<Item = String> {
        let suggested =
            self.children.iter().flat_map(|it| &it.spans).flat_map(|it| &it.suggested_replacement);
        suggested.filter(|it| it.starts_with("use std::")).map(|it| it.trim().to_owned())
    }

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
            let (path, text) =
                program.files().find(|(path, _)| location(path) == span.file_name)?;
            let mut place = Place::new(path, span.line_start);
            place.bytes = span.bytes_in(text);
            Some(place)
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
