//! Cases from seed programs: other people's tests and examples, found on this machine.

mod cases;
mod changed;
mod files;
mod order;
mod toolchain;

use std::{path::Path, sync::Arc};

use astgen_cargo::Rustc;
use astgen_hunt::{CaseSource, Error, Plan, Registry};
use itertools::Itertools;

pub(crate) use changed::changed_assists;

const HOW_TO_GET_TESTS: &str = "give --seeds with a checkout of rust-analyzer, or run `cargo info ra_ap_ide_assists` to download its tests";

/// The seeds of a run.
pub(crate) struct Seeds {
    pub(crate) source: CaseSource,
    /// One line on what was found, and where.
    pub(crate) summary: String,
}

/// Finds the seeds that `plan` needs. `None` if it needs none.
pub(crate) fn for_plan(
    plan: &Plan,
    registry: &Registry,
    rustc: &Rustc,
    std_source: Option<&Path>,
) -> Result<Option<Seeds>, Error> {
    let seeded = plan.seeded_refactorings(registry)?;
    if seeded.is_empty() && plan.seeds.is_none() {
        return Ok(None);
    }
    let named = plan.seeds.clone().unwrap_or_default();
    let folders =
        if named.is_empty() { files::engine_tests().into_iter().collect() } else { named.clone() };
    if folders.is_empty()
        && !plan.refactorings.is_empty()
        && seeded.iter().all(|it| it.sweep().is_none())
    {
        let needs = seeded
            .first()
            .map(|it| format!("`{}` has no generator, and ", it.name()))
            .unwrap_or_default();
        return Err(Error::Usage(format!(
            "{needs}no seed programs were found\n  {HOW_TO_GET_TESTS}"
        )));
    }
    let language = registry.language();
    let tests = files::read(&folders, language)?;
    let mut found = vec![match folders.is_empty() {
        true => format!("none from rust-analyzer's tests ({HOW_TO_GET_TESTS})"),
        false => {
            format!("{} from {}", tests.len(), folders.iter().map(|it| it.display()).join(", "))
        }
    }];
    // Examples mark no place, so only a sweep can use them.
    let mut examples = Vec::new();
    if named.is_empty() && seeded.iter().any(|it| it.sweep().is_some()) {
        let documented =
            std_source.map(|it| toolchain::std_examples(it, language)).unwrap_or_default();
        let explained = toolchain::explanations(rustc, language);
        found.push(format!(
            "{} from std's docs, {} from `rustc --explain`",
            documented.len(),
            explained.len()
        ));
        examples.extend(documented.into_iter().interleave(explained));
    }

    let contents = tests
        .iter()
        .chain(&examples)
        .map(|it| serde_json::json!([it.name, it.seed.program, it.seed.target]).to_string());
    let contents = contents.collect_vec();
    let index = Arc::new(cases::SeedIndex::new(tests, examples, language));
    let source = CaseSource::new(contents.iter().map(String::as_str), move |it| index.cases(it));
    Ok(Some(Seeds { source, summary: format!("seed programs: {}", found.join(", ")) }))
}
