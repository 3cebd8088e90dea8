use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Fault, Program};

/// Builds programs and runs those that build.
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
}

impl CompileError {
    /// Records a complaint.
    pub fn new(code: Option<String>, message: String, rendered: String) -> Self {
        CompileError { code, message, rendered }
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
    /// Its standard output. Empty if it never ended, since where it was cut off means nothing.
    pub output: String,
    /// How it ended.
    pub ending: Ending,
}

impl Run {
    /// Records a run.
    pub fn new(output: String, ending: Ending) -> Self {
        Run { output, ending }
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
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Exited(status) => write!(f, "exits with status {status}"),
            Ending::Killed(signal) => write!(f, "is killed by signal {signal}"),
            Ending::Never => f.write_str("does not end"),
            Ending::Varies => f.write_str("differs from run to run"),
        }
    }
}
