//! Finds out which tests of a program pass.
//!
//! Cargo's verdict on a program decides. The harness's summary only says which tests are to blame,
//! and where there is none to trust, the tests are run in ever smaller groups.

use std::{
    collections::{HashMap, VecDeque},
    path::PathBuf,
};

use astgen_cargo::{BuildSource, TestRun};
use itertools::Itertools;

use super::{Suite, TestOutcome, TestOutcomes, TestProgram, libtest};
use crate::Error;

/// The name under which a program is reported as a whole.
const WHOLE_PROGRAM: &str = "main";

/// One pass over some test programs.
pub(crate) struct TestRunner<'s> {
    suite: &'s mut Suite,
    tree: BuildSource,
    /// Whether no value has been repaired yet, so that a test that hangs does so for the user too.
    pub(crate) is_first: bool,
    pub(crate) variable: Option<(&'static str, PathBuf)>,
    /// The commands that have been run, by their selection and the harness's arguments. One command
    /// can run several programs, and need not be repeated for each.
    done: HashMap<(Vec<String>, Vec<String>), TestRun>,
}

/// What one program did.
struct Execution {
    ending: Ending,
    output: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Passed,
    Failed,
    Hung,
    /// Cargo stopped before it ran this program. The output is cargo's own.
    NotRun,
}

impl Suite {
    pub(crate) fn start(&mut self, tree: BuildSource) -> TestRunner<'_> {
        TestRunner { suite: self, tree, is_first: false, variable: None, done: HashMap::new() }
    }
}

