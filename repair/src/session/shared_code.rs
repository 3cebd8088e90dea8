//! Test code that is shared with tests that were not run: ignored ones, and those of another feature
//! or platform. No run shows whether an edit there harms them, so its repair is weak.
//!
//! ```text
//! const WANT: u8 = 1;  #[test] fn a() { .. WANT .. }  #[test] #[ignore] fn b() { .. WANT .. }
//! ```

use std::collections::{BTreeMap, HashSet};

use crate::{
    doctest, plan::PlannedRepair, source::Sources, suite::TestOutcomes, test_code::TestCode,
};

/// Weakens each of `repairs` that edits what a test without an outcome mentions, directly or not.
/// `code` is that of each test program, by its root file.
pub(super) fn weaken_shared(
    repairs: &mut [PlannedRepair],
    sources: &Sources,
    code: &BTreeMap<String, TestCode>,
    outcomes: &TestOutcomes,
) {
    // A stand-in has no outcome, and shares nothing.
    for (target, code) in code.iter().filter(|(_, it)| !it.tests.keys().eq([doctest::TEST])) {
        let run =
            outcomes.keys().filter(|it| it.0 == *target).filter_map(|(_, name)| code.test(name));
        let run: HashSet<_> = run.map(|(it, _)| std::ptr::from_ref(it)).collect();
        let not_run: BTreeMap<_, _> =
            code.tests.iter().filter(|(_, it)| !run.contains(&std::ptr::from_ref(it))).collect();
        for (name, test) in not_run {
            let used = code
                .reach(test)
                .items
                .into_iter()
                .filter_map(|it| sources.place_of(it))
                .collect::<Vec<_>>();
            for repair in &mut *repairs {
                let mut places = repair.edits.iter().map(|it| it.place);
                if let Some(place) = places.find(|&it| used.iter().any(|item| item.holds(it))) {
                    let place = sources.name(place);
                    repair.is_weak = true;
                    repair
                        .obstacle
                        .get_or_insert(format!("{place}: `{name}` uses it too, and was not run"));
                }
            }
        }
    }
}
