//! `astgen list`.

use std::io::Write;

use astgen_core::{Gen, Oracle, Refactoring, Scope, rayon::prelude::*};
use astgen_hunt::{Error, Registry, dimensions};
use clap::Args;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{
    CommandError, ExitStatus,
    java::{self, LanguageFlag},
};

const SCOPES: [Scope; 3] = [Scope::Small, Scope::Medium, Scope::Large];

#[derive(Args)]
pub(super) struct Arguments {
    /// Show this refactoring's contract and dimensions
    refactoring: Option<String>,
    /// Also count each generator's cases, which takes some seconds
    #[arg(long, conflicts_with_all = ["refactoring", "json"])]
    counts: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub(super) language: LanguageFlag,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let refactoring =
        arguments.refactoring.as_ref().map(|name| registry.refactoring(name)).transpose()?;
    match (refactoring, arguments.json) {
        (Some(refactoring), true) => writeln!(out, "{:#}", refactoring_json(refactoring)?)?,
        (Some(refactoring), false) => describe(refactoring, out)?,
        (None, true) => writeln!(out, "{:#}", registry_json(registry)?)?,
        (None, false) => overview(registry, arguments.counts, out)?,
    }
    Ok(ExitStatus::Clean)
}

fn overview(
    registry: &Registry,
    has_counts: bool,
    out: &mut dyn Write,
) -> Result<(), CommandError> {
    let row = |name: &str, contract: &str, counts: Option<[String; 3]>| {
        let [small, medium, large] = counts.unwrap_or_default();
        format!("  {name:46} {contract:14} {small:>5} {medium:>6} {large:>16}")
            .trim_end()
            .to_owned()
    };
    let scopes = has_counts.then(|| SCOPES.map(|scope| scope.to_string()));
    writeln!(out, "Refactorings\n{}", row("", "contract", scopes))?;
    let rows = for_each(registry, |it| {
        let Some(cases) = it.cases() else { return Ok(None) };
        let counts = has_counts.then(|| counts(&cases)).transpose()?;
        Ok(Some(row(it.name(), it.contract().promise().name(), counts)))
    })?;
    let mut without_table = Vec::new();
    for (refactoring, row) in registry.refactorings().zip(rows) {
        match row {
            Some(row) => writeln!(out, "{row}")?,
            None => without_table.push(refactoring),
        }
    }
    let by_heading = without_table.into_iter().into_group_map_by(|it| heading(*it));
    for (heading, refactorings) in by_heading.into_iter().sorted_by_key(|it| it.0) {
        writeln!(out, "\n{heading}\n{}", wrap(refactorings.iter().map(|it| it.name()).sorted()))?;
    }
    writeln!(out, "\nGenerators, for `astgen gen`")?;
    for (name, generator) in registry.generators() {
        writeln!(out, "{}", row(name, "", has_counts.then(|| counts(generator)).transpose()?))?;
    }
    writeln!(out, "\nEngines")?;
    registry
        .engines()
        .try_for_each(|engine| writeln!(out, "  {:14} {}", engine.name(), engine.summary()))?;
    for (prefix, summary) in registry.engine_kinds() {
        writeln!(
            out,
            "  {:14} {summary}",
            format!("{prefix}:{}", if prefix == java::ENGINE { "PATH" } else { "COMMAND" })
        )?;
    }
    Ok(writeln!(out, "\nOracles\n{}", wrap(registry.oracles().map(Oracle::name)))?)
}

/// Under which `refactoring` is listed, if it has no generator.
fn heading(refactoring: &dyn Refactoring) -> &'static str {
    if refactoring.judges_parser() {
        "Tests of a parser, on the strings of --grammar"
    } else {
        "Refactorings without a generator, for seed programs, fixtures or --generator"
    }
}

fn describe(refactoring: &dyn Refactoring, out: &mut dyn Write) -> Result<(), CommandError> {
    let contract = refactoring.contract();
    let reason = contract.reason().map(|reason| format!(", since {reason}")).unwrap_or_default();
    writeln!(out, "{}\ncontract: {}{reason}", refactoring.name(), contract.promise())?;
    contract
        .exemptions()
        .try_for_each(|(name, reason)| writeln!(out, "  except {name}: {reason}"))?;
    if let Some(cases) = refactoring.cases() {
        let counts = SCOPES
            .iter()
            .zip(counts(&cases)?)
            .map(|(scope, count)| format!("{scope} {count}"))
            .join(", ");
        writeln!(out, "cases: {counts}")?;
        let dimensions = dimensions(&cases);
        if !dimensions.is_empty() {
            writeln!(out, "\nDimensions, each with its choices, for --where DIMENSION=CHOICE")?;
        }
        for (dimension, names) in dimensions {
            writeln!(out, "{dimension}:\n{}", wrap(names.iter().map(String::as_str)))?;
        }
    }
    Ok(())
}

/// Counting a scope walks it, so the refactorings share the cores.
fn for_each<T: Send>(
    registry: &Registry,
    work: impl Fn(&dyn Refactoring) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    registry.refactorings().collect_vec().into_par_iter().with_max_len(1).map(&work).collect()
}

fn counts(generator: &impl Gen) -> Result<[String; 3], Error> {
    let [small, medium, large] =
        SCOPES.map(|scope| scope.count(generator).map(|count| count.to_string()));
    Ok([small?, medium?, large?])
}

fn wrap<'w>(words: impl Iterator<Item = &'w str>) -> String {
    const WIDTH: usize = 96;
    let lines = words.map(str::to_owned).coalesce(|line, word| {
        if line.len() + word.len() < WIDTH {
            Ok(format!("{line} {word}"))
        } else {
            Err((line, word))
        }
    });
    lines.map(|line| format!("  {line}")).join("\n")
}

fn registry_json(registry: &Registry) -> Result<Value, Error> {
    let refactorings = for_each(registry, refactoring_json)?;
    let generators = registry.generators().map(|(name, generator)| {
        Ok::<_, Error>(json!({"name": name, "cases": space_json(generator)?}))
    });
    Ok(json!({
        "format": 1,
        "refactorings": refactorings,
        "generators": generators.collect::<Result<Vec<_>, _>>()?,
        "engines": registry.engines().map(|it| json!({"name": it.name(), "summary": it.summary()})).collect_vec(),
        "oracles": registry.oracles().map(|it| json!({"name": it.name()})).collect_vec(),
    }))
}

fn refactoring_json(refactoring: &dyn Refactoring) -> Result<Value, Error> {
    let contract = refactoring.contract();
    Ok(json!({
        "name": refactoring.name(),
        "contract": contract.promise(),
        "reason": contract.reason(),
        "exemptions": contract.exemptions().map(|(name, reason)| json!({"name": name, "reason": reason})).collect_vec(),
        "cases": refactoring.cases().map(|cases| space_json(&cases)).transpose()?,
    }))
}

fn space_json(generator: &impl Gen) -> Result<Value, Error> {
    let mut space = Map::new();
    for scope in SCOPES {
        let count = scope.count(generator)?;
        let indices =
            u64::try_from(count.indices()).map_or(json!(count.indices() as f64), Value::from);
        space
            .insert(scope.to_string(), json!({"count": indices, "exact": count.exact().is_some()}));
    }
    space.insert("dimensions".to_owned(), dimensions(generator).into_iter().collect());
    Ok(space.into())
}
