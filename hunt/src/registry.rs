use std::sync::Arc;

use astgen_core::{
    BoxGen, Case, Engine, EngineSetup, Fault, Gen, Language, Oracle, Program, Refactoring,
    SourceFiles,
};

use itertools::Itertools;

use crate::error::Error;

type StartEngine = dyn Fn(&EngineSetup) -> Result<Box<dyn Engine>, Fault> + Send + Sync;
type StartEngineOfKind = dyn Fn(&str, &EngineSetup) -> Result<Box<dyn Engine>, Fault> + Send + Sync;

/// Given a name for the test, a case and what the engine made of it, writes a test.
pub type TestWriter = fn(&str, &Case, Option<&Program>) -> Option<String>;

/// A [`TestWriter`] that says why it has no test.
type WriteTest =
    dyn Fn(&str, &Case, Option<&Program>, Option<&str>) -> Result<String, String> + Send + Sync;

/// Given a refactoring and the place of its panic if there was one, says where to look in the
/// engine's source.
type Locator = fn(&str, Option<&str>) -> Option<String>;

/// An engine, with the name that reports give it.
pub type NamedEngine<'a> = (&'a str, &'a mut dyn Engine);

/// Everything that can be named on the command line. A part takes the place of an earlier one of
/// the same name.
pub struct Registry {
    language: Box<dyn Language>,
    source_files: Option<SourceFiles>,
    pub(crate) formatter: Option<fn(&Program) -> Option<Program>>,
    refactorings: Vec<Box<dyn Refactoring>>,
    engines: Vec<EngineEntry>,
    default_engine: Option<String>,
    /// The prefix, the summary and the start of each kind.
    kinds: Vec<(String, String, Arc<StartEngineOfKind>)>,
    oracles: Vec<Box<dyn Oracle>>,
    generators: Vec<(String, BoxGen<String>)>,
}

/// An engine that can be started by name.
#[derive(Clone)]
pub struct EngineEntry {
    name: String,
    summary: String,
    start: Arc<StartEngine>,
    pub(crate) test_writer: Option<Arc<WriteTest>>,
    pub(crate) locator: Option<Locator>,
}

impl EngineEntry {
    /// The name on the command line.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what it is.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Starts the engine in this process.
    pub fn start(&self, setup: &EngineSetup) -> Result<Box<dyn Engine>, Fault> {
        (self.start)(setup)
    }
}

impl Registry {
    /// An empty registry for programs in `language`.
    pub fn new(language: impl Language + 'static) -> Self {
        let language = Box::new(language);
        Registry {
            source_files: language.source_files(),
            language,
            formatter: None,
            refactorings: vec![],
            engines: vec![],
            default_engine: None,
            kinds: vec![],
            oracles: vec![],
            generators: vec![],
        }
    }

    /// A registry for another `language` that has only these engines, none of them the default.
    #[doc(hidden)]
    pub fn engines_for(self, language: impl Language + 'static) -> Self {
        Registry { engines: self.engines, kinds: self.kinds, ..Registry::new(language) }
    }

    /// Adds a refactoring.
    pub fn with_refactoring(mut self, refactoring: impl Refactoring + 'static) -> Self {
        put(&mut self.refactorings, Box::new(refactoring), |it| it.name());
        self
    }

