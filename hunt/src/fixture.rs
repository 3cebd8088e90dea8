//! A case as one file of text: a header, then the program with rust-analyzer's markers.
//!
//! ```text
//! // refactoring: rename
//! // new-name: total
//! fn main() { let $0n = 1; println!("{n}"); }
//! ```

use std::{collections::BTreeMap, fmt::Write};

use astgen_cargo::check_nesting;
use astgen_core::{Case, Expectation, Program, Request, Target};

use crate::text::with_plain_lines;

/// The newest format that this version reads, and the one that it writes.
const FORMAT: u32 = 1;
const MOST_FILES: usize = 4000;
const ROOT: &str = "main.rs";
const MARKER: &str = "$0";
/// A `$0` that belongs to the program.
const ESCAPED: &str = "\\$0";
const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];
const DEFAULT_EDITION: &str = "2021";
const KEYS: [&str; 7] = ["refactoring", "new-name", "rule", "edition", "expect", "case", "format"];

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

/// Reads a fixture.
pub fn parse(text: &str) -> Result<Case, ParseError> {
    let text = with_plain_lines(text);
    let mut header = Header::default();
    let mut body = Body::default();
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if body.has_code || !header.take(number, line)? {
            body.take(number, line)?;
        }
    }
    header.check_format()?;
    let (program, target) = body.finish(header.edition()?)?;
    Ok(Case::new(program, header.request(target)?).expecting(header.expectation()?))
}

#[derive(Default)]
struct Header<'t>(BTreeMap<&'static str, (usize, &'t str)>);

impl<'t> Header<'t> {
    /// Says whether `line` was a header. Other comments belong to the program.
    fn take(&mut self, number: usize, line: &'t str) -> Result<bool, ParseError> {
        let Some((key, value)) =
            line.trim().strip_prefix("//").and_then(|rest| rest.split_once(':'))
        else {
            return Ok(false);
        };
        // Comparing a long comment with each key would only take time.
        if key.len() > 64 {
            return Ok(false);
        }
        let written = key.trim().to_lowercase().replace(['_', ' '], "-");
        // What follows `format`, which is written last, may be a comment that the program began with.
        let may_be_typo = !self.0.contains_key("format") && !written.starts_with(['/', '!']);
        match KEYS
            .into_iter()
            .find(|key| strsim::damerau_levenshtein(key, &written) <= (key.len() / 3).min(2))
        {
            Some(key) if key != written && key.len() > 4 && may_be_typo => {
                error(number, format!("no header is named `{written}`; did you mean `{key}`?"))
            }
            Some(key) if key == written => match self.0.insert(key, (number, value.trim())) {
                Some((first, _)) => {
                    error(number, format!("`{key}` was given on line {first} already"))
                }
                None => Ok(true),
            },
            _ => Ok(false),
        }
    }

    fn check_format(&self) -> Result<(), ParseError> {
        match self.0.get("format") {
            Some(&(line, format))
                if !format.parse().is_ok_and(|format| (1..=FORMAT).contains(&format)) =>
            {
                error(
                    line,
                    format!(
                        "this astgen reads fixtures up to format {FORMAT}, not `{format}`; update it"
                    ),
                )
            }
            _ => Ok(()),
        }
    }

    fn edition(&self) -> Result<&'t str, ParseError> {
        match self.0.get("edition") {
            None => Ok(DEFAULT_EDITION),
            Some(&(_, edition)) if EDITIONS.contains(&edition) => Ok(edition),
            Some(&(line, edition)) => {
                error(line, format!("`{edition}` is no edition; use {}", EDITIONS.join(", ")))
            }
        }
    }

    fn request(&self, target: Target) -> Result<Request, ParseError> {
        let value = |key| self.0.get(key).filter(|(_, value)| !value.is_empty());
        let Some(&(line, name)) = value("refactoring") else {
            return error(1, "a fixture starts with `// refactoring: <name>`");
        };
        let mut request = Request::new(name, target);
        for (key, needed, slot) in [
            ("new-name", request.is_rename(), &mut request.new_name),
            ("rule", request.refactoring == "ssr", &mut request.rule),
        ] {
            match value(key) {
                None if needed => {
                    return error(line, format!("`{name}` needs a line `// {key}: ...`"));
                }
                given => *slot = given.map(|&(_, value)| value.to_owned()),
            }
        }
        Ok(request)
    }

    fn expectation(&self) -> Result<Expectation, ParseError> {
        let Some(&(line, value)) = self.0.get("expect") else { return Ok(Expectation::Unknown) };
        let (word, reason) =
            value.split_once(", since ").unwrap_or((value, "the fixture expects a refusal"));
        match word.to_lowercase().as_str() {
            "apply" => Ok(Expectation::Apply),
            "refuse" => Ok(Expectation::Refuse(reason.to_owned())),
            _ => error(line, format!("`expect` is `apply` or `refuse`, not `{value}`")),
        }
    }
}

