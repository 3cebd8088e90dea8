//! Mends the tests that an intended change broke.
//!
//! `cargo test` in the user's tree says which tests are broken. They are run again in a scratch copy,
//! with their assertions recorded. Each test's syntax is then interpreted against its recording, which
//! traces every expected value to where it is written. Strategies turn the failures into
//! requirements on those places, a solver meets the requirements, and the edits are verified in the
//! user's tree.
//!
//! `session` leads through these steps, and each has a module:
//!
//! | Step | Modules |
//! |---|---|
//! | Build and run the tests | `suite` |
//! | Read their syntax | `source`, `test_code`, `assertion` |
//! | Record their values | `instrument`, `recorder`, `record`, `event_log`, `value` |
//! | Trace each value to its literals | `interpret`, which gives a `term` |
//! | Decide on the edits | `strategy`, `requirement`, `plan`, `solve` |
//! | Try them, and write them | `verify`, `write_back` |

mod assertion;
mod edit;
mod error;
mod event_log;
mod expand;
mod failing;
mod instrument;
mod interpret;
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
mod types;
mod value;
mod verify;
mod write_back;

// It is compiled into the crate under repair. This only lets the lints see it.
#[cfg(test)]
mod recorder;

pub use error::Error;
pub use failing::{Declined, Failing};
pub use options::Options;
pub use session::{Session, Stage};
pub use suggestion::Suggestion;
