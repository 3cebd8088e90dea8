//! Reads a Rust file, within the limits that keep a parser within its stack and its memory.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use astgen_rust::Rust;

const MOST_BYTES: u64 = 16 << 20;

/// The text of the Rust file at `path`, if it is within the limits.
pub fn read_source(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MOST_BYTES >> 20)));
    }
    let text = String::from_utf8(bytes).map_err(io::Error::other)?;
    (Rust::FILES.check_nesting)(&text).map_err(io::Error::other)?;
    Ok(text)
}

/// Whether `text` is one that [`read_source`] would give.
pub fn is_within_limits(text: &str) -> bool {
    text.len() as u64 <= MOST_BYTES && (Rust::FILES.check_nesting)(text).is_ok()
}
