//! `astgen check`.

use std::{
    io::Write,
    iter::repeat,
    path::{Path, PathBuf},
    slice,
};

use astgen_core::{Case, Class, Engine, Fault, Outcome, SourceFiles, Verdict};
use astgen_hunt::{
    Error, Judge, Judgement, Objection, Registry, diff, fixture, worker::RemoteEngine,
};
use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::{
    CommandError, ExitStatus,
    options::{JudgeFlags, WorkerFlags},
    tell,
};
use crate::{compilers::Compilers, real_code, std_source::ADVICE};

#[derive(Args)]
pub(super) struct Arguments {
    /// The files to judge
    #[arg(value_name = "FIXTURE", required = true)]
    fixtures: Vec<PathBuf>,
    /// The crate that the fixtures are versions of, whose code is then run
    #[arg(long, value_name = "CRATE")]
    on: Option<PathBuf>,
    /// Print a line of JSON for each fixture and engine
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgeFlags,
    #[command(flatten)]
    workers: WorkerFlags,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let engines = registry.engines_or_default(&arguments.judging.engines)?;
    let (mut fixtures, unreadable): (Vec<_>, Vec<_>) = arguments
        .fixtures
        .iter()
        .map(|path| read(path, registry, arguments.on.is_some()))
        .partition_result();
    unreadable.iter().for_each(|problem| tell(format_args!("error: {problem}")));
    let mut status = if unreadable.is_empty() { ExitStatus::Clean } else { ExitStatus::Usage };
    if fixtures.is_empty() {
        return Ok(status);
    }

    let compilers = Compilers::find(registry.language(), 2)?;
    let mut worker_options =
        arguments.workers.options(registry, &compilers, &arguments.judging.engines)?;
    let open = |path: &PathBuf| {
        compilers.require_rust("--on")?;
        real_code::open_crate(path, &worker_options)?
            .ok_or_else(|| Error::Usage(format!("{} has no Cargo.toml", path.display())))
    };
    let opened = arguments.on.as_ref().map(open).transpose()?;
    if let Some(warning) = opened.as_ref().and_then(|it| it.no_tests_warning()) {
        tell(format_args!("warning: {warning}"));
    }
    let cargo = opened.map(|it| it.cargo);
    worker_options.setup.project = cargo.as_ref().map(|it| it.project().clone());
    for (path, _) in worker_options.setup.project.iter().flat_map(|it| it.program.files()) {
        let lacking = fixtures.iter_mut().filter(|(_, case)| case.program.file(path).is_none());
        lacking.for_each(|(_, case)| case.program.set_file(path, ""));
    }
    let judge = Judge::new(registry, cargo.as_ref().map_or(&*compilers.alone, |it| it))
        .with_oracles(&arguments.judging.oracles)?
        .with_promise(arguments.judging.contract);
    let mut remotes: Vec<_> =
        engines.iter().map(|engine| RemoteEngine::start(engine, &worker_options)).try_collect()?;
    let mut named = engines
        .iter()
        .zip(&mut remotes)
        .map(|(it, remote)| (*it, remote as &mut dyn Engine))
        .collect_vec();

    for (file, case) in &fixtures {
        let judgements = judge.judge(
            registry.refactoring(&case.request.refactoring)?,
            slice::from_ref(case),
            &mut named,
        )?;
        let mut judgements = judgements.concat();
        judge.mark_unchecked_inconclusive(case, &mut judgements);
        for ((_, engine), judgement) in named.iter_mut().zip(&judgements) {
            if let Some(warning) = unknown_offer(case, judgement, &mut **engine)? {
                tell(format_args!("warning: {file}, {warning}"));
            }
        }
        registry.language().release();
        for (engine, judgement) in engines.iter().zip(&judgements) {
            status = status.max(match (judgement.verdict(), class(judgement)) {
                (None | Some(Verdict::Inconclusive), _) => ExitStatus::Unable,
                (Some(Verdict::InvalidInput), _) => ExitStatus::Usage,
                (_, Some(Class::Defect)) => ExitStatus::Defects,
                _ => ExitStatus::Clean,
            });
            if arguments.json {
                writeln!(out, "{}", as_json(file, engine, judgement))?;
            } else {
                let engine = if engines.len() > 1 { format!(" ({engine})") } else { String::new() };
                writeln!(out, "{file}{engine}: {}", headline(judgement))?;
                if fixtures.len() == 1 {
                    write!(out, "{}", full_description(case, judgement, registry.source_files()))?;
                }
            }
        }
    }
    Ok(status)
}

fn read(path: &Path, registry: &Registry, has_crate: bool) -> Result<(String, Case), String> {
    let (file, text) =
        (path.display().to_string(), astgen_hunt::text::read(path).map_err(|it| it.to_string())?);
    let files = registry.source_files();
    let (case, warnings) =
        fixture::parse_with_warnings(&text, files).map_err(|error| format!("{file}, {error}"))?;
    warnings.iter().for_each(|warning| tell(format_args!("warning: {file}, {warning}")));
    match (fixture::is_of_project(&case.program, files), has_crate) {
        (true, false) => {
            return Err(format!(
                "{file} has no `/{}`; if it is a version of a crate, give --on",
                files.root
            ));
        }
        (false, true) => return Err(format!("{file} stands alone; leave out --on")),
        _ => {}
    }
    registry
        .refactoring(&case.request.refactoring)
        .map_err(|error: Error| format!("{file}: {error}"))?;
    Ok((file, case))
}

