//! TOML files that people write by hand.

use std::path::Path;

use astgen_hunt::{Error, closest};
use serde::de::DeserializeOwned;

/// The newest format of `astgen.toml` and of generator files.
const FORMAT: u32 = 1;

/// Reads `text`, which came from `path`. A newer format is refused before its keys are.
pub(crate) fn toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    let unusable = |error: toml::de::Error| {
        // serde's message for an unknown key quotes it, and then the known ones.
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        let unknown = quoted.next().filter(|_| error.message().starts_with("unknown "));
        let advice = unknown.map(|key| suggestion(key, quoted)).unwrap_or_default();
        Error::unusable(path, format_args!("{}{advice}", error.to_string().trim_end()))
    };
    let table: toml::Table = text.parse().map_err(unusable)?;
    let format = table.get("format").and_then(|it| u64::try_from(it.as_integer()?).ok());
    Error::check_format(path, format.unwrap_or_default(), FORMAT)?;
    toml::from_str(text).map_err(unusable)
}

/// The end of a message about the unknown `name`, if it is like one of `known`.
pub(crate) fn suggestion<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> String {
    closest(name, known).map(|it| format!("\n  did you mean `{it}`?")).unwrap_or_default()
}
