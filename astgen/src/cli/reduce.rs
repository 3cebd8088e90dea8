//! `astgen reduce`.

use std::{io::Write, path::PathBuf, slice};

use astgen_core::Case;
use astgen_hunt::{Judgement, Registry, as_one_file, examine_cases, fixture, text::shell_word};
use clap::Args;

use super::{
    CommandError, ExitStatus,
    check::{headline, status_of},
    fixtures::{FixtureFlags, FixtureTools, read},
    tell,
};

#[derive(Args)]
pub(super) struct Arguments {
    /// A fixture that shows a defect; it is left as it is, and the smaller one is printed
    #[arg(value_name = "FIXTURE")]
    fixture: PathBuf,
    #[command(flatten)]
    flags: FixtureFlags,
}

/// A case that shows a defect, and what to say of it. Or else the judgement of one that shows none.
type Reduced = Result<(Case, String), Judgement>;

pub(super) fn run(
    Arguments { fixture, flags }: &Arguments,
    registry: Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let registry = &flags.registry_for(slice::from_ref(fixture), registry)?;
    if registry.source_files().is_exact && flags.grammar.is_none() {
        let problem =
            "only the grammar can tell whether a smaller string fails too; give --grammar FILE";
        return Err(astgen_hunt::Error::Usage(problem.to_owned()).into());
    }
    let (file, case) =
        read(fixture, registry, flags.on.is_some()).map_err(astgen_hunt::Error::Usage)?;
    let attempt =
        |on, case| flags.with_tools(registry, on, &mut [case], |it, tools| reduce(&it[0], tools));
    let (mut reduced, mut title) = match attempt(flags.on.as_deref(), case)? {
        Ok(reduced) => reduced,
        Err(judgement) => {
            let (verdict, word) =
                (headline(&judgement, registry.source_files()), shell_word(&file));
            tell(format_args!(
                "error: {file} shows no defect, so there is nothing to keep; its verdict is {verdict}\n  \
                 `astgen check {word}` says more"
            ));
            return Ok(status_of(&judgement).max(ExitStatus::Usage));
        }
    };
    if let Some(alone) = flags.on.as_ref().and_then(|_| as_one_file(&reduced, registry))
        && let Ok(smaller) = attempt(None, alone)?
    {
        (reduced, title) = smaller;
    }
    write!(out, "{}", fixture::render(&reduced, registry.source_files()))?;
    tell(title);
    Ok(ExitStatus::Clean)
}

fn reduce(case: &Case, tools: FixtureTools<'_>) -> Result<Reduced, CommandError> {
    let FixtureTools { alone, batched, mut engines } = tools;
    let cases = slice::from_ref(case);
    let judgement = alone.judge_each(cases, &mut engines)?.concat().pop();
    let Some(judgement) = judgement else {
        return Err(astgen_hunt::Error::Usage("there is no engine".into()).into());
    };
    // A few programs fail only where they are built by themselves, or only where they are not.
    for judge in [&batched, &alone].into_iter().filter(|_| judgement.has_defect()) {
        let Some(examined) = examine_cases(cases, judge, &mut engines, true)?.pop().flatten()
        else {
            continue;
        };
        let again = alone.judge_each(slice::from_ref(&examined.case), &mut engines)?.concat().pop();
        if again.is_some_and(|it| it.has_defect() && it.verdict() == judgement.verdict()) {
            return Ok(Ok((examined.case, examined.title)));
        }
    }
    if judgement.has_defect() {
        let remark = "warning: it is left as it was, since its failure does not repeat each time";
        return Ok(Ok((case.clone(), remark.to_owned())));
    }
    Ok(Err(judgement))
}
