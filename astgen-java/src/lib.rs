//! All of Java: its syntax, the generators of programs, the refactorings, the compiler that judges
//! results, and Eclipse as an engine.

mod ast;
mod compiler;
mod eclipse;
mod files;
mod generators;
mod jdk;
mod language;
mod refactorings;
mod syntax;

use astgen_core::{BoxGen, Program, Refactoring};

pub use compiler::{Javac, PlainJavac};
pub use eclipse::{Eclipse, Installation, jdtls_folder};
pub use files::FILES;
pub use jdk::Jdk;
pub use language::{Java, why_unobserved};

/// Every refactoring of Java, with its cases.
pub fn catalog() -> Vec<impl Refactoring> {
    refactorings::catalog(generators::cases)
}

/// The generators of whole programs, by name.
pub fn programs() -> Vec<(&'static str, BoxGen<Program>)> {
    generators::programs()
}
