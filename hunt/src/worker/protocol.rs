//! What the two sides say to each other: lines of JSON over a socket. The child finds the socket as
//! its standard input, so an engine may print what it likes.

use std::io::{self, BufRead, Write};

use astgen_core::{EngineSetup, Fault, Offers, Outcome, Program, Request, Target};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The first argument with which a worker is started. A `main` that sees it must call
/// [`serve`](super::serve). A second argument is the level at which to log to standard output.
pub const SUBCOMMAND: &str = "__worker";

#[derive(Serialize, Deserialize)]
pub(super) enum WorkerRequest {
    Start {
        engine: String,
        setup: Box<EngineSetup>,
    },
    Refactor {
        engine: String,
        batch: Vec<(Program, Request)>,
        each_offer: bool,
    },
    Offers {
        engine: String,
        program: Program,
        target: Target,
    },
    /// Needs no started engine.
    WriteTest(Box<TestRequest>),
}

/// A failure, for the test writer of `engine`.
#[derive(Serialize, Deserialize)]
pub(crate) struct TestRequest {
    pub(crate) engine: String,
    pub(crate) name: String,
    pub(crate) program: Program,
    pub(crate) request: Request,
    pub(crate) after: Option<Program>,
    /// The place of the engine's panic.
    pub(crate) frame: Option<String>,
}

/// For each offer that was taken for one request, the request that asks for it alone, and its outcome.
pub(super) type OfferOutcomes = Vec<(Request, Outcome)>;

/// What an engine says of itself once it has started.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct EngineFacts {
    pub(super) version: String,
    pub(super) program_files: Vec<std::path::PathBuf>,
    pub(super) batch_size: usize,
    pub(super) is_formatter: bool,
    pub(super) bounds_its_memory: bool,
    pub(super) companions: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum WorkerReply {
    Ready(EngineFacts),
    Outcomes(Vec<OfferOutcomes>),
    Offers(Offers),
    Test(Result<String, String>),
    Fault(Fault),
}

pub(super) fn send(mut channel: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    channel.write_all(&line)
}

pub(super) fn receive<T: DeserializeOwned>(channel: &mut impl BufRead) -> io::Result<T> {
    let mut line = Vec::new();
    channel.read_until(b'\n', &mut line)?;
    Ok(serde_json::from_slice(&line)?)
}