/// A warning if the fixture names an offer, and the engine makes only others.
fn unknown_offer(
    case: &Case,
    judgement: &Judgement,
    engine: &mut dyn Engine,
) -> Result<Option<String>, Fault> {
    let mut request = case.request.clone();
    let (Some(named), Some(Verdict::NotOffered)) = (request.offer.take(), judgement.verdict())
    else {
        return Ok(None);
    };
    let mut offers = engine.refactor_each_offer(&[(&case.program, &request)])?.concat();
    offers.retain(|it| it.outcome != Outcome::NotOffered);
    let titles = offers.iter().filter_map(|it| it.request.offer.as_deref());
    let titles = titles.map(|it| format!("\n  // offer: {it}")).join("");
    Ok((!offers.is_empty()).then(|| {
        format!("no offer has the title `{named}`; without that header each is judged{titles}")
    }))
}

fn class(judgement: &Judgement) -> Option<Class> {
    judgement.objections.first().and_then(class_of)
}

/// What could not be judged has no class.
fn class_of(objection: &Objection) -> Option<Class> {
    (objection.failure.verdict != Verdict::Inconclusive).then_some(objection.class)
}

fn detail(judgement: &Judgement) -> String {
    match judgement.verdict() {
        Some(_) => judgement.detail().to_owned(),
        None => format!("{}: {ADVICE}", judgement.detail()),
    }
}

fn as_json(file: &str, engine: &str, judgement: &Judgement) -> serde_json::Value {
    let objections =
        judgement.each_offer().flat_map(|it| it.objections.iter().zip(repeat(&it.offer)));
    let failures = objections.map(|(it, offer)| {
        let blamed = it.culprit.as_ref().map(|step| &step.request.refactoring);
        json!({
            "oracle": it.oracle, "verdict": it.failure.verdict, "class": class_of(it),
            "detail": it.failure.detail, "reason": it.excuse, "step": blamed, "offer": offer,
        })
    });
    json!({
        "file": file, "engine": engine, "verdict": judgement.verdict(), "class": class(judgement),
        "detail": detail(judgement), "failures": failures.collect_vec(),
        "offer": judgement.offer, "offers": judgement.each_offer().filter_map(|it| it.offer.as_ref()).collect_vec(),
    })
}

fn headline(judgement: &Judgement) -> String {
    let verdict = judgement.verdict().map_or("no verdict", Verdict::name);
    let class = class(judgement).map(|class| format!(" ({class})")).unwrap_or_default();
    let detail = Some(detail(judgement))
        .filter(|it| !it.is_empty())
        .map(|it| format!(": {it}"))
        .unwrap_or_default();
    format!("{verdict}{class}{detail}")
}

/// All that a person would want to see of one fixture.
fn full_description(case: &Case, judgement: &Judgement, files: SourceFiles) -> String {
    let mut lines = Vec::new();
    lines.extend(judgement.offer.iter().map(|offer| format!("this is the offer `{offer}`\n")));
    for other in &judgement.other_offers {
        let offer = other.offer.as_deref().unwrap_or_default();
        lines.push(format!("the offer `{offer}`: {}\n", headline(other)));
    }
    let outcome = judgement.outcome.as_ref().ok();
    lines.extend(
        outcome.and_then(|it| it.warning()).map(|warning| format!("the engine warns: {warning}\n")),
    );
    let mut shown = outcome.and_then(|it| it.program()).map(|after| diff(&case.program, after, 2));
    if let Some((first, others)) = judgement.objections.split_first() {
        let excuse = first.excuse.iter().filter(|_| class_of(first).is_some());
        lines.extend(excuse.map(|excuse| format!("advisory because {excuse}\n")));
        lines.extend(others.iter().map(|it| {
            let class = class_of(it).map(|class| format!(" ({class})")).unwrap_or_default();
            format!("also {}{class}: {}\n", it.failure.verdict, it.failure.detail)
        }));
        // The case's own edit may be sound, so it is the step that is shown.
        if let Some(step) = &first.culprit {
            let alone =
                fixture::render(&Case::new(step.program.clone(), step.request.clone()), files);
            let name = &step.request.refactoring;
            lines.push(format!("the step `{name}` fails by itself, on this fixture:\n\n{alone}"));
            shown = step.outcome.program().map(|after| diff(&step.program, after, 2));
        }
        lines.extend(
            Some(first.failure.evidence.trim_end())
                .filter(|it| !it.is_empty())
                .map(|it| format!("\n{it}\n")),
        );
    }
    lines.extend(shown.map(|diff| format!("\n{diff}")));
    lines.concat()
}
