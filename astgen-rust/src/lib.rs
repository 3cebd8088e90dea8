//! Generators of Rust fragments on `syn`, and the means to print, read and compare Rust programs.
//!
//! Use the [`syn`] (version 3), [`quote`] and [`proc_macro2`] that are exported here. Code on another
//! version of `syn` can exchange a `TokenStream` with them. In a tree that was parsed from a program's
//! text, `span().byte_range()` gives the offsets that a [`Target`](astgen_core::Target) has.
//!
//! A table may gain rows after its first. That adds cases, and changes no id.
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

#![warn(missing_debug_implementations)]

#[macro_use]
mod piece;

pub mod binding;
pub mod branch;
pub mod expression;
pub mod field;
pub mod function;
pub mod generics;
pub mod iteration;
pub mod macros;
pub mod member;
pub mod module;
pub mod nested;
pub mod pattern;
pub mod record;
pub mod statement;
pub mod syntax;
#[doc(hidden)]
pub mod text;
pub mod types;

mod body;
mod comments_and_attributes;
mod containment;
mod edition;
mod mark;
mod relation;
mod source;
mod support;
mod tag;

#[doc(hidden)]
pub use astgen_core::choices as __choices;
pub use body::{Body, Host, hosts};
pub use comments_and_attributes::remarks;
pub use containment::{Containment, containments};
pub use edition::{Edition, editions};
pub use mark::{cursor, operand, select};
pub use piece::{Dimension, Piece, Stmts};
pub use relation::{Relation, relations};
pub use source::{MarkError, ROOT, Source};
pub use support::SUPPORT;
pub use syntax::Rust;
pub use tag::{Tag, Tagged, Tags};
pub use {proc_macro2, quote, syn};
