//! Tells whether two printings of a case are the same program and request.

use itertools::Itertools;

/// The headers of a fixture that are neither.
const NOTES: [&str; 3] = ["// case:", "// expect:", "// format:"];

pub(crate) fn digest(fixture: &str) -> String {
    let mut lines = fixture.lines().filter(|line| !NOTES.iter().any(|it| line.starts_with(it)));
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(lines.join("\n").as_bytes()))
}
