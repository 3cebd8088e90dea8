//! Each function reads one kind of file as a command would, uses what it has read, and says whether
//! the file was accepted. None may panic.

// A link to the source of `astgen`, which keeps its reader of generator files private.
#[allow(dead_code)]
mod astgen {
    pub(crate) mod generator_file;
    pub(crate) mod user_file;
}

use std::{fs, path::Path};

use astgen::{generator_file::Template, user_file};
use astgen_core::{Bounds, Criterion, Gen, Grammar, Language};
use astgen_grammar::{Coverage, Format, Limits, Membership, ReadOptions, Syntax};
use astgen_hunt::{fixture, plan_of_run, text};
use astgen_process::ScratchFolder;
use astgen_rust::Rust;

/// A folder that holds `bytes` under `name`.
fn saved(name: &str, bytes: &[u8]) -> ScratchFolder {
    let folder = ScratchFolder::new().expect("there is a temporary folder");
    fs::write(folder.path().join(name), bytes).expect("it can be written");
    folder
}

/// A fixture, whose target has to lie in its program, and what is written of it.
pub fn fixture(bytes: &[u8]) -> bool {
    let text = text::decode(bytes).ok();
    let Some(case) = text.and_then(|it| fixture::parse(&it, Rust::FILES).ok()) else {
        return false;
    };
    let target = &case.request.target;
    assert!(case.program.file(&target.file).and_then(|it| it.get(target.range.clone())).is_some());
    _ = fixture::parse(&fixture::render(&case, Rust::FILES), Rust::FILES);
    true
}

/// A grammar, with its coverings and some of its strings.
pub fn grammar(bytes: &[u8]) -> bool {
    let text = text::decode(bytes).ok();
    let Some(grammar) = text.and_then(|it| Grammar::parse(&it).ok()) else { return false };
    for bounds in [Bounds::default(), Bounds::default().with_depth(3).with_repeat(0)] {
        let strings = grammar.derivations(bounds);
        let count = strings.count().map_or(0, |it| it.indices());
        for index in [0, count / 2, count.saturating_sub(1)] {
            _ = strings.nth_with_choices(index);
        }
        _ = [Criterion::Terminal, Criterion::Production].map(|it| grammar.cover(it, bounds));
        _ = grammar.unreached(bounds);
    }
    true
}

/// A grammar in a published format. No string that it gives may be outside its language.
pub fn published(format: Format, bytes: &[u8]) -> bool {
    let options = ReadOptions::default().with_format(format);
    let text = text::decode(bytes).ok();
    let Some(syntax) = text.and_then(|it| Syntax::parse(&it, &options).ok()) else { return false };
    let limits = Limits::default().with_sizes(0..=12);
    let covering = syntax.cover(Coverage::Production).into_iter().flat_map(|it| it.strings).take(3);
    let first = syntax.strings(&limits).ok().and_then(|it| it.nth(0).ok()?);
    for text in covering.chain(first).filter(|it| it.len() < 200) {
        assert_ne!(syntax.membership(&text), Membership::Outside, "{text:?}");
    }
    true
}

/// A generator file, with its simplest cases.
pub fn generator_file(bytes: &[u8]) -> bool {
    let template =
        text::decode(bytes).ok().and_then(|it| Template::read(Path::new("a.toml"), &it).ok());
    let is_accepted =
        template.is_some_and(|it| it.check(it.refactoring().unwrap_or("rename")).is_ok());
    Rust.release();
    is_accepted
}

/// A journal, to its last line.
pub fn journal(bytes: &[u8]) -> bool {
    plan_of_run(saved("journal.jsonl", bytes).path()).is_ok()
}
