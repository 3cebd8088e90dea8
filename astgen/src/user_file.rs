//! Files that people write by hand.

use std::path::Path;

use astgen_hunt::Error;
pub(crate) use astgen_hunt::fixture::read_text as text;
use serde::de::DeserializeOwned;

/// The newest format of `astgen.toml` and of generator files.
const FORMAT: i64 = 1;

/// Reads `text`, which came from `path`. A newer format is refused before its keys are.
pub(crate) fn toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    let unusable =
        |why: String| Error::Usage(format!("cannot use {}: {}", path.display(), why.trim_end()));
    let table: toml::Table =
        text.parse().map_err(|error: toml::de::Error| unusable(error.to_string()))?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(format) if format > FORMAT => Err(unusable(format!(
            "it has format {format}, and this astgen reads up to {FORMAT}; update astgen"
        ))),
        _ => toml::from_str(text).map_err(|error| unusable(error.to_string())),
    }
}
