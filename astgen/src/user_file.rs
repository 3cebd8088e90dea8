//! TOML files that people write by hand.

use std::path::Path;

use astgen_hunt::Error;
use serde::de::DeserializeOwned;

/// The newest format of `astgen.toml` and of generator files.
const FORMAT: u32 = 1;

/// Reads `text`, which came from `path`. A newer format is refused before its keys are.
pub(crate) fn toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    let unusable = |error: toml::de::Error| Error::unusable(path, error.to_string().trim_end());
    let table: toml::Table = text.parse().map_err(unusable)?;
    let format = table.get("format").and_then(|it| u64::try_from(it.as_integer()?).ok());
    Error::check_format(path, format.unwrap_or_default(), FORMAT)?;
    toml::from_str(text).map_err(unusable)
}
