//! Generators that need no compiling: a grammar, or a template with dimensions in a TOML file.

mod dimension;
mod template;

use std::path::Path;

use astgen_core::{BoxGen, Case, Gen, Program, Request, Target};
use astgen_hunt::{CaseSource, Error, fixture, text};
use astgen_rust::{ROOT, Rust};

pub(crate) use template::Template;

/// The cases of the template at `path`, for a run of `refactorings`.
pub(crate) fn source(path: &Path, refactorings: &[String]) -> Result<CaseSource, Error> {
    let text = text::read(path)?;
    let template = Template::read(path, &text)?;
    refactorings.iter().try_for_each(|name| template.check(name))?;
    Ok(CaseSource::new([text.as_str()], move |it| template.cases(it.name())))
}

/// The `strings` of the grammar at `path` as cases. `contents` is all that decides them.
pub(crate) fn source_of_strings(
    path: &Path,
    contents: &[String],
    strings: BoxGen<String>,
    refactorings: &[String],
) -> Result<CaseSource, Error> {
    for (name, text) in refactorings.iter().zip(strings.nth(0)?.iter().cycle()) {
        let unfit =
            |error| Error::unusable(path, format!("its first string is no fixture: {error}"));
        string_case(text, name).map_err(unfit)?;
    }
    let contents = contents.iter().map(String::as_str);
    Ok(CaseSource::new(contents, move |it| string_cases(&strings, it.name())))
}

fn string_cases(strings: &BoxGen<String>, refactoring: &str) -> BoxGen<Case> {
    let name = refactoring.to_owned();
    // A run counts a case that cannot be built as invalid.
    let case =
        move |text: String| string_case(&text, &name).unwrap_or_else(|error| panic!("{error}"));
    strings.clone().map(case).boxed()
}

/// A string with markers is a fixture without its header. Any other is taken as it is.
fn string_case(text: &str, refactoring: &str) -> Result<Case, String> {
    if text.contains("$0") {
        let fixture = format!("{}{text}\n", header(refactoring, None));
        return fixture::parse(&fixture, Rust::FILES).map_err(|error| error.to_string());
    }
    (Rust::FILES.check_nesting)(text).map_err(|error| error.to_string())?;
    let request = Request::new(refactoring, Target::cursor(ROOT, 0));
    Ok(Case::new(Program::new(ROOT, text, "2021"), request))
}

fn header(refactoring: &str, new_name: Option<&str>) -> String {
    let is_rename = Request::new(refactoring, Target::cursor(ROOT, 0)).is_rename();
    let new_name = is_rename.then(|| format!("// new-name: {}\n", new_name.unwrap_or("renamed")));
    format!("// refactoring: {refactoring}\n{}", new_name.unwrap_or_default())
}