#[derive(Default)]
struct Body {
    files: Vec<(String, String)>,
    /// For each of `files`, how many lines come before it.
    offsets: Vec<usize>,
    /// The line, the position in `files` and the offset of each `$0`.
    markers: Vec<(usize, usize, usize)>,
    has_code: bool,
}

impl Body {
    fn take(&mut self, number: usize, line: &str) -> Result<(), ParseError> {
        if let Some(path) = line.trim().strip_prefix("//- /") {
            return self.start_file(number, path);
        }
        if self.files.is_empty() {
            self.files.push((ROOT.to_owned(), String::new()));
            self.offsets.push(number - 1);
        }
        self.has_code |= !line.trim().is_empty() && !line.trim().starts_with("//");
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
        if !Program::is_inner_path(path) || !path.ends_with(".rs") || path.contains('"') {
            return error(
                number,
                format!("`/{path}` is not a plain path of a `.rs` file inside the program"),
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
            check_nesting(text).or_else(|it| error(offset + it.line, it.to_string()))?;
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
        let has_root = self.files.iter().any(|(path, _)| path == ROOT);
        let target = Target::new(&self.files[file].0, range);
        let mut program = Program::new(if has_root { ROOT } else { &self.files[0].0 }, "", edition);
        self.files.into_iter().for_each(|(path, text)| program.set_file(path, text));
        Ok((program, target))
    }
}

/// Whether `program` is a version of a Cargo workspace's files, which has no `/main.rs` and means
/// nothing without that workspace.
#[doc(hidden)]
pub fn is_of_crate(program: &Program) -> bool {
    program.root() != ROOT
}

/// Writes a fixture.
pub fn render(case: &Case) -> String {
    let request = &case.request;
    let expectation = match &case.expectation {
        Expectation::Apply => Some("apply".to_owned()),
        Expectation::Refuse(reason) => Some(format!("refuse, since {reason}")),
        _ => None,
    };
    let values = [
        Some(request.refactoring.clone()),
        request.new_name.clone(),
        request.rule.clone(),
        Some(case.program.edition().to_owned()).filter(|edition| edition != DEFAULT_EDITION),
        expectation,
        case.choices.iter().next().map(|_| case.choices.id()),
        Some(FORMAT.to_string()),
    ];
    let mut text = String::new();
    for (key, value) in KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    {
        let _ = writeln!(text, "// {key}: {value}");
    }
    text + &render_program(&case.program, Some(&request.target))
}

/// Writes a program's files as one text, with `target` marked.
pub fn render_program(program: &Program, target: Option<&Target>) -> String {
    let mut text = String::new();
    // Reducing leaves most of a crate's files empty. A fixture need not list them.
    let is_shown = |&(path, file): &(&str, &str)| {
        !is_of_crate(program) || path == program.root() || !file.trim().is_empty()
    };
    for (path, file) in program.files().filter(is_shown) {
        if path != ROOT {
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
