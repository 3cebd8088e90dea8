//! All of Java: its syntax, the generators of programs, the refactorings, the compiler that judges
//! results, and Eclipse as an engine.

mod files;

pub use files::FILES;
