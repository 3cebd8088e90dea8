//! The fuzzer's starting points and its finds. Those called `refused-*` have to be refused.

use std::{fs, path::Path};

use astgen_fuzz::published;
use astgen_grammar::Format;

type Target = fn(&[u8]) -> bool;

#[test]
fn each_seed_is_accepted_or_refused_as_its_name_says() {
    let targets: [(_, Target); 9] = [
        ("fixture", astgen_fuzz::fixture),
        ("grammar", astgen_fuzz::grammar),
        ("antlr", |it| published(Format::Antlr, it)),
        ("abnf", |it| published(Format::Abnf, it)),
        ("w3c", |it| published(Format::W3c, it)),
        ("pest", |it| published(Format::Pest, it)),
        ("ungrammar", |it| published(Format::Ungrammar, it)),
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
