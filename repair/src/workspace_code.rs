//! Reads the workspace's test code and the code under test, from the copy.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use itertools::Itertools;

use crate::{
    api::{Api, is_product_file},
    source::Sources,
    suite::Suite,
    test_code::TestCode,
};

/// The test code of each target by its root file, whether or not it is built, and of each stand-in.
pub(crate) fn test_code(suite: &Suite, sources: &mut Sources) -> BTreeMap<String, TestCode> {
    let targets = suite
        .workspace
        .packages()
        .iter()
        .flat_map(|it| &it.targets)
        .filter(|it| !it.is_custom_build());
    let targets = targets.filter_map(|it| {
        // An example is a program of its own, unless `cargo test` runs its tests.
        let is_all_test = it.is_test() || !it.test && (it.is_bench() || it.is_example());
        Some((suite.workspace.relative(&it.src_path)?, is_all_test))
    });
    let stand_ins = suite.base.keys().filter(|it| !suite.is_users(it)).map(|it| (it.clone(), true));
    // The code under test comes first, since a test may include a file of it.
    let (root, mut product) = (suite.scratch.root(), HashSet::new());
    let all = targets.chain(stand_ins).sorted_by_key(|it| it.1).unique_by(|it| it.0.clone());
    all.map(|(path, is_all_test)| {
        let code = TestCode::read(sources, root, Path::new(&path), is_all_test, &mut product);
        (path, code)
    })
    .collect()
}

pub(crate) fn api(suite: &Suite, sources: &mut Sources, code: &BTreeMap<String, TestCode>) -> Api {
    let targets = suite.workspace.packages().iter().flat_map(|it| &it.targets);
    let products = targets
        .filter(|it| !(it.is_test() || it.is_bench() || it.is_example() || it.is_custom_build()));
    let folders =
        products.filter_map(|it| suite.workspace.relative(it.src_path.parent()?)).collect_vec();
    let is_in_a_crate = |path: &str| folders.iter().any(|it| Path::new(path).starts_with(it));
    let paths = suite.scratch.files().iter().filter(|it| is_product_file(it) && is_in_a_crate(it));
    let files =
        paths.filter_map(|it| sources.load(suite.scratch.root(), Path::new(it))).collect_vec();
    let is_test_file = |file: &usize| {
        code.values()
            .flat_map(|it| &it.regions)
            .any(|it| it.file == *file && it.range() == (0..sources.files[*file].text.len()))
    };
    let files = files.into_iter().filter(|it| !is_test_file(it)).map(|it| &sources.files[it]);
    Api::of(files.map(|it| (&*it.path, &*it.syntax)))
}
