//! Builds the cases of a batch.

use std::collections::BTreeSet;

use astgen_core::{Case, Offers, Request};

use crate::{
    error::{Error, catch_bug},
    plan::{CaseRef, PlannedRefactoring},
    registry::NamedEngine,
};

/// The cases that `refs` name, less those on which the generator panics. In a sweep, each names a
/// program, which has a case for each thing that an engine offers at each of its targets.
pub(super) fn build_cases(
    planned: &PlannedRefactoring<'_>,
    refs: &[CaseRef],
    engines: &mut [NamedEngine<'_>],
) -> Result<Vec<(CaseRef, Case)>, Error> {
    let mut cases = Vec::new();
    for &case_ref in refs {
        let Ok(case) = catch_bug(|| planned.case(case_ref.index)) else { continue };
        let Some(targets) = planned.refactoring.sweep() else {
            cases.push((case_ref, case));
            continue;
        };
        let mut targets = targets(&case.program);
        // A seed's test may select something that no sweep would, such as several statements.
        if planned.is_seeded && !targets.contains(&case.request.target) {
            targets.push(case.request.target.clone());
        }
        for target in targets {
            let mut names = BTreeSet::new();
            for (_, engine) in engines.iter_mut() {
                match engine.offers(&case.program, &target)? {
                    Offers::Listed(offered) => names.extend(offered),
                    // A request for the sweep itself lists the offers again, so the crash or hang
                    // repeats as a case that the oracles see.
                    _ => names.extend([planned.refactoring.name().to_owned()]),
                }
            }
            cases.extend(names.iter().map(|name| {
                let mut offered = case.clone();
                offered.request = Request::new(name, target.clone());
                (case_ref, offered)
            }));
        }
    }
    Ok(cases)
}
