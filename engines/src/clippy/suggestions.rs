//! Applies each machine-applicable suggestion by itself, as an offer.

use astgen_cargo::{Linted, Linter, Remark, apply_fixes};
use astgen_core::{Fault, Outcome, Program, Request, Step};
use itertools::{Itertools, izip};

use crate::{
    offers::{self, WhichOffers},
    panic_report,
    scratch::unwritable,
};

/// With these, clippy skips the passes of the lints that no program asks for.
const ONLY_NAMED: [&str; 2] = ["-Aclippy::all", "-Aunused"];

type Answers = Vec<(Request, Outcome)>;

/// The answers to each request. `lints` has the one lint that each asks for, if it does.
pub(super) fn each(
    driver: &Linter,
    flags: &[String],
    batch: &[(&Program, &Request)],
    lints: &[Option<String>],
) -> Result<Vec<Answers>, Fault> {
    let mut answers = vec![Answers::new(); batch.len()];
    for (is_named, members) in (0..batch.len()).into_group_map_by(|&at| lints[at].is_some()) {
        let levels = ONLY_NAMED.iter().filter(|_| is_named).map(|it| it.to_string());
        let flags = flags.iter().cloned().chain(levels).collect_vec();
        let programs = members.iter().map(|&at| (batch[at].0, lints[at].as_deref())).collect_vec();
        for (at, linted) in izip!(members, driver.lint(&programs, &flags).map_err(unwritable)?) {
            let (program, request) = batch[at];
            answers[at] = match linted {
                Linted::Accepted(warnings) => {
                    offers_of(program, request, lints[at].as_deref(), &warnings)
                }
                Linted::Rejected(errors) => {
                    vec![(request.clone(), Outcome::Refused(errors[0].message.clone()))]
                }
                Linted::Died(said) => {
                    vec![(request.clone(), panic_report::crash(&said, "clippy died"))]
                }
            };
        }
    }
    Ok(answers)
}

fn offers_of(
    program: &Program,
    request: &Request,
    lint: Option<&str>,
    warnings: &[Remark],
) -> Answers {
    let target = &request.target;
    let is_selected = |it: &Remark| {
        let meets = |it: &astgen_core::Target| {
            it.file == target.file
                && it.range.start <= target.range.end
                && target.range.start <= it.range.end
        };
        target.range.is_empty() || it.place.as_ref().is_some_and(meets)
    };
    let wanted =
        warnings.iter().filter(|it| lint.is_none_or(|lint| it.code == lint) && is_selected(it));
    let fixed = wanted
        .map(|it| (it.code.clone(), apply_fixes(program, [it])))
        .filter(|it| it.1 != *program);
    let titled = fixed.unique().map(|(lint, after)| (lint.clone(), (lint, after))).collect();
    let answer = |(request, (lint, after)): (Request, (String, Program))| {
        let outcome = Outcome::applied(after);
        if request.rule.is_some() {
            return (request, outcome);
        }
        let mut alone = request.clone().with_rule(lint);
        alone.offer = None;
        (request, Outcome::Composed(vec![Step::new(program.clone(), alone, outcome)]))
    };
    offers::select(titled, request, WhichOffers::All).into_iter().map(answer).collect()
}