impl TestRunner<'_> {
    /// The outcomes of all tests.
    pub(crate) fn all(&mut self, programs: &[TestProgram]) -> Result<TestOutcomes, Error> {
        self.outcomes(programs, None)
    }

    /// The outcomes of `tests`, each the root file of a program and a name.
    pub(crate) fn only(
        &mut self,
        programs: &[TestProgram],
        tests: &[(&str, &str)],
    ) -> Result<TestOutcomes, Error> {
        self.outcomes(programs, Some(tests))
    }

    fn outcomes(
        &mut self,
        programs: &[TestProgram],
        tests: Option<&[(&str, &str)]>,
    ) -> Result<TestOutcomes, Error> {
        let mut all = TestOutcomes::new();
        let mut pending = programs.iter().collect::<VecDeque<_>>();
        let mut postponed = 0;
        while let Some(program) = pending.pop_front() {
            // A program that cargo runs before this one may hang. Put this one off until the tests
            // that hang there have been found, and can be skipped.
            if tests.is_none() && postponed < pending.len() && self.is_blocked(program)? {
                pending.push_back(program);
                postponed += 1;
                continue;
            }
            postponed = 0;
            let outcomes = match tests {
                None => self.run_all(program)?,
                Some(tests) => {
                    let own = tests.iter().filter(|(target, _)| *target == program.target);
                    self.run_together(
                        program,
                        &own.map(|(_, name)| (*name).to_owned()).collect_vec(),
                    )?
                }
            };
            for (name, outcome) in outcomes {
                let key = (program.target.clone(), name);
                if outcome == TestOutcome::Hung {
                    let tree = if self.is_first { BuildSource::Real } else { self.tree };
                    self.suite.hung.push((tree, key.clone()));
                }
                // Two programs can have one root file.
                if all.get(&key).is_none_or(|it| *it == TestOutcome::Passed) {
                    all.insert(key, outcome);
                }
            }
        }
        Ok(all)
    }

    fn is_blocked(&mut self, program: &TestProgram) -> Result<bool, Error> {
        let arguments = skipping(&self.skipped(program));
        Ok(program.selected.len() > 1
            && self.run_cargo(program, arguments)?.ending == Ending::NotRun)
    }

    fn run_all(&mut self, program: &TestProgram) -> Result<Vec<(String, TestOutcome)>, Error> {
        let hung = self.hung_tests(&program.target).cloned().collect_vec();
        // A program that timed out as a whole is given up only if its tests are not known. If they
        // are, it may just be slow, and they can still be run one by one.
        let is_listed = self.suite.names.get(&program.key()).is_some_and(Option::is_some);
        if !is_listed && hung.iter().any(|it| it == WHOLE_PROGRAM) {
            return Ok(vec![(WHOLE_PROGRAM.to_owned(), TestOutcome::Hung)]);
        }
        let skipped = self.skipped(program);
        let ran = self.run_cargo(program, skipping(&skipped))?;
        if let Some(names) = libtest::names_run(&ran.output).filter(|_| skipped.is_empty()) {
            self.suite.names.insert(program.key(), Some(names));
        }
        // A program with a harness of its own may do anything with `--list`.
        let names = if libtest::has_harness(&ran.output) { self.names(program)? } else { None };
        let is_empty = ran.ending == Ending::Passed && libtest::ran_no_tests(&ran.output);
        let Some(names) = names.or(is_empty.then(Vec::new)) else {
            return Ok(vec![(WHOLE_PROGRAM.to_owned(), ran.of_program())]);
        };
        let (skipped, names): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|it| skipped.contains(it));
        let mut outcomes = self.find_failures(program, &names, &ran)?;
        if ran.ending != Ending::Passed && outcomes.iter().all(|(_, it)| *it == TestOutcome::Passed)
        {
            outcomes.push((WHOLE_PROGRAM.to_owned(), ran.of_program()));
        }
        for name in skipped {
            let namesake = format!("`{name}` is skipped, since one of that name hangs elsewhere");
            let outcome = match hung.contains(&name) {
                true => TestOutcome::Hung,
                false => TestOutcome::ProgramFailed(namesake, String::new()),
            };
            outcomes.push((name, outcome));
        }
        Ok(outcomes)
    }

    fn run_together(
        &mut self,
        program: &TestProgram,
        names: &[String],
    ) -> Result<Vec<(String, TestOutcome)>, Error> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let ran = self.run_cargo(program, [&["--exact".to_owned()], names].concat())?;
        let has_ended = matches!(ran.ending, Ending::Passed | Ending::Failed);
        // The harness passes over a name that it does not have.
        let is_any_gone = ran.ending == Ending::Passed
            && libtest::count_run(&ran.output).is_some_and(|it| it < names.len());
        match names {
            [_] if is_any_gone => Ok(Vec::new()),
            _ if is_any_gone => {
                names.chunks(1).map(|it| self.run_together(program, it)).flatten_ok().collect()
            }
            [name] if !has_ended || libtest::failures(&ran.output, names).is_none() => {
                Ok(vec![(name.clone(), ran.of_test())])
            }
            _ => self.find_failures(program, names, &ran),
        }
    }

    /// The outcome of each of `names`, which `ran` together.
    fn find_failures(
        &mut self,
        program: &TestProgram,
        names: &[String],
        ran: &Execution,
    ) -> Result<Vec<(String, TestOutcome)>, Error> {
        let failed = match ran.ending {
            Ending::Passed => Some(Vec::new()),
            Ending::Failed => libtest::failures(&ran.output, names),
            Ending::Hung | Ending::NotRun => None,
        };
        if let Some(failed) = failed {
            let outcome = |name: &str| match failed.contains(&name) {
                true => TestOutcome::Failed(libtest::failure_text(&ran.output, name)),
                false => TestOutcome::Passed,
            };
            return Ok(names.iter().map(|it| (it.clone(), outcome(it))).collect());
        }
        let groups = if ran.ending == Ending::Hung {
            // Run each unfinished test alone. Halving the group would wait for the same hanging
            // test again and again.
            let ended = ["ok", "FAILED"].map(|it| libtest::ended_with(&ran.output, it));
            let ended = ended.into_iter().flatten().collect_vec();
            let (ended, open): (Vec<_>, Vec<_>) =
                names.iter().cloned().partition(|it| ended.contains(&it.as_str()));
            let [together, alone] = if open.is_empty() { [open, ended] } else { [ended, open] };
            alone.into_iter().map(|it| vec![it]).chain([together]).collect_vec()
        } else {
            names.chunks(names.len().div_ceil(2).max(1)).map(<[String]>::to_vec).collect()
        };
        groups.iter().map(|it| self.run_together(program, it)).flatten_ok().collect()
    }

    /// The tests of `program` that are not ignored. It is asked only if no run has shown them.
    fn names(&mut self, program: &TestProgram) -> Result<Option<Vec<String>>, Error> {
        let key = program.key();
        if !self.suite.names.contains_key(&key) {
            let mut list = |flags: &[&str]| -> Result<Vec<String>, Error> {
                let ran =
                    self.run_cargo(program, flags.iter().map(|&it| it.to_owned()).collect())?;
                Ok(libtest::listed(&ran.output).map(str::to_owned).collect())
            };
            let mut names = Some(list(&["--list"])?).filter(|it| !it.is_empty());
            if let Some(names) = &mut names {
                let ignored = list(&["--list", "--ignored"])?;
                names.retain(|it| !ignored.contains(it));
            }
            self.suite.names.insert(key.clone(), names);
        }
        Ok(self.suite.names[&key].clone())
    }

    fn hung_tests(&self, target: &str) -> impl Iterator<Item = &String> {
        // What hangs under one repair may not under the next.
        let holds = |tree: BuildSource| {
            tree == BuildSource::Real || tree == BuildSource::Copy && self.tree == tree
        };
        let hung = self.suite.hung.iter().filter(move |(tree, it)| holds(*tree) && it.0 == target);
        hung.map(|(_, (_, name))| name)
    }

    /// The tests that would keep `program`, or one that runs before it, from ending.
    fn skipped(&self, program: &TestProgram) -> Vec<String> {
        let hung = program.selected.iter().flat_map(|(target, _)| self.hung_tests(target));
        hung.filter(|it| *it != WHOLE_PROGRAM).unique().cloned().collect()
    }

    fn run_cargo(
        &mut self,
        program: &TestProgram,
        arguments: Vec<String>,
    ) -> Result<Execution, Error> {
        let key = (program.selection.arguments(), arguments);
        if !self.done.contains_key(&key) {
            let suite = &*self.suite;
            let mut cargo = suite.cargo_test(self.tree, &key.0);
            cargo.args(["--no-fail-fast", "--"]).args(&key.1).envs(self.variable.clone());
            let executables = program.selected.iter().map(|(_, it)| it.as_str()).collect_vec();
            let limits = suite.limits(suite.build_time());
            let run = astgen_cargo::run_tests(cargo, &executables, &limits, suite.options.timeout)?;
            if run.status.is_none() && run.programs.is_empty() {
                return Err(suite.endless_build());
            }
            self.done.insert(key.clone(), run);
        }
        Ok(Execution::of(program, &self.done[&key]))
    }
}

