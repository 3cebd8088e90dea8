use serde::{Deserialize, Serialize};

use crate::{Crash, Program, Request};

/// What an engine did with a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// It went ahead.
    Applied {
        /// The program after the edit.
        program: Program,
        /// What it told the user about the edit.
        warnings: Vec<String>,
    },
    /// It has no such refactoring at that place.
    NotOffered,
    /// It declined, for the reason given.
    Refused(String),
    /// It panicked or its process died.
    Crashed {
        /// The message of the panic, or the end of its standard error.
        message: String,
        /// Where in its source, if it said.
        site: Option<String>,
    },
    /// It did not answer in time.
    Hung,
    /// Its edit cannot be applied, for the reason given.
    BadEdit(String),
    /// As it is set up, it cannot be judged on this program, for the reason given.
    Unsupported(String),
    /// astgen followed a recipe of several operations. The last step's outcome is the result.
    Composed(Vec<Step>),
}

impl Outcome {
    /// The engine went ahead without a warning.
    pub fn applied(program: Program) -> Self {
        Outcome::Applied { program, warnings: Vec::new() }
    }

    /// A parser accepted its input, and printed `output`. One that rejects it has [refused](Outcome::Refused).
    pub fn accepted(output: impl Into<String>) -> Self {
        Outcome::applied(Program::new("output", output, ""))
    }

    /// How things ended. This is never [`Outcome::Composed`].
    pub fn result(&self) -> &Outcome {
        match self {
            Outcome::Composed(steps) => {
                steps.last().map_or(&Outcome::NotOffered, |step| step.outcome.result())
            }
            _ => self,
        }
    }

    /// The refactored program, if the engine went ahead.
    pub fn program(&self) -> Option<&Program> {
        match self.result() {
            Outcome::Applied { program, .. } => Some(program),
            _ => None,
        }
    }

    /// The engine's first warning, at any step.
    pub fn warning(&self) -> Option<&str> {
        match self {
            Outcome::Applied { warnings, .. } => warnings.first().map(String::as_str),
            Outcome::Composed(steps) => steps.iter().find_map(|step| step.outcome.warning()),
            _ => None,
        }
    }
}

impl From<Crash> for Outcome {
    fn from(Crash { message, site }: Crash) -> Outcome {
        Outcome::Crashed { message, site }
    }
}

/// One operation of an engine, from its input to its outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The input.
    pub program: Program,
    /// What the engine was asked.
    pub request: Request,
    /// What it did.
    pub outcome: Outcome,
}

impl Step {
    /// Records an operation.
    pub fn new(program: Program, request: Request, outcome: Outcome) -> Self {
        Step { program, request, outcome }
    }
}
