//! A case in Rust as one file of text: a header, then the program with rust-analyzer's markers.
//!
//! ```text
//! // refactoring: rename
//! // new-name: total
//! fn main() { let $0n = 1; println!("{n}"); }
//! ```

use astgen_core::{Case, Program, Target};
use astgen_hunt::fixture;
pub use astgen_hunt::fixture::ParseError;
use astgen_rust::Rust;

/// Reads a fixture.
pub fn parse(text: &str) -> Result<Case, ParseError> {
    fixture::parse(text, Rust::FILES)
}

/// Writes a fixture.
pub fn render(case: &Case) -> String {
    fixture::render(case, Rust::FILES)
}

/// Writes a program's files as one text, with `target` marked.
pub fn render_program(program: &Program, target: Option<&Target>) -> String {
    fixture::render_program(program, target, Rust::FILES)
}
