//! Programs that were written against the release.

mod api;
#[cfg(feature = "embedded")]
mod embedded;
#[cfg(feature = "embedded")]
#[path = "examples/plain_loop.rs"]
mod plain_loop;
#[path = "examples/plug_in.rs"]
mod plug_in;
#[path = "examples/proc_macro.rs"]
mod proc_macro;
#[path = "examples/lib.rs"]
pub(crate) mod tutorial;
mod uses;
