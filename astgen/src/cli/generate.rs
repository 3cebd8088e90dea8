//! `astgen gen`.

mod grammar;

use std::{
    fs,
    io::{BufWriter, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use astgen_core::{BoxGen, Case, Choices, Gen, GenError, Scope, Shuffled};
use astgen_hunt::{CaseSelection, Error, Registry, fixture};
use astgen_rust::Rust;
use clap::Args;

use super::{
    CommandError, ExitStatus,
    grammar::{BoundFlags, ReadFlags},
    java::LanguageFlag,
    options::SelectionFlags,
};
use crate::{generator_file::Template, grammar_file};
use grammar::GrammarCoverage;

#[derive(Args)]
pub(super) struct Arguments {
    /// A generator or a refactoring that `astgen list` shows, a FILE.toml, or a grammar: .g4, .abnf, .ebnf, .bnf, .pest or .ungram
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
    /// For a grammar: print a few strings that cover each `terminal`, `production` or `k-path=K`, or every `derivation`
    #[arg(long, value_name = "WHAT", group = "mode", conflicts_with_all = ["scope", "pins", "case"])]
    coverage: Option<GrammarCoverage>,
    /// Write each value to a file in this folder, which must be new or empty
    #[arg(long, value_name = "DIR", conflicts_with = "count")]
    out: Option<PathBuf>,
    /// The extension of those files [default: txt for a grammar, else the language's]
    #[arg(long, requires = "out")]
    extension: Option<String>,
    /// For a grammar: the size of a derivation, in terminals, rules and repeats, or a range such as 10..40
    #[arg(long, value_name = "N", value_parser = grammar::sizes)]
    size: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    bounding: BoundFlags,
    #[command(flatten)]
    selecting: SelectionFlags,
    #[command(flatten)]
    pub(super) language: LanguageFlag,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let path = Path::new(&arguments.generator);
    let options = arguments.reading.options(Some(path))?;
    let is_grammar = grammar_file::is_grammar(path, &options);
    arguments.bounding.bounds(is_grammar)?;
    if (arguments.coverage.is_some() || arguments.size.is_some()) && !is_grammar {
        let flag = if arguments.size.is_some() { "--size" } else { "--coverage" };
        return Err(Error::Usage(format!(
            "{flag} is for a grammar; use --scope for anything else"
        ))
        .into());
    }
    let out = &mut BufWriter::new(out);
    let mut printer = ValuePrinter { arguments, registry, out, is_grammar, printed: 0 };
    let name = arguments.generator.replace('_', "-");
    let files = registry.source_files();
    let as_fixture = |case: Case, choices| fixture::render(&case.with_choices(choices), files);

    if is_grammar {
        printer.grammar(path, &options)?;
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
    out.flush()?;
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
