//! Which commands are about Java, and the registry that they get. Eclipse implies the language.

use std::path::{Path, PathBuf};

use astgen_core::{EngineSetup, Gen, Program, Refactoring, SourceFiles};
use astgen_hunt::{Error, Registry, fixture};
use astgen_java::{Eclipse, FILES, Installation, Java};
use clap::{Args, ValueEnum};

pub(super) const ENGINE: &str = "eclipse";
const SUMMARY: &str = "Eclipse's refactorings for Java, through jdtls";

/// For a command that has no engine.
#[derive(Args)]
pub(super) struct LanguageFlag {
    /// The language whose refactorings and generators are meant
    #[arg(long, default_value = "rust")]
    language: LanguageName,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum LanguageName {
    Rust,
    Java,
}

impl LanguageFlag {
    pub(super) fn registry(&self, own: Registry) -> Registry {
        if self.language == LanguageName::Java { registry(None, own) } else { own }
    }
}

/// Adds `eclipse`, and `eclipse:PATH` for the jdtls at a path.
pub(crate) fn add_eclipse(registry: Registry) -> Registry {
    let start = |path: Option<&str>, setup: &EngineSetup| {
        Eclipse::start(&Installation::find(path.map(Path::new))?, setup)
    };
    let at_path = format!("{SUMMARY} at that path");
    registry.with_engine(ENGINE, SUMMARY, move |setup| start(None, setup)).with_engine_kind(
        ENGINE,
        &at_path,
        move |path, setup| start(Some(path), setup),
    )
}

/// Whether the engine called `name` is astgen's own Eclipse. A plug-in may have another of that name.
fn is_eclipse(name: &str, registry: &Registry) -> bool {
    name.split(':').next() == Some(ENGINE)
        && registry.engine(name).is_ok_and(|it| it.summary().starts_with(SUMMARY))
}

/// Refuses a refactoring that only Java has, if the run is of another language.
pub(super) fn check_names(names: &[String], registry: &Registry) -> Result<(), Error> {
    let is_java_only = |name: &&String| {
        registry.refactoring(name).is_err()
            && astgen_java::catalog().iter().any(|it| it.name() == *name)
    };
    names.iter().find(is_java_only).map_or(Ok(()), |name| {
        Err(Error::Usage(format!("`{name}` is a refactoring of Java; give --engine {ENGINE}")))
    })
}

fn is_java_file(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "java")
}

/// How the programs are kept that the reproducer at `path` is one of.
pub(super) fn files_of(path: &str, otherwise: SourceFiles) -> SourceFiles {
    if is_java_file(Path::new(path)) { FILES } else { otherwise }
}

/// Why the behaviour of `program` was not really compared, if it is Java.
pub(super) fn why_unobserved(program: &Program) -> Option<&'static str> {
    is_java_file(Path::new(program.root())).then(|| astgen_java::why_unobserved(program))?
}

/// The registry for a command that names these `engines` and `fixtures`.
pub(super) fn registry_for(
    engines: &[String],
    fixtures: &[PathBuf],
    own: Registry,
) -> Result<Registry, Error> {
    let has_eclipse = engines.iter().any(|it| is_eclipse(it, &own));
    let is_implied = engines.is_empty()
        && is_eclipse(ENGINE, &own)
        && fixtures.iter().any(|it| is_java_file(it));
    if !has_eclipse && !is_implied {
        return Ok(own);
    }
    if let Some(other) = fixtures.iter().find(|it| it.extension().is_some_and(|it| it == "rs")) {
        return Err(Error::Usage(format!(
            "{} is no Java; judge it in a command of its own",
            other.display()
        )));
    }
    let named = engines.iter().filter(|it| is_eclipse(it, &own)).find_map(|it| it.split_once(':'));
    Ok(registry(named.map(|it| it.1.into()), own))
}

/// The engines of `own`, with Java's refactorings and generators. The JDK may come with `jdtls`.
fn registry(jdtls: Option<PathBuf>, own: Registry) -> Registry {
    let mut registry = own.engines_for(Java::new(jdtls)).with_default_engine(ENGINE);
    for (name, programs) in astgen_java::programs() {
        let texts = programs.map(|it| fixture::render_program(&it, None, FILES));
        registry = registry.with_generator(name, texts);
    }
    registry = astgen_java::catalog().into_iter().fold(registry, Registry::with_refactoring);
    astgen_oracles::all().into_iter().fold(registry, Registry::with_oracle)
}
