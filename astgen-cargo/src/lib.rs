//! Rust's toolchain: rustc in batches, Cargo, and copies of a workspace. It knows no oracle.
//!
//! The user's own workspace is only read, except by a cargo that is asked to run in its [`BuildSource`].
//! Dependencies by a path outside it are linked, not copied.

mod build_folder;
mod build_source;
mod copy;
mod crate_compiler;
mod error;
mod lock_file;
mod messages;
mod rustc;
mod rustfmt;
mod source;
mod test_run;
mod workspace;
mod wrapper;

pub use build_folder::BuildFolder;
pub use build_source::BuildSource;
pub use cargo_metadata::{Artifact, Package, Target, diagnostic};
pub use copy::WorkspaceCopy;
pub use crate_compiler::CrateCompiler;
pub use error::Error;
pub use lock_file::LockFile;
pub use messages::{BuildMessages, CargoOutput};
pub use rustc::{Linted, Linter, Remark, Rustc, apply_fixes};
pub use rustfmt::rustfmt;
pub use source::{is_within_limits, read_source};
pub use test_run::{TestRun, run_tests};
pub use workspace::Workspace;
