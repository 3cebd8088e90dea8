//! Uses of the exports that need the feature `embedded`, which `record-release` leaves off.

use astgen::{Engine, EngineSetup, Fault, Reference, RustAnalyzer};

const _: fn(&EngineSetup) -> Result<RustAnalyzer, Fault> = RustAnalyzer::start;
const _: fn(&EngineSetup) -> Result<Reference, Fault> = Reference::start;

fn engines(first: RustAnalyzer, second: Reference) -> (impl Engine, impl Engine) {
    (first, second)
}
