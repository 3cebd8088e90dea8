//! Reads what a server sends without holding it to the letter of the protocol.
//!
//! The types of `gen-lsp-types` reject a whole message if any part of it has the wrong shape, even
//! a part that astgen never uses. A server under test may well be sloppy, so answers are read into
//! small structs that name only what is used, and there a part of the wrong shape counts as absent.

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;

/// `json` as a `T`, or the default if it has another shape. `T` must not be a list.
pub(super) fn read<T: DeserializeOwned + Default>(json: Value) -> T {
    // serde would take the items of an array for the fields of a struct.
    if json.is_array() { T::default() } else { T::deserialize(json).unwrap_or_default() }
}

/// [`read`], for `#[serde(deserialize_with)]`.
pub(super) fn field<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Value::deserialize(deserializer).map(read)
}

/// As [`field`], for a list. Each item is read by itself, so an odd one does not spoil the rest.
pub(super) fn list<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    Ok(match Value::deserialize(deserializer)? {
        Value::Array(items) => items.into_iter().map(read).collect(),
        _ => Vec::new(),
    })
}
