//! A program under the other settings of the `cfg`s that it mentions. The text is changed, not the
//! compiler's flags, so that the programs still share their builds and any condition can be set.
//!
//! ```text
//! #[cfg(windows)] f();    ->  #[cfg(not(windows))] f();
//! ```

use std::ops::Range;

use astgen_core::Program;
use itertools::Itertools;

use super::token::{Kind, written_tokens};

/// Every combination of this many conditions is tried.
const MOST_CONDITIONS: usize = 3;
/// A program of more bytes is slow to build. Only the conditions near the edit then count.
const SMALL: usize = 16 << 10;
const NEAR_BYTES: usize = 400;

pub(super) fn others(before: &Program, after: &Program) -> Vec<(String, [Program; 2])> {
    let is_small = before.files().map(|(_, text)| text.len()).sum::<usize>() <= SMALL;
    let mentions =
        before.files().filter(|(_, text)| text.contains("cfg")).flat_map(|(path, text)| {
            let edit = edited_part(text, after.file(path).unwrap_or_default());
            let distance = move |at: usize| {
                edit.as_ref().map_or(usize::MAX, |it| {
                    it.start.saturating_sub(at).max(at.saturating_sub(it.end))
                })
            };
            conditions(text).into_iter().map(move |(name, place)| (distance(place.start), name))
        });
    // `debug_assert!` reads the real setting, so an edit that adds or drops one cannot be judged.
    let asserts = |it: &Program| {
        it.files()
            .map(|it| it.1.matches("debug_assert_").count() + it.1.matches("debug_assert!").count())
            .sum::<usize>()
    };
    let names = mentions
        .filter(|(distance, _)| is_small || *distance <= NEAR_BYTES)
        .sorted()
        .map(|(_, name)| name)
        .filter(|it| it != "debug_assertions" || asserts(before) == asserts(after))
        .unique()
        .take(MOST_CONDITIONS);
    let setting = |names: Vec<String>| {
        let named = names.iter().map(|it| format!("`cfg({it})`")).join(" and ");
        (format!("{named} reversed"), [before, after].map(|it| reversed(it, &names)))
    };
    names.powerset().skip(1).map(setting).collect()
}

/// The bytes of `old` from its first change to its last. `None` if there is none.
fn edited_part(old: &str, new: &str) -> Option<Range<usize>> {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let kept = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    (old != new).then(|| start..(old.len() - kept).max(start))
}

fn reversed(program: &Program, names: &[String]) -> Program {
    let mut changed = program.clone();
    for (path, text) in program.files().filter(|(_, text)| text.contains("cfg")) {
        let mut text = text.to_owned();
        for (_, place) in conditions(&text).into_iter().rev().filter(|it| names.contains(&it.0)) {
            text.insert(place.end, ')');
            text.insert_str(place.start, "not(");
        }
        changed.set_file(path, text);
    }
    changed
}

/// Each condition such as `unix` or `feature = "a"`, with its place. `test` is left out, since tests
/// are built anyway.
fn conditions(text: &str) -> Vec<(String, Range<usize>)> {
    let tokens = written_tokens(text).unwrap_or_default();
    let mut found = Vec::new();
    for start in tokens.iter().positions(|it| it.text == "cfg" || it.text == "cfg_attr") {
        let is_call = tokens.get(start + 1).is_some_and(|it| it.text == "!");
        let is_attribute = start > 0 && tokens[start - 1].text == "[";
        let mut depth = 0;
        let predicate = tokens[start + 1 + usize::from(is_call)..].iter().take_while(|it| {
            depth += i32::from(it.kind == Kind::Open) - i32::from(it.kind == Kind::Close);
            (is_call || is_attribute) && depth > i32::from(it.text == ",")
        });
        let predicate = predicate.collect_vec();
        for part in predicate.split(|it| it.kind == Kind::Close || it.text == ",") {
            let (first, last) = match part.rsplit(|it| it.kind == Kind::Open).next() {
                Some([name]) if !["test", "true", "false"].contains(&&*name.text) => (name, name),
                Some([name, _, value]) if value.kind == Kind::Literal => (name, value),
                _ => continue,
            };
            let name = [&first.text, &last.text].into_iter().dedup().join(" = ");
            found.push((name, first.range().start..last.range().end));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(text: &str) -> Vec<String> {
        let program = Program::new("main.rs", text, "2021");
        others(&program, &program)
            .iter()
            .map(|it| it.1[0].file("main.rs").unwrap().to_owned())
            .collect()
    }

    #[test]
    fn each_combination_of_conditions_is_reversed_wherever_it_is_mentioned() {
        assert_eq!(
            settings("#[cfg(any(a, b=\"c\"))] cfg!(not(a))"),
            [
                "#[cfg(any(not(a), b=\"c\"))] cfg!(not(not(a)))",
                "#[cfg(any(a, not(b=\"c\")))] cfg!(not(a))",
                "#[cfg(any(not(a), not(b=\"c\")))] cfg!(not(not(a)))",
            ]
        );
        assert_eq!(settings("#[cfg_attr(a, inline)]"), ["#[cfg_attr(not(a), inline)]"]);
        assert_eq!(settings("#[cfg(test)] #[cfg(any())] #[cfg($m)] let cfg = cfg(a);"), [""; 0]);
    }
}
