//! The oracles, and a cache over any compiler. Nothing here knows a language.

mod behaviour;
mod cache;
mod callback;
mod cfg;
mod comments;
mod compile;
mod crash;
mod differential;
mod idempotence;
mod inverse;
mod structural;
mod warning_status;
mod wording;

use astgen_core::Oracle;

pub use cache::Cache;

/// Every oracle.
pub fn all() -> Vec<Box<dyn Oracle>> {
    vec![
        Box::new(crash::Crash),
        Box::new(compile::Compile),
        Box::new(behaviour::Behaviour),
        Box::new(warning_status::WarningStatus),
        Box::new(inverse::RoundTrip),
        Box::new(structural::Structural),
        Box::new(differential::Differential),
        Box::new(comments::Comments),
        Box::new(cfg::OtherSettings),
        Box::new(idempotence::Idempotence),
    ]
}
