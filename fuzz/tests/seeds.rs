//! The fuzzer's starting points and its finds. Those called `refused-*` have to be refused.

use std::{fs, path::Path};

type Target = fn(&[u8]) -> bool;

#[test]
fn each_seed_is_accepted_or_refused_as_its_name_says() {
    let targets: [(_, Target); 4] = [
        ("fixture", astgen_fuzz::fixture),
        ("grammar", astgen_fuzz::grammar),
        ("generator_file", astgen_fuzz::generator_file),
        ("journal", astgen_fuzz::journal),
    ];
    for (name, read) in targets {
        for seed in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name)).unwrap()
        {
            let seed = seed.unwrap();
            let is_refused = seed.file_name().to_string_lossy().starts_with("refused-");
            assert_eq!(read(&fs::read(seed.path()).unwrap()), !is_refused, "{seed:?}");
        }
    }
}