fn skipping(names: &[String]) -> Vec<String> {
    let skips = names.iter().flat_map(|it| ["--skip", it]);
    (!names.is_empty()).then_some("--exact").into_iter().chain(skips).map(str::to_owned).collect()
}

impl Execution {
    fn of(program: &TestProgram, run: &TestRun) -> Execution {
        let Some((at, (_, output))) =
            run.programs.iter().find_position(|(it, _)| *it == program.executable)
        else {
            let output = match run.status {
                None => "a program that runs before it does not end".to_owned(),
                Some(_) => run.preamble.trim().to_owned(),
            };
            return Execution { ending: Ending::NotRun, output };
        };
        let ending = match run.status {
            Some(status) if status.success() => Ending::Passed,
            None if at + 1 == run.programs.len() => Ending::Hung,
            _ if libtest::is_blamed(output) => Ending::Failed,
            // Cargo failed, so unless it blames another program, it is this one.
            Some(_) if !run.programs.iter().any(|(_, it)| libtest::is_blamed(it)) => Ending::Failed,
            _ => Ending::Passed,
        };
        Execution { ending, output: output.clone() }
    }

    fn of_program(&self) -> TestOutcome {
        let own = libtest::own_output(&self.output).to_owned();
        match self.ending {
            Ending::Passed => TestOutcome::Passed,
            Ending::Hung => TestOutcome::Hung,
            Ending::NotRun => {
                TestOutcome::ProgramFailed(format!("cargo did not run it: {own}"), own)
            }
            Ending::Failed => {
                let exit = libtest::exit(&self.output).unwrap_or("an error");
                TestOutcome::ProgramFailed(format!("the test program ends with {exit}"), own)
            }
        }
    }

    /// For a program that ran one test, and printed no summary of its failure.
    fn of_test(&self) -> TestOutcome {
        match self.of_program() {
            TestOutcome::ProgramFailed(ending, said) if self.ending == Ending::Failed => {
                TestOutcome::Failed(format!("{ending}\n{said}"))
            }
            other => other,
        }
    }
}
