//! All of Java: its syntax, the generators of programs, the refactorings, the compiler that judges
//! results, and Eclipse as an engine.

mod compiler;
mod eclipse;
mod files;
mod jdk;
mod ast;
mod files;
mod generators;
mod refactorings;
mod syntax;

pub use compiler::{Javac, PlainJavac};
pub use eclipse::{Eclipse, Installation, jdtls_folder};
pub use files::FILES;
pub use jdk::Jdk;
