//! The refactoring engines that astgen drives. No other crate names rust-analyzer's crates or
//! speaks LSP.
//!
//! Five engines are other programs: `lsp`, `command`, `clippy`, `edition_fix`, and `rustfmt`, which is
//! run as a `command`. Two are built in, with the feature `embedded`: `rust_analyzer` and `reference`,
//! which `embedded` puts on one `workspace`. The remaining modules are what several of them need.

mod child;
mod clippy;
mod command;
mod edit;
mod edition_fix;
mod encapsulate_recipe;
mod invocation;
mod lsp;
mod offers;
mod package;
mod panic_report;
mod rustfmt;
mod scratch;
mod std_check;
mod std_folder;
mod unconditional_warnings;

#[cfg(feature = "embedded")]
mod embedded;
#[cfg(feature = "embedded")]
mod field;
#[cfg(feature = "embedded")]
mod reference;
#[cfg(feature = "embedded")]
mod rust_analyzer;
#[cfg(feature = "embedded")]
mod workspace;

pub use clippy::Clippy;
pub use command::Rewriter;
pub use edition_fix::EditionFix;
#[cfg(feature = "embedded")]
pub use embedded::Embedded;
pub use invocation::Invocation;
#[doc(hidden)]
pub use lsp::CommandClient;
pub use lsp::{Action, LanguageServer, ServerSettings};
#[cfg(feature = "embedded")]
pub use reference::Reference;
#[cfg(feature = "embedded")]
pub use rust_analyzer::{RustAnalyzer, location::location, upstream_test::upstream_test};
pub use rustfmt::Rustfmt;
