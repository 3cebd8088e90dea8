//! The seeds that come with Rust itself: the examples in std's docs and in `rustc --explain`.

use std::{path::Path, process::Command, time::Duration};

use astgen_cargo::{Rustc, read_source};
use astgen_core::{Language, rayon::prelude::*};
use astgen_generators::seeds;
use astgen_process::Limits;
use walkdir::WalkDir;

use super::{files::NamedSeed, order::shuffled};

/// Most examples in `std` itself use files, threads or the network.
const CRATES: [&str; 2] = ["core", "alloc"];
/// rustc has no command that lists its error codes. It refuses those that it does not have.
const LAST_ERROR_CODE: u32 = 820;

pub(super) fn std_examples(library: &Path, language: &dyn Language) -> Vec<NamedSeed> {
    let files =
        CRATES.iter().flat_map(|it| WalkDir::new(library.join(it).join("src")).sort_by_file_name());
    let mut found = Vec::new();
    for path in files
        .flatten()
        .map(|it| it.into_path())
        .filter(|it| it.extension().is_some_and(|it| it == "rs"))
    {
        let name = path.strip_prefix(library).unwrap_or(&path).display();
        let seeds = seeds::in_doc_comments(&read_source(&path).unwrap_or_default());
        found.extend(seeds.into_iter().map(|seed| NamedSeed::new(&name, seed)));
        language.release();
    }
    shuffled(&found).collect()
}

pub(super) fn explanations(rustc: &Rustc, language: &dyn Language) -> Vec<NamedSeed> {
    let limits = Limits { time: Some(Duration::from_secs(10)), ..Limits::default() };
    let explain = |number| {
        let code = format!("E{number:04}");
        let printed =
            astgen_process::run(Command::new(rustc.path()).args(["--explain", &code]), &limits);
        (code, printed.map(|it| it.stdout).unwrap_or_default())
    };
    let texts: Vec<_> = (1..=LAST_ERROR_CODE).into_par_iter().map(explain).collect();
    // The first example of a page is the one that shows the error.
    let seeds = texts.iter().flat_map(|(code, text)| {
        seeds::in_explanation(text).into_iter().skip(1).map(move |seed| NamedSeed::new(code, seed))
    });
    let found: Vec<_> = seeds.collect();
    language.release();
    shuffled(&found).collect()
}
