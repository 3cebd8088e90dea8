//! For each program: refactor it, and ask the oracles.

use astgen::{Gen, Judge, RustAnalyzer, Rustc};

fn main() -> Result<(), astgen::Error> {
    let (registry, rustc) = (astgen::registry(), Rustc::find()?);
    let mut engine = RustAnalyzer::start(&astgen::engine_setup(&rustc, None)?)?;
    let judge = Judge::new(&registry, &rustc);
    for case in astgen_examples::field_declarations().iter()? {
        let judgement = judge.judge_one(&case, &mut engine)?;
        if judgement.has_defect() {
            println!("{}\n{}", judgement.detail(), astgen::fixture::render(&case));
        }
    }
    Ok(())
}
