//! What a user can say about a language server.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::invocation::Invocation;

/// How to start a language server, and what to ask of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerSettings {
    /// The server.
    pub invocation: Invocation,
    /// Merged into astgen's own initialization options. Where both have a value, this one counts.
    pub options: Value,
    /// Merged into astgen's own client capabilities, in the same way.
    pub capabilities: Value,
    /// The code action of each refactoring that the server knows by another name.
    pub actions: BTreeMap<String, Action>,
    /// The std source, if this server needs another than the run's.
    pub std_source: Option<PathBuf>,
}

impl ServerSettings {
    /// Settings that suit rust-analyzer.
    pub fn new(invocation: Invocation) -> Self {
        ServerSettings {
            invocation,
            options: Value::Null,
            capabilities: Value::Null,
            actions: BTreeMap::new(),
            std_source: None,
        }
    }
}

/// Picks a code action from those that a server offers. Every field that is set has to match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// rust-analyzer's id of an assist, such as `extract_function`.
    pub id: Option<String>,
    /// A kind, such as `refactor.extract`. It also matches `refactor.extract.function`.
    pub kind: Option<String>,
    /// The start of the title.
    pub title: Option<String>,
}

/// Merges `overrides` into `base`, object by object. A null changes nothing.
pub(super) fn merge(base: &mut Value, overrides: &Value) {
    match (base, overrides) {
        (Value::Object(base), Value::Object(overrides)) => {
            for (key, value) in overrides {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (_, Value::Null) => {}
        (base, _) => *base = overrides.clone(),
    }
}
