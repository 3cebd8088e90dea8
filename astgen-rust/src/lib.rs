//! Generators of Rust fragments on `syn`, and the means to print, read and compare Rust programs.
//!
//! ```
//! use astgen_core::Gen;
//! use astgen_rust::{Source, field, syn::parse_quote};
//!
//! let declaration = field::declarations(field::visibilities()).nth(0)?.unwrap();
//! let owner = declaration.owner(false);
//! let program = Source::new(parse_quote!(#owner fn main() {})).program();
//! assert!(program.file("main.rs").unwrap().contains("pub size: u32"));
//! # Ok::<(), astgen_core::GenError>(())
//! ```

pub mod field;
pub mod syntax;

mod containment;
mod edition;
mod mark;
mod observer;
mod relation;
mod source;

pub use containment::{Containment, containments};
pub use edition::{Edition, editions};
pub use mark::{cursor, select};
pub use relation::{Relation, relations};
pub use source::{MarkError, ROOT, Source};
pub use syntax::Rust;
pub use {quote, syn};
