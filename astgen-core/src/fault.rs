/// Something kept astgen from doing its job. A fault is never a finding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Fault {
    /// An engine could not be started, or cannot be trusted.
    #[error("the engine is not usable: {0}")]
    Engine(String),
    /// The compiler is missing or broken.
    #[error("the compiler is not usable: {0}")]
    Compiler(String),
    /// An oracle could not judge.
    #[error("an oracle is not usable: {0}")]
    Oracle(String),
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// The run's budget was used up.
    #[error("the budget ran out")]
    OutOfTime,
}

/// A word that is not among those that may stand there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no {kind} is named `{name}`; use one of: {}", known.join(", "))]
pub struct UnknownName {
    pub(crate) kind: &'static str,
    pub(crate) name: String,
    pub(crate) known: &'static [&'static str],
}

/// Gives an enum's variants the names that users type and that files store.
macro_rules! named {
    ($type:ident, $kind:literal, $($variant:ident $name:literal),+ $(,)?) => {
        impl $type {
            /// The name on the command line and in stored files.
            pub fn name(self) -> &'static str {
                match self {
                    $($type::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($name => Ok($type::$variant),)+
                    _ => Err($crate::UnknownName {
                        kind: $kind,
                        name: name.to_owned(),
                        known: &[$($name),+],
                    }),
                }
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use named;
