//! The refactoring engines that astgen drives. No other crate names rust-analyzer's.
#![cfg(feature = "embedded")]

mod edit;
mod field;
mod reference;
mod rust_analyzer;
mod workspace;

pub use reference::Reference;
pub use rust_analyzer::{RustAnalyzer, upstream_test::upstream_test};
