//! A function as the engine of `accept` and `reject`.

use std::fmt::Display;

use astgen_core::{Engine, Fault, Outcome, Program, Request};

use super::text::text_of;

/// A parser in this program, as an [`Engine`] for `astgen run accept` and `astgen run reject`. It
/// needs no process for each string, and a panic in it is a finding.
///
/// ```
/// # use astgen_grammar::Parser;
/// let integers = Parser::new("std", |text: &str| text.parse::<i64>());
/// ```
pub struct Parser<F> {
    version: String,
    parse: F,
}

impl<F> Parser<F> {
    /// `parse` accepts a text with `Ok`. That value, as it prints, is its output for `--same-output`.
    /// Reports give `version`.
    pub fn new<T: Display, E: Display>(version: impl Into<String>, parse: F) -> Self
    where
        F: FnMut(&str) -> Result<T, E>,
    {
        Parser { version: version.into(), parse }
    }
}

impl<T: Display, E: Display, F: FnMut(&str) -> Result<T, E>> Engine for Parser<F> {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn refactor(&mut self, program: &Program, _: &Request) -> Result<Outcome, Fault> {
        Ok(match (self.parse)(text_of(program)) {
            Ok(output) => Outcome::accepted(output.to_string()),
            Err(error) => Outcome::Refused(error.to_string()),
        })
    }
}
