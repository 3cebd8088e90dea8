//! Cases that set off clippy's lints, made from the examples that `cargo clippy --explain` prints.

use std::{io, path::Path, process::Command, time::Duration};

use astgen_cargo::{Linted, Linter, Remark};
use astgen_core::{
    Case, Compiler, Execution, Fault, Gen, Language, Program, Request, Target, alternatives,
    choices, rayon::prelude::*,
};
use astgen_engines::Invocation;
use astgen_generators::seeds::lints::{Complaint, Report, Trigger, triggers};
use astgen_hunt::{CaseOrigin, CaseSource, Error, Plan, closest};
use astgen_process::Limits;
use astgen_rust::Rust;
use itertools::{Itertools, izip};

/// How many lints' examples share each call of clippy.
const LINTS_TOGETHER: usize = 64;
/// How many of an example's fixes are varied.
const MOST_FIXES: usize = 3;
/// How often a case comes again, each time for more of its variations.
const VARIATION_ROUNDS: usize = 6;
const EXPLAIN_TIME: Duration = Duration::from_secs(10);

/// The toolchain's clippy.
pub(crate) struct Lints {
    linter: Linter,
    /// rustc's lints too.
    names: Vec<String>,
}

/// How many rounds of guesses the examples get. All take about a minute of CPU time.
pub(crate) fn rounds_within(budget: Option<Duration>) -> usize {
    if budget.is_some_and(|it| it < Duration::from_secs(150)) { 2 } else { 8 }
}

impl Lints {
    pub(crate) fn find() -> Result<Lints, Fault> {
        let linter = Invocation::new(["cargo"]).linter("clippy-driver");
        let missing = |_| {
            Fault::Engine(
                "there is no `cargo clippy`\n  run `rustup component add clippy`".to_owned(),
            )
        };
        Ok(Lints { names: linter.lints().map_err(missing)?, linter })
    }

    /// The name of the lint that the user has `spelt`.
    pub(crate) fn resolve(&self, spelt: &str) -> Result<String, Error> {
        Linter::resolve(spelt, &self.names).cloned().ok_or_else(|| {
            let bare = |name: &str| name.trim_start_matches("clippy::").to_owned();
            let known = self.names.iter().map(|it| bare(it)).collect_vec();
            let alike = closest(&bare(spelt).replace('-', "_"), known.iter().map(String::as_str));
            let guess = alike.map(|name| format!("did you mean `{name}`?\n  ")).unwrap_or_default();
            let advice = "`clippy-driver -W help` lists them; a group is not one lint";
            Error::Usage(format!("no lint named `{spelt}`\n  {guess}{advice}"))
        })
    }

    /// The cases from the examples that `plan` asks for, if any. `compiler` must not cache.
    pub(crate) fn examples(
        &self,
        plan: &Plan,
        compiler: &dyn Compiler,
    ) -> Result<CaseSource, Error> {
        let names = self
            .names
            .iter()
            .filter(|it| plan.rule.as_ref().is_none_or(|rule| rule == *it))
            .cloned()
            .collect_vec();
        let rounds = plan.example_rounds.unwrap_or(0);
        // rustc explains no lint.
        let explained =
            names.iter().filter(|it| rounds > 0 && it.starts_with("clippy::")).collect_vec();
        let explainer = Invocation::new(["cargo"]).tool("cargo-clippy");
        let of_chunk = |lints: &[&String]| {
            let texts =
                lints.iter().map(|&it| (it.clone(), explanation(&explainer, it))).collect_vec();
            let found = triggers(&texts, rounds, &|programs| self.check(programs));
            let found =
                found.map_err(|error| Fault::Engine(format!("clippy cannot be run: {error}")));
            let rows = repeatable(found?, compiler);
            Rust.release();
            rows
        };
        let rows: Vec<_> =
            explained.par_chunks(LINTS_TOGETHER).map(of_chunk).collect::<Result<_, _>>()?;
        // A lint's first fix comes before any lint's second.
        let by_lint = rows.into_iter().flatten().chunk_by(|it| it.0.clone());
        let numbered = by_lint.into_iter().flat_map(|(_, rows)| (1..).zip(rows).collect_vec());
        let rows = numbered
            .sorted_by_key(|it| it.0)
            .map(|(number, row)| (format!("{}#{number}", row.0), row))
            .collect_vec();

        let contents = rows.iter().map(|it| serde_json::json!(it).to_string()).collect_vec();
        let mut source = CaseSource::new(contents.iter().map(String::as_str), move |refactoring| {
            let name = refactoring.name().to_owned();
            let case = move |(lint, program, target): Row| {
                Case::new(program, Request::new(&name, target).with_rule(lint))
            };
            let sites = choices(CaseOrigin::SITE, rows.clone()).map(case).boxed();
            alternatives(
                CaseOrigin::ROUND,
                (0..VARIATION_ROUNDS).map(|it| (it.to_string(), sites.clone())),
            )
            .boxed()
        });
        source.lints = names;
        Ok(source)
    }