    /// Adds an engine. `start` runs in a worker process.
    pub fn with_engine<E: Engine + 'static>(
        mut self,
        name: &str,
        summary: &str,
        start: impl Fn(&EngineSetup) -> Result<E, Fault> + Send + Sync + 'static,
    ) -> Self {
        let start: Arc<StartEngine> = Arc::new(move |setup| Ok(Box::new(start(setup)?)));
        put(
            &mut self.engines,
            EngineEntry {
                name: name.to_owned(),
                summary: summary.to_owned(),
                start,
                test_writer: None,
                locator: None,
            },
            EngineEntry::name,
        );
        self
    }

    /// Adds the engines called `<prefix>:<argument>`. `start` is given the argument.
    pub fn with_engine_kind<E: Engine + 'static>(
        mut self,
        prefix: &str,
        summary: &str,
        start: impl Fn(&str, &EngineSetup) -> Result<E, Fault> + Send + Sync + 'static,
    ) -> Self {
        let start: Arc<StartEngineOfKind> =
            Arc::new(move |argument, setup| Ok(Box::new(start(argument, setup)?)));
        put(&mut self.kinds, (prefix.to_owned(), summary.to_owned(), start), |(prefix, ..)| prefix);
        self
    }

    /// Lets the findings of `engine` come with a test for that engine's own suite.
    pub fn with_test_writer(self, engine: &str, writer: TestWriter) -> Self {
        self.with_checked_test_writer(engine, move |name, case, after, _| {
            writer(name, case, after)
                .ok_or_else(|| "the engine's suite has no helper for it".to_owned())
        })
    }

    /// As [`with_test_writer`](Self::with_test_writer), for a writer that gives the reason why a
    /// finding has no test. It is also given the place of the engine's panic, if there was one. It runs
    /// in a worker, so it may try its test out.
    pub fn with_checked_test_writer(
        mut self,
        engine: &str,
        writer: impl Fn(&str, &Case, Option<&Program>, Option<&str>) -> Result<String, String>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        if let Some(entry) = self.engines.iter_mut().find(|it| it.name == engine) {
            entry.test_writer = Some(Arc::new(writer));
        }
        self
    }

    /// Has findings say where to look in the source of `engine`. `locator` is given the refactoring,
    /// and the place of its panic if there was one.
    pub fn with_locator(
        mut self,
        engine: &str,
        locator: fn(&str, Option<&str>) -> Option<String>,
    ) -> Self {
        self.engines
            .iter_mut()
            .filter(|it| it.name == engine)
            .for_each(|it| it.locator = Some(locator));
        self
    }

    /// Has reproducers laid out by `formatter`. Where it gives `None`, they get [`Language::layout`].
    pub fn with_formatter(self, formatter: fn(&Program) -> Option<Program>) -> Self {
        Registry { formatter: Some(formatter), ..self }
    }

    /// Adds an oracle.
    pub fn with_oracle(mut self, oracle: Box<dyn Oracle>) -> Self {
        put(&mut self.oracles, oracle, |it| it.name());
        self
    }

    /// Adds a generator of text, for `astgen gen`.
    pub fn with_generator(
        mut self,
        name: &str,
        generator: impl Gen<Item = String> + 'static,
    ) -> Self {
        put(&mut self.generators, (name.to_owned(), generator.boxed()), |(name, _)| name);
        self
    }

    /// The language of the programs.
    pub fn language(&self) -> &dyn Language {
        &*self.language
    }

    /// How the language's files are named.
    #[doc(hidden)]
    pub fn source_files(&self) -> SourceFiles {
        self.source_files.unwrap_or(SourceFiles::new("text", "main.txt"))
    }

    /// Names files as `files` says, unless the language has its own way.
    #[doc(hidden)]
    pub fn with_default_source_files(self, files: SourceFiles) -> Self {
        Registry { source_files: self.source_files.or(Some(files)), ..self }
    }

    /// Every refactoring.
    pub fn refactorings(&self) -> impl Iterator<Item = &dyn Refactoring> {
        self.refactorings.iter().map(|it| &**it)
    }

    /// Every engine.
    pub fn engines(&self) -> impl Iterator<Item = &EngineEntry> {
        self.engines.iter()
    }

    /// The prefix and the summary of every kind of engine that takes an argument.
    #[doc(hidden)]
    pub fn engine_kinds(&self) -> impl Iterator<Item = (&str, &str)> {
        self.kinds.iter().map(|(prefix, summary, _)| (prefix.as_str(), summary.as_str()))
    }

    /// Every oracle.
    pub fn oracles(&self) -> impl Iterator<Item = &dyn Oracle> {
        self.oracles.iter().map(|it| &**it)
    }

    /// Every generator of text, with its name.
    pub fn generators(&self) -> impl Iterator<Item = (&str, &BoxGen<String>)> {
        self.generators.iter().map(|(name, generator)| (name.as_str(), generator))
    }

    /// The generator of text called `name`, in which `-` and `_` are the same.
    pub fn generator(&self, name: &str) -> Option<&BoxGen<String>> {
        self.generators().find(|(it, _)| is_same(it, name)).map(|(_, generator)| generator)
    }

    /// The refactoring called `name`, in which `-` and `_` are the same.
    pub fn refactoring(&self, name: &str) -> Result<&dyn Refactoring, Error> {
        let found = self.refactorings().find(|it| is_same(it.name(), name));
        found.ok_or_else(|| {
            Error::unknown("refactoring", name, self.refactorings().map(Refactoring::name))
        })
    }

    /// The engine called `name`.
    pub fn engine(&self, name: &str) -> Result<EngineEntry, Error> {
        let of_kind = || {
            let (prefix, argument) = name.split_once(':')?;
            let (_, summary, start) = self.kinds.iter().find(|(it, ..)| it == prefix)?.clone();
            let argument = argument.to_owned();
            let start = Arc::new(move |setup: &EngineSetup| start(&argument, setup));
            Some(EngineEntry {
                name: name.to_owned(),
                summary,
                start,
                test_writer: None,
                locator: None,
            })
        };
        let found = self.engines().find(|it| it.name == name).cloned().or_else(of_kind);
        found.ok_or_else(|| Error::unknown("engine", name, self.engines().map(EngineEntry::name)))
    }

    /// The oracle called `name`.
    pub(crate) fn oracle(&self, name: &str) -> Result<&dyn Oracle, Error> {
        let found = self.oracles().find(|it| is_same(it.name(), name));
        found.ok_or_else(|| Error::unknown("oracle", name, self.oracles().map(Oracle::name)))
    }

    /// `names`, each once and checked, or the default engine if there are none.
    #[doc(hidden)]
    pub fn engines_or_default<'a, S: AsRef<str>>(
        &'a self,
        names: &'a [S],
    ) -> Result<Vec<&'a str>, Error> {
        if names.is_empty() {
            let none = || Error::Usage("there is no default engine; give --engine".to_owned());
            return Ok(vec![self.default_engine().ok_or_else(none)?]);
        }
        let names = names.iter().map(AsRef::as_ref).unique();
        names.map(|name| self.engine(name).map(|_| name)).collect()
    }

    pub(crate) fn default_engine(&self) -> Option<&str> {
        self.default_engine.as_deref()
    }

    /// Sets the engine that is used where neither the user nor the refactoring names one.
    pub fn with_default_engine(self, name: &str) -> Self {
        Registry { default_engine: Some(name.to_owned()), ..self }
    }
}

fn is_same(a: &str, b: &str) -> bool {
    a.split(['-', '_']).eq(b.split(['-', '_']))
}

fn put<T>(parts: &mut Vec<T>, part: T, name: fn(&T) -> &str) {
    match parts.iter().position(|it| name(it) == name(&part)) {
        Some(at) => parts[at] = part,
        None => parts.push(part),
    }
}
