//! The seven oracles, and the compilers behind them: rustc in batches, and cargo for a crate.

mod behaviour;
mod cache;
mod cargo;
mod compile;
mod crash;
mod differential;
mod inverse;
mod rustc;
mod structural;
mod symptom;
mod warning_status;

use astgen_core::Oracle;

pub use cache::Cache;
pub use cargo::Cargo;
pub use rustc::Rustc;

/// Every oracle, in the order in which their verdicts take precedence.
pub fn all() -> Vec<Box<dyn Oracle>> {
    vec![
        Box::new(crash::Crash),
        Box::new(compile::Compile),
        Box::new(behaviour::Behaviour),
        Box::new(warning_status::WarningStatus),
        Box::new(inverse::RoundTrip),
        Box::new(structural::Structural),
        Box::new(differential::Differential),
    ]
}
