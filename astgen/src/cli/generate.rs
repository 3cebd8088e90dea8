//! `astgen gen`.

use std::{
    collections::HashSet,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use astgen_core::{
    Bounds, BoxGen, Case, Choices, Criterion, Gen, GenError, Grammar, Scope, Shuffled,
};
use astgen_hunt::{CaseSelection, Error, Registry, fixture};
use astgen_rust::Rust;
use clap::{Args, ValueEnum};

use super::{
    CommandError, ExitStatus,
    options::{GrammarFlags, SelectionFlags},
    tell,
};
use crate::generator_file::{self, Template};

#[derive(Args)]
pub(super) struct Arguments {
    /// A generator or a refactoring that `astgen list` shows, a FILE.bnf, or a FILE.toml
    generator: String,
    /// Print how many values there are
    #[arg(long, group = "mode")]
    count: bool,
    /// Print one value, counted from 0; the large scope is in the order of the tables
    #[arg(long, value_name = "I", group = "mode")]
    nth: Option<u128>,
    /// Print this many values, drawn evenly and without repeats
    #[arg(long, value_name = "N", group = "mode")]
    sample: Option<usize>,
    /// For a grammar: print strings that cover this, and say what they cover
    #[arg(long, group = "mode", conflicts_with_all = ["scope", "pins", "case"])]
    coverage: Option<GrammarCoverage>,
    /// Write each value to a file in this folder, which must be new or empty
    #[arg(long, value_name = "DIR", conflicts_with = "count")]
    out: Option<PathBuf>,
    /// The extension of those files [default: txt for a grammar, else rs]
    #[arg(long, requires = "out")]
    extension: Option<String>,
    #[command(flatten)]
    bounding: GrammarFlags,
    #[command(flatten)]
    selecting: SelectionFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum GrammarCoverage {
    /// A few strings that hold every terminal
    Terminal,
    /// A few strings that use every production
    Production,
    /// Every string within the bounds
    Derivation,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let path = Path::new(&arguments.generator);
    let (bounds, is_grammar) =
        (arguments.bounding.for_grammar(Some(path))?, generator_file::is_grammar(path));
    if arguments.coverage.is_some() && !is_grammar {
        return Err(Error::Usage(
            "--coverage is for a grammar; use --scope for anything else".to_owned(),
        )
        .into());
    }
    let mut printer = ValuePrinter { arguments, registry, out, is_grammar, printed: 0 };
    let name = arguments.generator.replace('_', "-");
    let files = registry.source_files();
    let as_fixture = |case: Case, choices| fixture::render(&case.with_choices(choices), files);

    if is_grammar {
        printer
            .grammar(&generator_file::grammar(path, &astgen_hunt::text::read(path)?)?, bounds)?;
    } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
        if files.language != Rust::FILES.language {
            return Err(
                Error::Usage("astgen reads only Rust in a generator file".to_owned()).into()
            );
        }
        let template = Template::read(path, &astgen_hunt::text::read(path)?)?;
        let unnamed = || {
            Error::Usage(format!(
                "{} names no refactoring; add `refactoring = \"NAME\"`",
                path.display()
            ))
        };
        let name = registry.refactoring(template.refactoring().ok_or_else(unnamed)?)?.name();
        template.check(name)?;
        printer.values(template.cases(name), as_fixture)?;
    } else if let Some(generator) = registry.generator(&name) {
        printer.values(generator.clone(), |text, choices| {
            format!("// case: {}\n{text}", choices.id())
        })?;
    } else {
        let refactoring = registry.refactoring(&name).map_err(|error| match error {
            Error::Unknown { name, closest, .. } => {
                Error::Unknown { kind: "generator or refactoring", name, closest }
            }
            other => other,
        })?;
        let cases = refactoring
            .cases()
            .ok_or_else(|| Error::Usage(format!("`{name}` has no generator")))?;
        printer.values(cases, as_fixture)?;
    }
    Ok(ExitStatus::Clean)
}

struct ValuePrinter<'a> {
    arguments: &'a Arguments,
    registry: &'a Registry,
    out: &'a mut dyn Write,
    is_grammar: bool,
    printed: u64,
}

