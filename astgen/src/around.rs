//! `--around`: a fixture as the one case of a run, which then varies it.

use std::path::Path;

use astgen_core::{Case, Compiler, Gen, choices};
use astgen_hunt::{CaseOrigin, CaseSource, Error, Registry, fixture, text};

pub(crate) fn read(path: &Path, registry: &Registry) -> Result<Case, Error> {
    let files = registry.source_files();
    let case = fixture::parse(&text::read(path)?, files)
        .map_err(|error| Error::Usage(format!("{}, {error}", path.display())))?;
    if fixture::is_of_project(&case.program, files) {
        return Err(Error::unusable(
            path,
            "it is a version of a crate, and --around needs a program that stands alone",
        ));
    }
    let refactoring = registry.refactoring(&case.request.refactoring)?;
    if refactoring.sweep().is_some() || !refactoring.takes_programs() {
        return Err(Error::unusable(
            path,
            format_args!("`{}` has no variations", refactoring.name()),
        ));
    }
    Ok(case)
}

pub(crate) fn source(
    path: &Path,
    registry: &Registry,
    compiler: &dyn Compiler,
) -> Result<CaseSource, Error> {
    let case = read(path, registry)?;
    let mends = registry.refactoring(&case.request.refactoring)?.mends();
    if !mends && let Some(Err(error)) = compiler.execute(&[&case.program])?.pop() {
        return Err(Error::unusable(path, format_args!("it does not build: {error}")));
    }
    let (name, text) =
        (path.display().to_string(), fixture::render(&case, registry.source_files()));
    Ok(CaseSource::new([&*text], move |_| {
        choices(CaseOrigin::SITE, [(name.clone(), case.clone())]).boxed()
    }))
}
