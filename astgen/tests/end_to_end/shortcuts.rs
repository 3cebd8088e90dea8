//! An engine that may take shortcuts answers as one that may not.

use astgen::{Case, Engine, Gen, Outcome, RustAnalyzer, Rustc, Scope, fixture};
use itertools::{Itertools, izip};

fn outcomes(cases: &[Case], may_take_shortcuts: bool) -> Vec<Outcome> {
    let std_source = astgen_xtask::std_source().unwrap();
    let mut setup = astgen::engine_setup(&Rustc::find().unwrap(), Some(&std_source)).unwrap();
    setup.may_take_shortcuts = may_take_shortcuts;
    let requests = cases.iter().map(|it| (&it.program, &it.request)).collect_vec();
    RustAnalyzer::start(&setup).unwrap().refactor_batch(&requests).unwrap()
}

#[test]
fn recalled_accessors_are_those_that_the_engine_writes() {
    let registry = astgen::registry();
    let generator = registry.refactoring("encapsulate-field").unwrap().cases().unwrap();
    let indices = Scope::default().indices(&generator, 0).unwrap().step_by(7);
    let cases = indices.map(|it| generator.nth(it).unwrap().unwrap()).collect_vec();
    assert!(cases.len() > 400);
    for (case, recalled, asked) in izip!(&cases, outcomes(&cases, true), outcomes(&cases, false)) {
        assert_eq!(recalled, asked, "{}", fixture::render(case));
    }
}