impl ValuePrinter<'_> {
    fn grammar(&mut self, grammar: &Grammar, bounds: Bounds) -> Result<(), CommandError> {
        let derivations = grammar.derivations(bounds);
        let too_shallow = || {
            Error::Usage("the grammar has no string within that depth; raise --depth".to_owned())
        };
        let unreached = match self.arguments.coverage {
            None | Some(GrammarCoverage::Derivation)
                if derivations.count().map_err(Error::from)?.indices() == 0 =>
            {
                return Err(too_shallow().into());
            }
            None => return self.values(derivations, |text, _| text),
            Some(GrammarCoverage::Derivation) => {
                let (mut seen, mut all) = (HashSet::new(), 0u64);
                for text in derivations.iter().map_err(Error::from)? {
                    all += 1;
                    if seen.insert(xxhash_rust::xxh3::xxh3_128(text.as_bytes())) {
                        self.print(&text)?;
                    }
                }
                tell(format_args!(
                    "{} strings cover all {all} derivations within the bounds",
                    self.printed
                ));
                grammar.unreached(bounds)
            }
            Some(coverage) => {
                let criterion = if matches!(coverage, GrammarCoverage::Terminal) {
                    Criterion::Terminal
                } else {
                    Criterion::Production
                };
                let covering = grammar.cover(criterion, bounds).map_err(Error::from)?;
                covering.strings.iter().try_for_each(|text| self.print(text))?;
                let all = covering.covered + covering.unreached.len();
                tell(format_args!(
                    "{} strings cover {} of {all} {criterion}s",
                    self.printed, covering.covered
                ));
                covering.unreached
            }
        };
        unreached.iter().for_each(|it| tell(format_args!("not reached: {it}")));
        Ok(())
    }

    fn values<T: 'static>(
        &mut self,
        generator: BoxGen<T>,
        render: impl Fn(T, Choices) -> String,
    ) -> Result<(), CommandError> {
        let arguments = self.arguments;
        let selection = arguments.selecting.selection(if self.is_grammar {
            Scope::Large
        } else {
            Scope::Medium
        });
        selection.check(std::slice::from_ref(&generator))?;
        let generator = selection.narrow(generator);
        if arguments.count {
            return Ok(writeln!(self.out, "{}", selection.count(&generator)?)?);
        }
        for index in indices(arguments, &selection, &generator)? {
            let hole = || Error::Usage(format!("a filter leaves no value at {index}"));
            let built = astgen_core::catch_crash(|| generator.nth_with_choices(index));
            let built = built
                .map_err(|crash| Error::Usage(format!("value {index} cannot be built: {crash}")))?;
            let (value, choices) = built.map_err(Error::from)?.ok_or_else(hole)?;
            self.print(&render(value, choices))?;
            self.registry.language().release();
        }
        Ok(())
    }

    fn print(&mut self, text: &str) -> Result<(), CommandError> {
        match &self.arguments.out {
            Some(folder) => self.save(folder, text)?,
            None if self.is_grammar => {
                writeln!(self.out, "{}", text.replace('\n', "\\n").replace('\r', "\\r"))?
            }
            None => write!(self.out, "{}{text}", if self.printed > 0 { "\n" } else { "" })?,
        }
        self.printed += 1;
        Ok(())
    }

    fn save(&self, folder: &Path, text: &str) -> Result<(), Error> {
        if self.printed == 0
            && fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some())
        {
            return Err(Error::Usage(format!(
                "{} is not empty; give another --out",
                folder.display()
            )));
        }
        let extension = self.arguments.extension.as_deref().unwrap_or(if self.is_grammar {
            "txt"
        } else {
            self.registry.source_files().suffix()
        });
        let path =
            folder.join(format!("{:06}.{}", self.printed, extension.trim_start_matches('.')));
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, text))
            .map_err(Error::output(&path))
    }
}

fn indices<'g>(
    arguments: &Arguments,
    selection: &CaseSelection,
    generator: &'g impl Gen,
) -> Result<Box<dyn Iterator<Item = u128> + 'g>, Error> {
    // The indices of a bounded scope fit in a list. In the large scope a position is its own index.
    let is_listed = selection.scope != Scope::Large || selection.case.is_some();
    let list: Option<Vec<_>> =
        if is_listed { Some(selection.indices(generator)?.collect()) } else { None };
    let count = selection.count(generator)?.indices();
    let index =
        move |position: u128| list.as_ref().map_or(position, |list| list[position as usize]);
    let is_value = |&index: &u128| generator.choices(index).is_some();
    Ok(match (arguments.nth, arguments.sample) {
        (Some(position), _) if position >= count => {
            return Err(GenError::OutOfRange { index: position, count }.into());
        }
        (Some(position), _) => Box::new([index(position)].into_iter()),
        (_, Some(size)) => {
            Box::new(Shuffled::new(count, selection.seed).map(index).filter(is_value).take(size))
        }
        _ => Box::new((0..count).map(index).filter(is_value)),
    })
}
