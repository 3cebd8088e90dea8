//! `-v`: what astgen's crates log through `tracing`, as lines of text.

use std::io::{self, Write};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::{
    filter::Targets, fmt::MakeWriter, layer::SubscriberExt, util::SubscriberInitExt,
};

use super::terminal::{EscapedStdout, escaped};

/// Logs to standard error, given how many times `-v` was given.
pub(super) fn start(verbosity: u8) {
    match verbosity {
        0 => {}
        1 => install(LevelFilter::DEBUG, || EscapedStderr),
        _ => install(LevelFilter::TRACE, || EscapedStderr),
    }
}

/// Logs at the `level` that a worker was given, to its standard output, which the user sees.
pub(super) fn start_in_worker(level: &str) {
    if let Ok(level) = level.parse() {
        install(level, EscapedStdout::report);
    }
}

fn install(level: LevelFilter, writer: impl for<'w> MakeWriter<'w> + Send + Sync + 'static) {
    // The embedded rust-analyzer logs through `tracing` too, and far too much.
    let ours = Targets::new().with_target("astgen", level);
    let lines = tracing_subscriber::fmt::layer().with_target(false).without_time().with_ansi(false);
    // The writer escapes control characters, in the same way as all other output.
    let lines = lines.with_ansi_sanitization(false);
    // It fails only where the program that embeds us has a subscriber of its own.
    let _ = tracing_subscriber::registry().with(lines.with_writer(writer)).with(ours).try_init();
}

struct EscapedStderr;

impl Write for EscapedStderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(escaped(bytes).as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
