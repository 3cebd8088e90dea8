//! Engines in child processes, since a stack overflow or a hang cannot be caught from within.
//!
//! The child is this same executable, started with [`SUBCOMMAND`]. The two sides exchange lines of
//! JSON over a socket that the child finds as its standard input, so an engine may print what it
//! likes.

mod process;
mod remote;
mod serve;

use std::io::{self, BufRead, Write};

use astgen_core::{EngineSetup, Fault, Offers, Outcome, Program, Request, Target};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use remote::{Launch, Remote};
pub use serve::serve;

/// The first argument with which a worker is started. A `main` that sees it must call [`serve`].
pub const SUBCOMMAND: &str = "__worker";

#[derive(Serialize, Deserialize)]
enum Order {
    Start { engine: String, setup: Box<EngineSetup> },
    Refactor { batch: Vec<(Program, Request)>, each_offer: bool },
    Offers(Program, Target),
}

type Answers = Vec<(Option<String>, Outcome)>;

#[derive(Serialize, Deserialize)]
enum Reply {
    Ready {
        version: String,
        program_files: Vec<std::path::PathBuf>,
    },
    /// For each request, the title and the outcome of each offer that was taken.
    Outcomes(Vec<Answers>),
    Offers(Offers),
    Fault(Fault),
}

fn send(mut channel: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    channel.write_all(&line)
}

fn receive<T: DeserializeOwned>(channel: &mut impl BufRead) -> io::Result<T> {
    let mut line = Vec::new();
    channel.read_until(b'\n', &mut line)?;
    Ok(serde_json::from_slice(&line)?)
}
