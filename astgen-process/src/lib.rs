//! The one way in which astgen runs a child process, and the scratch folders that children work in.
//! It knows nothing of Cargo or of any language.
//!
//! A [`Process`] ends with its owner, and so does all that it starts within its process group.
//! [`Limits`] say when it is cut off.
//!
//! For a command whose output is wanted as text, [`run`] does it all:
//!
//! ```
//! use std::process::Command;
//!
//! let finished = astgen_process::run(Command::new("echo").arg("hello"), &Default::default())?;
//! assert!(finished.succeeded());
//! assert_eq!(finished.stdout, "hello\n");
//! # Ok::<(), astgen_process::Error>(())
//! ```

mod cache_folder;
mod deadline;
mod group;
mod limits;
mod platform;
mod process;
mod resources;
mod run;
mod scratch_folder;

pub use cache_folder::cache_folder;
pub use deadline::Deadline;
pub use limits::{Cutoff, Limits, Monitor};
pub use platform::{DIE_WITH_PARENT, HUGE_PAGES, is_only_thread, own_executable};
pub use process::{Exit, Process};
pub use resources::limit_resources;
pub use run::{Error, Finished, contents, run};
pub use scratch_folder::ScratchFolder;
