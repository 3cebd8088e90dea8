//! A case as one file of text: a header, then the program with rust-analyzer's markers.
//!
//! ```text
//! // refactoring: rename
//! // new-name: total
//! fn main() { let $0n = 1; println!("{n}"); }
//! ```

mod header;
mod quoted;

use std::fmt::Write;

use astgen_core::{Case, Expectation, Program, SourceFiles, Target};

use crate::text::with_plain_lines;
use header::{FORMAT, FixtureHeader, HeaderLine, KEYS};

const MOST_FILES: usize = 4000;
const MARKER: &str = "$0";
/// A `$0` that belongs to the program.
const ESCAPED: &str = "\\$0";

/// What is wrong with a fixture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ParseError {
    line: usize,
    problem: String,
}

fn error<T>(line: usize, problem: impl Into<String>) -> Result<T, ParseError> {
    Err(ParseError { line, problem: problem.into() })
}

/// Reads a fixture whose language keeps its `files` in this way.
pub fn parse(text: &str, files: SourceFiles) -> Result<Case, ParseError> {
    parse_with_warnings(text, files).map(|(case, _)| case)
}

/// Like [`parse`], with the comments that may have been meant as headers.
pub fn parse_with_warnings(
    text: &str,
    files: SourceFiles,
) -> Result<(Case, Vec<ParseError>), ParseError> {
    let text = with_plain_lines(text);
    if quoted::is_quoted(&text) && (files.is_exact || !text.contains(MARKER)) {
        return Ok((quoted::parse(&text, files)?, Vec::new()));
    }
    let mut header = FixtureHeader::new(files);
    let mut body = FixtureBody::new(files);
    // How deep we are in block comments, such as a licence above the header.
    let mut depth = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if body.has_code {
            header.note_late(number, line);
        } else if depth == 0 && header.take(number, line)? {
            continue;
        }
        let is_comment = !body.has_code
            && (depth > 0 || !header.has_format() || !line.trim().starts_with("/*"))
            && is_only_comments(line, &mut depth);
        body.take(number, line)?;
        body.has_code |= !is_comment;
    }
    header.check_format()?;
    let (program, target) = body.finish(header.edition()?)?;
    let case = Case::new(program, header.request(target)?).expecting(header.expectation()?);
    Ok((case, header.warnings))
}

/// The id of the generated case that the fixture `text` was made from.
pub(crate) fn case_id(text: &str) -> Option<&str> {
    let mut header = text.trim_start().lines().take_while(|it| it.starts_with("//"));
    header.find_map(|line| line.strip_prefix("// case:")).map(str::trim)
}

/// Whether `line`, which starts inside `depth` block comments, has no code. It moves `depth` on.
fn is_only_comments(line: &str, depth: &mut usize) -> bool {
    let mut rest = line.trim().as_bytes();
    loop {
        rest = match (rest, *depth) {
            ([], _) | ([b'/', b'/', ..], 0) => return true,
            ([b'/', b'*', rest @ ..], _) => {
                *depth += 1;
                rest
            }
            ([b'*', b'/', rest @ ..], 1..) => {
                *depth -= 1;
                rest
            }
            ([b' ' | b'\t', rest @ ..], _) | ([_, rest @ ..], 1..) => rest,
            _ => return false,
        };
    }
}

/// The program of a fixture, as far as it has been read.
struct FixtureBody {
    language: SourceFiles,
    /// The path and the text of each.
    files: Vec<(String, String)>,
    /// For each of `files`, how many lines come before it.
    offsets: Vec<usize>,
    /// The line, the position in `files` and the offset of each `$0`.
    markers: Vec<(usize, usize, usize)>,
    has_code: bool,
}

impl FixtureBody {
    fn new(language: SourceFiles) -> Self {
        let (files, offsets, markers) = Default::default();
        FixtureBody { language, files, offsets, markers, has_code: false }
    }

    fn take(&mut self, number: usize, line: &str) -> Result<(), ParseError> {
        if let Some(path) = line.trim().strip_prefix("//- /") {
            return self.start_file(number, path);
        }
        if self.files.is_empty() {
            self.files.push((self.language.root.to_owned(), String::new()));
            self.offsets.push(number - 1);
        }
        let file = self.files.len() - 1;
        let text = &mut self.files[file].1;
        for piece in line.split_inclusive(MARKER) {
            match (piece.strip_suffix(ESCAPED), piece.strip_suffix(MARKER)) {
                (Some(code), _) => text.extend([code, MARKER]),
                (_, Some(code)) => {
                    text.push_str(code);
                    self.markers.push((number, file, text.len()));
                }
                _ => text.push_str(piece),
            }
        }
        Ok(())
    }

