//! Reads a panic from what a Rust program wrote to standard error.

use astgen_core::Outcome;

const STACK_OVERFLOW: &str = "overflowed its stack";

pub(crate) fn tells_of_crash(stderr: &str) -> bool {
    stderr.contains("panicked at") || stderr.contains(STACK_OVERFLOW)
}

/// The crash that `stderr` tells of, or else one with the message `otherwise`.
pub(crate) fn crash(stderr: &str, otherwise: &str) -> Outcome {
    match panic(stderr) {
        Some((site, message)) => Outcome::Crashed { message: message.to_owned(), site: Some(site) },
        None if stderr.contains(STACK_OVERFLOW) => {
            Outcome::Crashed { message: "the engine overflowed its stack".to_owned(), site: None }
        }
        None => Outcome::Crashed { message: format!("{otherwise}\n{}", stderr.trim()), site: None },
    }
}

/// The file and line of the panic, with the path cut to start at its package's folder, and the
/// message.
fn panic(stderr: &str) -> Option<(String, &str)> {
    let (place, rest) = stderr.split_once("panicked at ")?.1.split_once(":\n")?;
    let (line, _column) = place.rsplit_once(':')?;
    let package = line.rfind("/src/").and_then(|source| line[..source].rfind('/'));
    let message = ["\nnote: ", "\nstack backtrace:"].iter().filter_map(|it| rest.find(it)).min();
    Some((
        line[package.map_or(0, |slash| slash + 1)..].to_owned(),
        rest[..message.unwrap_or(rest.len())].trim(),
    ))
}
