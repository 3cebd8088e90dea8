//! Grammars as people publish them: ANTLR 4, ABNF, the W3C's EBNF, pest and ungrammar. A [`Syntax`]
//! generates the strings of one, and says whether a text is among them.

mod chars;
mod definition;
mod derivation;
mod error;
mod generate;
mod graph;
mod judge;
mod random;
mod read;
mod recognise;
mod syntax;

pub use error::{Error, Note};
pub use generate::{Coverage, Covering, Limits};
pub use judge::Parser;
#[doc(hidden)]
pub use judge::{ParserJudge, Task};
pub use read::Format;
pub use recognise::Membership;
pub use syntax::{ReadOptions, Syntax};
