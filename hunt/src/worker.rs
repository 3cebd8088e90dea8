//! Keeps engines in child processes, since a stack overflow or a hang cannot be caught from within.
//!
//! In: an engine's name. Out: a [`RemoteEngine`], whose deaths and hangs are ordinary outcomes.
//!
//! A worker is this same executable, started with [`SUBCOMMAND`].

mod log;
mod options;
mod order;
mod process;
mod protocol;
mod remote;
mod serve;
mod set;
mod test_writer;
mod threads;

pub use options::WorkerOptions;
pub use protocol::SUBCOMMAND;
pub(crate) use protocol::TestRequest;
pub use remote::RemoteEngine;
pub use serve::serve;
pub(crate) use set::WorkerSet;
pub(crate) use test_writer::RemoteTestWriter;
pub(crate) use threads::{in_parallel, lock, meanwhile};
