//! Recursive generators of expressions, statements, patterns and types, and of a program's item
//! structure.
//!
//! Each form has one hole, which takes any smaller fragment of the right type. The medium scope has
//! every form inside every other.
//!
//! ```
//! use astgen_core::Gen;
//! use astgen_rust::{nested, quote::ToTokens};
//!
//! let numbers = nested::numbers(2);
//! let index = numbers.find("number=product,inner.number=sum").unwrap();
//! assert!(numbers.nth(index)?.unwrap().to_token_stream().to_string().contains("+ 1"));
//! assert!(numbers.count()?.indices() > 1_000);
//! # Ok::<(), astgen_core::GenError>(())
//! ```

mod code;
mod items;
mod patterns;
mod types;
mod wrappers;

use astgen_core::{BoxGen, Gen};

use crate::Source;
pub use code::{conditions, numbers, statements};
pub use items::item_structures;
pub use patterns::{Matching, patterns};
pub use types::{TypedValue, types};

/// Whole programs that print what they do: each holds a statement, a pattern or a type that nests up
/// to `depth` deep.
pub fn bodies(depth: usize) -> BoxGen<Source> {
    let of_statements = code::programs(depth).labelled("part", "statement");
    let of_patterns = patterns::programs(depth).labelled("part", "pattern");
    of_statements.chain(of_patterns).chain(types::programs(depth).labelled("part", "type")).boxed()
}