    fn start_file(&mut self, number: usize, path: &str) -> Result<(), ParseError> {
        let suffix = self.language.suffix();
        if !Program::is_inner_path(path) || !path.ends_with(suffix) || path.contains('"') {
            return error(
                number,
                format!("`/{path}` is not a plain path of a `{suffix}` file inside the program"),
            );
        }
        // Comments and blank lines before the first path are no file.
        if !self.has_code && self.markers.is_empty() {
            self.files.clear();
            self.offsets.clear();
        }
        if self.files.len() == MOST_FILES {
            return error(number, format!("a fixture may have at most {MOST_FILES} files"));
        }
        let is_inside = |inner: &str, outer: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'))
        };
        if let Some((other, _)) = self
            .files
            .iter()
            .find(|(it, _)| it == path || is_inside(it, path) || is_inside(path, it))
        {
            return error(number, format!("`/{path}` clashes with `/{other}`, given before"));
        }
        self.has_code = true;
        self.files.push((path.to_owned(), String::new()));
        self.offsets.push(number);
        Ok(())
    }

    fn finish(self, edition: &str) -> Result<(Program, Target), ParseError> {
        for ((_, text), offset) in self.files.iter().zip(&self.offsets) {
            (self.language.check_nesting)(text)
                .or_else(|it| error(offset + it.line, it.to_string()))?;
        }
        let (file, range) = match self.markers[..] {
            [] => return error(1, "there is no `$0`; one marks the cursor, and two a selection"),
            [(_, file, at)] => (file, at..at),
            [(_, file, start), (_, other, end)] if file == other => (file, start..end),
            [_, (line, ..)] => {
                return error(line, "a selection must end in the file in which it starts");
            }
            [_, _, (line, ..), ..] => {
                return error(line, "this is a third `$0`; write `\\$0` for one that is no marker");
            }
        };
        let root = self.language.root;
        let has_root = self.files.iter().any(|(path, _)| path == root);
        let target = Target::new(&self.files[file].0, range);
        let mut program = Program::new(if has_root { root } else { &self.files[0].0 }, "", edition);
        self.files.into_iter().for_each(|(path, text)| program.set_file(path, text));
        Ok((program, target))
    }
}

/// Whether `program` is a version of a user's project, and so means nothing without the rest of
/// that. Such a program does not start at the language's usual root.
pub fn is_of_project(program: &Program, files: SourceFiles) -> bool {
    program.root() != files.root
}

/// Writes a fixture.
pub fn render(case: &Case, files: SourceFiles) -> String {
    if files.is_exact {
        return quoted::render(case);
    }
    let request = &case.request;
    let expectation = match &case.expectation {
        Expectation::Apply => Some("apply".to_owned()),
        Expectation::Refuse(reason) => Some(format!("refuse, since {reason}")),
        Expectation::Build(reason) => Some(format!("build, since {reason}")),
        _ => None,
    };
    let values = [
        Some(request.refactoring.clone()),
        request.new_name.clone(),
        request.rule.clone(),
        request.offer.clone(),
        request.break_with.clone(),
        Some(case.program.edition().to_owned()).filter(|edition| edition != files.default_edition),
        expectation,
        case.choices.iter().next().map(|_| case.choices.id()),
        Some(FORMAT.to_string()),
    ];
    let mut text = String::new();
    for (key, value) in KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    {
        let _ = writeln!(text, "// {key}: {value}");
    }
    let program = render_program(&case.program, Some(&request.target), files);
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim().starts_with("//");
    let mut comments =
        program.lines().take_while(is_comment).filter_map(|it| HeaderLine::of(it, files));
    // The path ends the header, so that the program's own comments are not read as part of it.
    if !is_of_project(&case.program, files) && comments.any(|it| it.looks_like_header()) {
        let _ = writeln!(text, "//- /{}", files.root);
    }
    text + &program
}

/// Writes a program's files as one text, with `target` marked.
pub fn render_program(program: &Program, target: Option<&Target>, files: SourceFiles) -> String {
    let mut text = String::new();
    // Reducing leaves most of a project's files empty. A fixture need not list them.
    let is_shown = |&(path, file): &(&str, &str)| {
        !is_of_project(program, files) || path == program.root() || !file.trim().is_empty()
    };
    for (path, file) in program.files().filter(is_shown) {
        if path != files.root {
            let _ = writeln!(
                text,
                "{}//- /{path}",
                if text.is_empty() || text.ends_with('\n') { "" } else { "\n" }
            );
        }
        let mut cuts: Vec<_> = target
            .filter(|it| it.file == path)
            .into_iter()
            .flat_map(|it| [it.range.start, it.range.end])
            .collect();
        cuts.dedup();
        let mut done = 0;
        for cut in cuts.into_iter().filter(|&cut| file.is_char_boundary(cut)) {
            text.extend([&file[done..cut].replace(MARKER, ESCAPED), MARKER]);
            done = cut;
        }
        text.push_str(&file[done..].replace(MARKER, ESCAPED));
    }
    text
}
