//! A finding as a test for rust-analyzer's own suite.

use astgen_core::{Case, Program};

/// The parts of rust-analyzer's stand-in for `core` that generated programs lean on.
const MINICORE: &str = "//- minicore: derive, fmt, fn, iterator, option, result, try";

/// A test called `name` whose expected text is what the engine gave, to be corrected by hand.
/// `None` for what rust-analyzer does not test in one call.
pub fn upstream_test(name: &str, case: &Case, after: Option<&Program>) -> Option<String> {
    let request = &case.request;
    let (suite, call) = match &request.new_name {
        Some(new_name) => ("crates/ide/src/rename.rs", format!("check(\n        {new_name:?}")),
        None if request.offer.is_some() => return None,
        None if ["encapsulate-field", "ssr"].contains(&request.refactoring.as_str()) => {
            return None;
        }
        None if request.refactoring.starts_with("sweep") => return None,
        None => (
            "crates/ide-assists/src/tests.rs",
            format!("check_doc_test(\n        {:?}", request.refactoring.replace('-', "_")),
        ),
    };
    let mut before = format!("{MINICORE}\n");
    for (path, text) in case.program.files() {
        let mut text = text.to_owned();
        let range = &request.target.range;
        if path == request.target.file {
            text.insert_str(range.end, "$0");
            text.insert_str(range.start, if range.is_empty() { "" } else { "$0" });
        }
        let edition = if path == case.program.root() {
            format!(" edition:{}", case.program.edition())
        } else {
            String::new()
        };
        before += &format!("//- /{path}{edition}\n{text}");
    }
    let expected = after.unwrap_or(&case.program).file(&request.target.file).unwrap_or_default();
    let hashes = "#".repeat(
        1 + format!("{before}{expected}")
            .split(|c| c != '#')
            .map(str::len)
            .max()
            .unwrap_or_default(),
    );
    Some(format!(
        "// In {suite}. The last text is what the engine gives now: correct it.\n#[test]\nfn {name}() {{\n    {call},\n        \
         r{hashes}\"\n{before}\"{hashes},\n        r{hashes}\"\n{expected}\"{hashes},\n    );\n}}\n"
    ))
}