    fn check(&self, programs: &[(&Program, &str)]) -> io::Result<Vec<Report>> {
        let batch = programs.iter().map(|&(program, lint)| (program, Some(lint))).collect_vec();
        let linted = self.linter.lint(&batch, &["-Aclippy::all", "-Aunused"].map(str::to_owned))?;
        let complaint = |it: Remark| Complaint {
            code: it.code,
            message: it.message,
            place: it.place,
            imports: it.imports,
        };
        let report = |(&(_, lint), linted): (&(_, &str), _)| match linted {
            Linted::Accepted(mut warnings) => {
                warnings.retain(|it| it.code == lint);
                let fixes =
                    warnings.iter().filter(|it| it.has_fix()).filter_map(|it| it.place.clone());
                Report {
                    errors: Vec::new(),
                    fires: !warnings.is_empty(),
                    fixes: fixes.unique().collect(),
                }
            }
            Linted::Rejected(errors) => {
                Report { errors: errors.into_iter().map(complaint).collect(), ..Report::default() }
            }
            Linted::Died(_) => Report::default(),
        };
        Ok(izip!(programs, linted).map(report).collect())
    }
}

/// A lint, a program, and the code in it that the lint fixes.
type Row = (String, Program, Target);

/// Empty if clippy has none.
fn explanation(explainer: &Path, lint: &str) -> String {
    let mut command = Command::new(explainer);
    command.args(["clippy", "--explain", lint.trim_start_matches("clippy::")]);
    let limits = Limits { time: Some(EXPLAIN_TIME), ..Limits::default() };
    astgen_process::run(&mut command, &limits).map(|it| it.stdout).unwrap_or_default()
}

/// For each trigger, the first of its programs that ends, and does the same when it is built again.
fn repeatable(mut triggers: Vec<Trigger>, compiler: &dyn Compiler) -> Result<Vec<Row>, Fault> {
    let mut rows = Vec::new();
    triggers.retain(|it| !it.programs.is_empty());
    while !triggers.is_empty() {
        let programs = triggers.iter().map(|it| &it.programs[0].0).collect_vec();
        let first = compiler.execute(&programs)?;
        let ends = |it: &Execution| it.as_ref().is_ok_and(|it| !it.ending.is_cut_short());
        let mut second = compiler
            .execute(&izip!(programs, &first).filter(|it| ends(it.1)).map(|it| it.0).collect_vec())?
            .into_iter();
        for (mut trigger, first) in izip!(std::mem::take(&mut triggers), first) {
            let (program, fixes) = trigger.programs.remove(0);
            if ends(&first) && second.next() == Some(first) {
                rows.extend(
                    fixes
                        .into_iter()
                        .take(MOST_FIXES)
                        .map(|it| (trigger.lint.clone(), program.clone(), it)),
                );
            } else if !trigger.programs.is_empty() {
                triggers.push(trigger);
            }
        }
    }
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(rows)
}
