//! Files that people write by hand.

use std::path::Path;

use astgen_hunt::{Error, fixture};
use serde::de::DeserializeOwned;

/// The newest format of `astgen.toml` and of generator files.
const FORMAT: i64 = 1;

/// The text, however it was saved.
pub(crate) fn text(path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path)
        .map_err(|error| Error::Usage(format!("cannot read {}: {error}", path.display())))?;
    fixture::decode(&bytes).map_err(|error| Error::Usage(format!("{}, {error}", path.display())))
}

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
