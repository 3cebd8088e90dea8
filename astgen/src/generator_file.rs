//! Generators that need no compiling: a grammar, or a template with dimensions in a TOML file.

mod dimension;
mod template;

use std::path::Path;

use astgen_core::{Bounds, BoxGen, Case, Gen, Grammar, Program, Request, Target};
use astgen_hunt::{Error, Supply, fixture};
use astgen_rust::ROOT;

use crate::user_file;
pub(crate) use template::Template;

pub(crate) fn is_grammar(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("bnf") || it.eq_ignore_ascii_case("ebnf"))
}

pub(crate) fn grammar(path: &Path, text: &str) -> Result<Grammar, Error> {
    Grammar::parse(text).map_err(|error| Error::Usage(format!("{}, {error}", path.display())))
}

/// The cases of the file at `path`, for a run of `refactorings`.
pub(crate) fn supply(
    path: &Path,
    bounds: Bounds,
    refactorings: &[String],
) -> Result<Supply, Error> {
    let text = user_file::text(path)?;
    if is_grammar(path) {
        let strings = grammar(path, &text)?.derivations(bounds);
        return Ok(Supply::new([text.as_str()], move |it| string_cases(&strings, it.name())));
    }
    let template = Template::read(path, &text)?;
    refactorings.iter().try_for_each(|name| template.check(name))?;
    Ok(Supply::new([text.as_str()], move |it| template.cases(it.name())))
}

/// A string with markers is a fixture without its header. Any other is taken as it is.
fn string_cases(strings: &BoxGen<String>, refactoring: &str) -> BoxGen<Case> {
    let (name, header) = (refactoring.to_owned(), header(refactoring, None));
    let case = move |text: String| {
        fixture::parse(&format!("{header}{text}\n")).unwrap_or_else(|_| {
            Case::new(
                Program::new(ROOT, text, "2021"),
                Request::new(&name, Target::cursor(ROOT, 0)),
            )
        })
    };
    strings.clone().map(case).boxed()
}

fn header(refactoring: &str, new_name: Option<&str>) -> String {
    let is_rename = Request::new(refactoring, Target::cursor(ROOT, 0)).is_rename();
    let new_name = is_rename.then(|| format!("// new-name: {}\n", new_name.unwrap_or("renamed")));
    format!("// refactoring: {refactoring}\n{}", new_name.unwrap_or_default())
}
