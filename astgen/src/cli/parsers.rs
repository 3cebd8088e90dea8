//! `accept` and `reject`: what a command needs in order to judge parsers instead of refactorings.

use std::{collections::HashMap, path::Path};

use astgen_core::{BoxGen, Outcome, Refactoring, Scope};
use astgen_grammar::{Coverage, Covering, ParserJudge, ReadOptions, Syntax, Task};
use astgen_hunt::{
    CaseOrigin, CaseSource, Error, Judgement, Plan, Registry,
    worker::{RemoteEngine, WorkerOptions},
};
use itertools::Itertools;

use super::grammar;
use crate::grammar_file::unusable;

pub(crate) const TASKS: [Task; 2] = [Task::Accept, Task::Reject];

/// Whether `names` are `accept` or `reject`. Those cannot go with refactorings.
pub(super) fn are_asked<'n>(
    names: impl IntoIterator<Item = &'n str>,
    registry: &Registry,
) -> Result<bool, Error> {
    let is_task = |name| registry.refactoring(name).map(|it| it.judges_parser()).ok();
    match names.into_iter().filter_map(is_task).all_equal_value() {
        Ok(is_asked) => Ok(is_asked),
        Err(mixed) if mixed.0.is_none() => Ok(false),
        Err(_) => Err(Error::Usage(
            "`accept` and `reject` judge a parser, and cannot go with a refactoring".to_owned(),
        )),
    }
}

/// The engines of `registry`, with the language and the oracles of parsers.
pub(super) fn registry(
    registry: Registry,
    syntax: Option<&Syntax>,
    engines: &[String],
    compares_output: bool,
) -> Result<Registry, Error> {
    if engines.is_empty() {
        return Err(Error::Usage(
            "name the parser, as in --engine 'cmd:my-parser {file}'".to_owned(),
        ));
    }
    if compares_output && engines.iter().unique().count() < 2 {
        return Err(Error::Usage(
            "--same-output compares two parsers; give --engine twice".to_owned(),
        ));
    }
    let judge = syntax.cloned().map(ParserJudge::new).unwrap_or_default();
    let crash = astgen_oracles::all().into_iter().filter(|it| it.name() == "crash");
    let registry =
        TASKS.into_iter().fold(registry.engines_for(judge.language()), Registry::with_refactoring);
    Ok(judge
        .oracles(compares_output)
        .into_iter()
        .chain(crash)
        .fold(registry, Registry::with_oracle))
}

/// The strings of a run of parsers.
pub(super) struct ParserRun {
    pub(super) source: CaseSource,
    syntax: Syntax,
    compares_output: bool,
}

impl ParserRun {
    /// Gives the registry for `plan`, and its strings if it judges parsers.
    pub(super) fn prepare(
        plan: &Plan,
        own: Registry,
    ) -> Result<(Registry, Option<ParserRun>), Error> {
        let Some(CaseOrigin::Grammar { path, start, format, compares_output }) = &plan.origin
        else {
            return Ok((own, None));
        };
        if !are_asked(plan.refactorings.iter().map(String::as_str), &own)? {
            return Ok((own, None));
        }
        plan.refactorings.iter().try_for_each(|name| own.refactoring(name).map(drop))?;
        let file = grammar::read(path, &read_options(path, start, format)?)?;
        let registry = registry(own, Some(&file.syntax), &plan.engines, *compares_output)?;
        let (scope, seed) = (plan.selection.scope, plan.selection.seed);
        let asked =
            TASKS.into_iter().filter(|it| plan.refactorings.iter().any(|name| name == it.name()));
        let cases = asked.map(|it| {
            Ok((it.name().to_owned(), ParserJudge::cases(&file.syntax, it, scope, seed)?))
        });
        let cases: HashMap<_, _> = cases.try_collect().map_err(unusable)?;
        // The strings depend on the scope and the seed, so a baseline's history of them does too.
        let flags = format!("{scope} {seed}");
        let contents = file.texts.iter().chain([&flags]).map(String::as_str);
        let mut source = CaseSource::new(contents, move |it| {
            cases.get(it.name()).cloned().unwrap_or_else(BoxGen::empty)
        });
        source.warnings.extend(unreached_productions(&file.syntax)?);
        Ok((
            registry,
            Some(ParserRun { source, syntax: file.syntax, compares_output: *compares_output }),
        ))
    }

    /// Refuses an engine that accepts nothing.
    pub(super) fn check_engines(
        &self,
        engines: &[String],
        options: &WorkerOptions,
    ) -> Result<(), Error> {
        let valid = self.syntax.valid_strings(Scope::Small, 0).map_err(unusable)?;
        engines.iter().try_for_each(|name| {
            let mut engine = RemoteEngine::start(name, options)?;
            Ok(ParserJudge::check_parser(&mut engine, &valid, self.compares_output)?)
        })
    }
}

/// Why nothing was tested by a fixture that got these `judgements`, one of each parser.
pub(super) fn why_untested(
    judgements: &[Judgement],
    compares_output: bool,
) -> Option<&'static str> {
    let outcomes = || judgements.iter().filter_map(|it| it.outcome.as_ref().ok());
    let is_silent = |outcome: &Outcome| {
        outcome.program().is_some_and(|it| it.files().all(|(_, text)| text.trim().is_empty()))
    };
    if outcomes().any(|it| matches!(it, Outcome::NotOffered | Outcome::Unsupported(_))) {
        Some("the engine is no parser; name one, as in --engine 'cmd:my-parser {file}'")
    } else if compares_output && outcomes().all(is_silent) {
        Some("the parsers print nothing, so there is no output to compare")
    } else {
        None
    }
}

/// A warning if some productions are in no string, as when an earlier lexer rule takes a token's text.
fn unreached_productions(syntax: &Syntax) -> Result<Option<String>, Error> {
    const MOST_NAMED: usize = 3;
    let Covering { covered, unreached, .. } =
        syntax.cover(Coverage::Production).map_err(unusable)?;
    Ok((!unreached.is_empty()).then(|| {
        format!(
            "no valid string was found for {} of {} productions, such as {}",
            unreached.len(),
            covered + unreached.len(),
            unreached.iter().take(MOST_NAMED).join("; ")
        )
    }))
}

/// The origin that names the grammar at `path`.
pub(super) fn origin(path: &Path, options: ReadOptions, compares_output: bool) -> CaseOrigin {
    let format =
        serde_json::to_value(options.format).ok().and_then(|it| it.as_str().map(str::to_owned));
    CaseOrigin::Grammar { path: path.to_owned(), start: options.start, format, compares_output }
}

/// The options that [`origin`] was given.
pub(super) fn read_options(
    path: &Path,
    start: &Option<String>,
    format: &Option<String>,
) -> Result<ReadOptions, Error> {
    let options = serde_json::json!({ "start": start, "format": format });
    serde_json::from_value(options).map_err(|it| Error::unusable(path, it))
}
