//! A finding as a test for rust-analyzer's own suite. Each is run as that suite would run it, and is
//! given only if it shows there what the engine did here.

mod minicore;
mod suite;
#[cfg(test)]
mod tests;

use astgen_core::{Case, Program, Request, catch_crash};
use astgen_rust::syntax::lex;
use itertools::Itertools;

use super::quick_fixes;
use crate::encapsulate_recipe;
use suite::Fixture;

const NEEDS_STD: &str =
    "the bug needs the real std, of which rust-analyzer's tests have only a part";

/// A test called `name`, or why there is none. Its expected text is what the engine gives, which is
/// `after`, and is to be corrected by hand. For a panic at `frame`, the test panics there too.
pub fn upstream_test(
    name: &str,
    case: &Case,
    after: Option<&Program>,
    frame: Option<&str>,
) -> Result<String, String> {
    let request = &case.request;
    if quick_fixes::is_fix(&request.refactoring) {
        return Err("astgen writes no tests for the suite of the diagnostics".to_owned());
    }
    let (file, helper) = helper(request)?;
    let edited = match (after, frame) {
        (Some(after), _) => Some(edited_file(case, after)?),
        (None, Some(_)) => None,
        (None, None) => {
            return Err("the suite can only expect an edit that applies, or a panic".to_owned());
        }
    };
    let mut reason = NEEDS_STD.to_owned();
    for flags in minicore::flag_sets(&case.program) {
        let before = fixture_text(case, &flags);
        let fixture = catch_crash(|| Fixture::parse(&before));
        let fixture = fixture.map_err(|_| "rust-analyzer's fixtures cannot hold its text")?;
        if !catch_crash(|| fixture.resolves()).unwrap_or(true) {
            continue;
        }
        let (expected, advice) = match (catch_crash(|| fixture.check(request)), edited, frame) {
            (Ok(Some(result)), Some(edited), _) if is_same_code(&result.plain, edited) => {
                (result.with_tab_stops, "The last text is what the engine gives now: correct it.")
            }
            (Err(crash), None, Some(frame))
                if crash.to_string().ends_with(&format!("({frame})")) =>
            {
                let unchanged = case.program.file(&request.target.file).unwrap_or_default();
                (in_core(unchanged), "It panics now. Once it does not, correct the last text.")
            }
            (Err(crash), ..) => {
                reason = format!("the suite's helper would panic for another reason: {crash}");
                continue;
            }
            _ => {
                reason = "it goes another way with the suite's settings and its stand-in for std"
                    .to_owned();
                continue;
            }
        };
        if !suite::keeps_text(&expected) || before.contains('\r') {
            return Err("the suite's helper would change its white space".to_owned());
        }
        let longest = format!("{before}{expected}").split(|c| c != '#').map(str::len).max();
        let hashes = "#".repeat(1 + longest.unwrap_or_default());
        return Ok(format!(
            "// In {file}. {advice}\n#[test]\nfn {name}() {{\n    {helper},\n        \
             r{hashes}\"{before}\"{hashes},\n        r{hashes}\"\n{expected}\"{hashes},\n    );\n}}\n"
        ));
    }
    Err(reason)
}

/// The file of the suite, and the start of the call.
fn helper(request: &Request) -> Result<(&'static str, String), String> {
    let name = request.refactoring.as_str();
    match &request.new_name {
        Some(new_name) => Ok(("crates/ide/src/rename.rs", format!("check(\n        {new_name:?}"))),
        None if [encapsulate_recipe::NAME, "ssr"].contains(&name) || name.starts_with("sweep") => {
            Err("the suite has no helper that makes this request".to_owned())
        }
        None => {
            let call = format!("check_doc_test(\n        {:?}", name.replace('-', "_"));
            Ok(("crates/ide-assists/src/tests.rs", call))
        }
    }
}

/// The new text of the file that the helper looks at, if no other has changed.
fn edited_file<'a>(case: &Case, after: &'a Program) -> Result<&'a str, String> {
    let paths = case.program.files().chain(after.files()).map(|(path, _)| path).unique();
    let changed = paths.filter(|it| case.program.file(it) != after.file(it)).collect_vec();
    match changed[..] {
        [only] if only == case.request.target.file => after.file(only),
        _ => None,
    }
    .ok_or_else(|| {
        "the suite's helper compares only the file with the cursor, and the edit is not all there"
            .to_owned()
    })
}

/// The suite has `core` alone.
fn in_core(text: &str) -> String {
    text.replace("std::", "core::")
}

fn is_same_code(in_suite: &str, here: &str) -> bool {
    let tokens = |text: &str| lex(text).map(|it| it.into_iter().map(|it| it.text).collect_vec());
    let here = in_core(here);
    in_suite == here || tokens(in_suite).is_some_and(|it| Some(it) == tokens(&here))
}

fn fixture_text(case: &Case, flags: &[&str]) -> String {
    let (program, target) = (&case.program, &case.request.target);
    let mut fixture = "\n".to_owned();
    if !flags.is_empty() {
        fixture += &format!("//- minicore: {}\n", flags.join(", "));
    }
    // The first file is the crate's root.
    for (path, text) in program.files().sorted_by_key(|(path, _)| *path != program.root()) {
        let mut text = text.to_owned();
        if path == target.file {
            // A rename takes a cursor.
            if !target.range.is_empty() && case.request.new_name.is_none() {
                text.insert_str(target.range.end, "$0");
            }
            text.insert_str(target.range.start, "$0");
        }
        let edition = if path == program.root() {
            format!(" edition:{}", program.edition())
        } else {
            String::new()
        };
        let end = if text.ends_with('\n') || text.is_empty() { "" } else { "\n" };
        fixture += &format!("//- /{path}{edition}\n{}{end}", in_core(&text));
    }
    fixture
}
