//! How a Java program is kept in files.

use astgen_core::SourceFiles;

/// The file that has `main`, in the class `Main`.
pub(crate) const ROOT: &str = "Main.java";

/// A file's path need not match its package. Only a public type has to be in a file of its name.
pub const FILES: SourceFiles = SourceFiles::new("java", ROOT);
