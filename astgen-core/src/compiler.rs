use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{Fault, Program};

/// Builds programs and runs those that build.
///
/// A [`Run`] has a program's standard output and not its standard error, so a program should print
/// what it finds: a failed assertion leaves only an exit status.
pub trait Compiler: Sync {
    /// One execution for each program, in order. Each is what it would be if the program were
    /// built alone.
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault>;
}

/// What became of a program: it ran, or the compiler rejected it.
pub type Execution = Result<Run, CompileError>;

/// The compiler's first complaint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CompileError {
    /// The error code or the name of the lint, if there is one.
    pub code: Option<String>,
    /// One line.
    pub message: String,
    /// The complaint as the compiler would print it.
    pub rendered: String,
    /// Whether the compiler or the linker died, which says nothing of the program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unfinished: bool,
    /// Where it points, if that is within the program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Box<Place>>,
    /// The errors that it gave after this one, as far as they are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later: Vec<CompileError>,
}

/// A line of a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The path within the program.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// The bytes of the file that are meant, if they are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bytes: Option<Range<usize>>,
}

impl Place {
    /// The `line` of `file`.
    pub fn new(file: impl Into<String>, line: usize) -> Self {
        Place { file: file.into(), line, bytes: None }
    }
}

impl CompileError {
    /// Records a complaint.
    pub fn new(code: Option<String>, message: String, rendered: String) -> Self {
        CompileError {
            code,
            message,
            rendered,
            is_unfinished: false,
            place: None,
            later: Vec::new(),
        }
    }

    /// This error, then the later ones.
    pub fn all(&self) -> impl Iterator<Item = &CompileError> + Clone {
        [self].into_iter().chain(&self.later)
    }

    /// Whether its code is one of `codes`. The empty code stands for an error that has none.
    pub fn has_code(&self, codes: &[&str]) -> bool {
        codes.contains(&self.code.as_deref().unwrap_or_default())
    }

    /// Sets where it points.
    pub fn at(self, place: Option<Place>) -> Self {
        CompileError { place: place.map(Box::new), ..self }
    }

    /// Marks it as the end of a build that neither accepted nor rejected the program.
    pub fn unfinished(self) -> Self {
        CompileError { is_unfinished: true, ..self }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.code {
            Some(code) => write!(f, "{code}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// What a program did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// Its standard output, as text. Empty if it reached a limit, since where it was cut off means
    /// nothing.
    pub output: String,
    /// How it ended.
    pub ending: Ending,
    /// The name of each of its tests, and what that did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<(String, Run)>,
    /// Whether it is a run of a project's whole test suite, in which some test failed. `output` then
    /// has what those tests printed.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_failing_suite: bool,
    /// The output, where it is not UTF-8 and so `output` has lost some of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    raw: Option<Vec<u8>>,
}

impl Run {
    /// Records a run.
    pub fn new(output: String, ending: Ending) -> Self {
        Run { output, ending, tests: Vec::new(), is_failing_suite: false, raw: None }
    }

    /// Records a run whose output need not be text.
    pub fn from_bytes(output: Vec<u8>, ending: Ending) -> Self {
        match String::from_utf8(output) {
            Ok(text) => Run::new(text, ending),
            Err(invalid) => {
                let text = String::from_utf8_lossy(invalid.as_bytes()).into_owned();
                Run { raw: Some(invalid.into_bytes()), ..Run::new(text, ending) }
            }
        }
    }

    /// Its standard output, exactly.
    pub fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.output.as_bytes())
    }
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// With this status.
    Exited(i32),
    /// By this signal.
    Killed(i32),
    /// It reached the limit on time or output.
    Never,
    /// It does something else each time, so it cannot be compared.
    Varies,
    /// It reached the limit on memory or on its stack.
    OutOfMemory,
}

impl Ending {
    /// Whether a limit ended the program, so that what it would have done is unknown.
    pub fn is_cut_short(self) -> bool {
        matches!(self, Ending::Never | Ending::OutOfMemory)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Exited(status) => write!(f, "exits with status {status}"),
            Ending::Killed(signal) => write!(f, "is killed by signal {signal}"),
            Ending::Never => f.write_str("does not end"),
            Ending::OutOfMemory => f.write_str("runs out of memory or stack"),
            Ending::Varies => f.write_str("differs from run to run"),
        }
    }
}
