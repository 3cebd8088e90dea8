//! Mends the tests that an intended change broke.
//!
//! `cargo test` in the user's tree says which tests are broken. Those that no longer compile are first
//! migrated to the new API. The failing ones are then run in a scratch copy, with their assertions
//! recorded. Each test's syntax is interpreted against its recording, which traces every expected value
//! to where it is written. Strategies turn the failures into requirements on those places, a solver meets
//! the requirements, and the edits are verified in the user's tree.
//!
//! `session` leads through these steps, and each has a module:
//!
//! | Step | Modules |
//! |---|---|
//! | Build and run the tests | `suite` |
//! | Read their syntax | `source`, `test_code`, `assertion`, `doctest`, `enclosing` |
//! | Make them compile | `api`, `history`, `migrate` |
//! | Record their values | `instrument`, `recorder`, `record`, `event_log`, `value` |
//! | Trace each value to its literals | `interpret`, which gives a `term` |
//! | Decide on the edits | `strategy`, `requirement`, `plan`, `solve`, `doubt` |
//! | Try them, and write them | `verify`, `user_files`, `write_back` |

mod api;
mod assertion;
mod connected;
mod doctest;
mod doubt;
mod edit;
mod enclosing;
mod error;
mod event_log;
mod expand;
mod expansion;
mod failing;
mod frame;
mod history;
mod instrument;
mod interpret;
mod likeness;
mod migrate;
mod number;
mod options;
mod plan;
mod record;
mod requirement;
mod session;
mod solve;
mod source;
mod strategy;
mod suggestion;
mod suite;
mod term;
mod test_code;
mod tokens;
mod types;
mod user_files;
mod value;
mod verify;
mod workspace_code;
mod write_back;

// It is compiled into the crate under repair. This only lets the lints see it.
#[cfg(test)]
mod recorder;

pub use error::Error;
pub use failing::{Declined, Failing};
pub use options::Options;
pub use session::{Session, Stage};
pub use suggestion::Suggestion;
