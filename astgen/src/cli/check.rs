//! `astgen check`.

use std::{io::Write, iter::repeat, path::PathBuf, slice};

use astgen_core::{Case, Class, Engine, Fault, Outcome, SourceFiles, Verdict};
use astgen_hunt::{Judgement, Objection, Registry, diff, fixture};
use clap::Args;
use itertools::{Itertools, izip};
use serde_json::json;

use super::{
    CommandError, ExitStatus,
    fixtures::{FixtureFlags, FixtureTools, read},
    java, parsers, tell,
};
use crate::std_source::ADVICE;

mod groups;

#[derive(Args)]
pub(super) struct Arguments {
    /// The files to judge
    #[arg(value_name = "FIXTURE", required = true)]
    fixtures: Vec<PathBuf>,
    /// Print a line of JSON for each fixture and engine
    #[arg(long)]
    json: bool,
    /// Say which failures have one cause; in JSON, those have the same `finding`
    #[arg(long)]
    group: bool,
    /// Group the fixtures as they are, which is quicker and leaves more duplicates
    #[arg(long, requires = "group")]
    no_reduce: bool,
    #[command(flatten)]
    flags: FixtureFlags,
}

pub(super) fn run(
    arguments: &Arguments,
    registry: Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let Arguments { fixtures, flags, .. } = arguments;
    let registry = &flags.registry_for(fixtures, registry)?;
    flags.judging.engines.iter().try_for_each(|name| registry.engine(name).map(drop))?;
    let (fixtures, unreadable): (Vec<_>, Vec<_>) =
        fixtures.iter().map(|path| read(path, registry, flags.on.is_some())).partition_result();
    unreadable.iter().for_each(|problem| tell(format_args!("error: {problem}")));
    let mut status = if unreadable.is_empty() { ExitStatus::Clean } else { ExitStatus::Usage };
    let engines: Vec<_> =
        fixtures.iter().map(|(_, case)| flags.engines_for(case, registry)).try_collect()?;
    for shared in engines.iter().unique() {
        let own = izip!(&fixtures, &engines).filter(|it| it.1 == shared);
        let (files, mut cases): (Vec<_>, Vec<_>) = own.map(|it| it.0.clone()).unzip();
        status = status.max(flags.with_tools(
            registry,
            flags.on.as_deref(),
            &mut cases,
            |cases, tools| judge_all(arguments, registry, &files, cases, tools, out),
        )?);
    }
    Ok(status)
}

fn judge_all(
    arguments: &Arguments,
    registry: &Registry,
    files: &[String],
    cases: &[Case],
    mut tools: FixtureTools<'_>,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let mut groups = arguments
        .group
        .then(|| groups::Groups::of(cases, &mut tools, !arguments.no_reduce))
        .transpose()?;
    let FixtureTools { alone: judge, mut engines, .. } = tools;
    let (mut status, has_several_engines) = (ExitStatus::Clean, engines.len() > 1);
    let mut has_accepted = vec![false; engines.len()];
    for (at, file, case) in izip!(0.., files, cases) {
        let refactoring = registry.refactoring(&case.request.refactoring)?;
        let mut judgements =
            judge.judge(refactoring, slice::from_ref(case), &mut engines)?.concat();
        judge.mark_unchecked_inconclusive(case, &mut judgements);
        for ((_, engine), judgement) in engines.iter_mut().zip(&judgements) {
            if let Some(warning) = unknown_offer(case, judgement, &mut **engine)? {
                tell(format_args!("warning: {file}, {warning}"));
            }
        }
        registry.language().release();
        let has_passed = judgements.iter().any(|it| it.verdict() == Some(Verdict::Ok));
        if let Some(reason) = java::why_unobserved(&case.program).filter(|_| has_passed) {
            tell(format_args!(
                "warning: {file}: a change of behaviour would not show, since {reason}"
            ));
        }
        if refactoring.judges_parser() {
            let compares_output = arguments.flags.judging.same_output;
            if let Some(reason) = parsers::why_untested(&judgements, compares_output) {
                tell(format_args!("error: {file}: {reason}"));
                status = status.max(ExitStatus::Unable);
            }
            izip!(&mut has_accepted, &judgements)
                .for_each(|(has, it)| *has |= it.verdict() != Some(Verdict::Refused));
        }
        for ((engine, _), judgement) in engines.iter().zip(&judgements) {
            status = status.max(status_of(judgement));
            // These tools refuse only a lint or an option that they lack. Nothing was tested then.
            if (refactoring.has_rules() || refactoring.is_idempotent())
                && case.request.rule.is_some()
                && judgement.verdict() == Some(Verdict::Refused)
            {
                status = status.max(ExitStatus::Usage);
            }
            let shown =
                if has_several_engines { format!("{file} ({engine})") } else { file.clone() };
            let finding =
                groups.as_mut().and_then(|it| it.add(at, engine, case, judgement, &shown));
            if arguments.json {
                let mut row = as_json(file, engine, judgement, registry.source_files());
                if let Some((id, title)) = finding {
                    (row["finding"], row["title"]) = (id.into(), title.into());
                }
                writeln!(out, "{row}")?;
            } else {
                writeln!(out, "{shown}: {}", headline(judgement, registry.source_files()))?;
                if cases.len() == 1 {
                    write!(out, "{}", full_description(case, judgement, registry.source_files()))?;
                }
            }
        }
    }
    // A command that cannot even start rejects every string, and so would pass.
    if registry.source_files().is_exact && status == ExitStatus::Clean {
        for ((name, engine), _) in izip!(&mut engines, has_accepted).filter(|it| !it.1) {
            arguments.flags.check_parser(name, &mut **engine)?;
        }
    }
    groups.iter().filter(|_| !arguments.json).try_for_each(|it| it.write(out))?;
    Ok(status)
}

pub(super) fn status_of(judgement: &Judgement) -> ExitStatus {
    match (judgement.verdict(), class(judgement)) {
        (None | Some(Verdict::Inconclusive), _) => ExitStatus::Unable,
        (Some(Verdict::InvalidInput), _) => ExitStatus::Usage,
        (_, Some(Class::Defect)) => ExitStatus::Defects,
        _ => ExitStatus::Clean,
    }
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

fn detail(judgement: &Judgement, files: SourceFiles) -> String {
    match judgement.verdict() {
        None if files.suffix() == ".rs" => format!("{}: {ADVICE}", judgement.detail()),
        _ => judgement.detail().to_owned(),
    }
}

fn as_json(
    file: &str,
    engine: &str,
    judgement: &Judgement,
    files: SourceFiles,
) -> serde_json::Value {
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
        "detail": detail(judgement, files), "failures": failures.collect_vec(),
        "offer": judgement.offer, "offers": judgement.each_offer().filter_map(|it| it.offer.as_ref()).collect_vec(),
    })
}

pub(super) fn headline(judgement: &Judgement, files: SourceFiles) -> String {
    let verdict = judgement.verdict().map_or("no verdict", Verdict::name);
    let class = class(judgement).map(|class| format!(" ({class})")).unwrap_or_default();
    let detail = Some(detail(judgement, files))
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
        lines.push(format!("the offer `{offer}`: {}\n", headline(other, files)));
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
    lines.extend(shown.filter(|_| !files.is_exact).map(|diff| format!("\n{diff}")));
    lines.concat()
}
