//! `astgen gen`.

use std::io::Write;

use astgen_core::{BoxGen, Case, Choices, Gen, GenError, Scope, Shuffled};
use astgen_hunt::{Error, Registry, Selection, fixture};
use clap::Args;

use super::{Status, Stop, options::Selecting};

#[derive(Args)]
pub(super) struct Arguments {
    /// A generator, or a refactoring for its cases; `astgen list` shows the names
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
    #[command(flatten)]
    selecting: Selecting,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<Status, Stop> {
    let name = arguments.generator.replace('_', "-");
    if let Some((_, generator)) = registry.generators().find(|(it, _)| *it == name) {
        let render = |text, choices: Choices| format!("// case: {}\n{text}", choices.id());
        return print(arguments, registry, generator.clone(), render, out);
    }
    let cases = registry.refactoring(&name).map_err(|error| match error {
        Error::Unknown { name, closest, .. } => {
            Error::Unknown { kind: "generator or refactoring", name, closest }
        }
        other => other,
    })?;
    let cases = cases.cases().ok_or_else(|| Error::Usage(format!("`{name}` has no generator")))?;
    print(
        arguments,
        registry,
        cases,
        |case: Case, choices| fixture::render(&case.with_choices(choices)),
        out,
    )
}

fn print<T: 'static>(
    arguments: &Arguments,
    registry: &Registry,
    generator: BoxGen<T>,
    render: impl Fn(T, Choices) -> String,
    out: &mut dyn Write,
) -> Result<Status, Stop> {
    let selection = arguments.selecting.selection(Scope::Medium);
    selection.check(std::slice::from_ref(&generator))?;
    let generator = selection.narrow(generator);
    if arguments.count {
        writeln!(out, "{}", selection.count(&generator)?)?;
        return Ok(Status::Clean);
    }
    for (position, index) in indices(arguments, &selection, &generator)?.enumerate() {
        let hole = || Error::Usage(format!("a filter leaves no value at {index}"));
        let (value, choices) =
            generator.nth_with_choices(index).map_err(Error::from)?.ok_or_else(hole)?;
        write!(out, "{}{}", if position > 0 { "\n" } else { "" }, render(value, choices))?;
        registry.language().release();
    }
    Ok(Status::Clean)
}

fn indices<'g>(
    arguments: &Arguments,
    selection: &Selection,
    generator: &'g impl Gen,
) -> Result<Box<dyn Iterator<Item = u128> + 'g>, Error> {
    // A bounded scope is a list. The large one is the generator itself, which is never listed.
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
