use crate::fault::named;

/// How much a refactoring promises. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Promise {
    /// The engine answers with a usable edit or with none.
    NeverCrashes,
    /// The result is well-formed.
    Parses,
    /// The result builds.
    Compiles,
    /// The result does what the input did.
    SameBehaviour,
}

named!(
    Promise, "contract",
    NeverCrashes "never-crashes",
    Parses "parses",
    Compiles "compiles",
    SameBehaviour "same-behaviour",
);
