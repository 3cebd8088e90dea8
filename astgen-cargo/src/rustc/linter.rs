//! Runs rustc's or clippy's lints on many programs a call, and applies their suggestions.
//!
//! A program is linted as a module of one crate, with its text as it is, so that a suggestion's
//! offsets hold for the program. One that would mean something else as a module is linted alone.

use std::{collections::HashSet, io, path::PathBuf, process::Command};

use astgen_core::{Program, Target};
use astgen_process::{Finished, Limits, ScratchFolder};
use itertools::Itertools;
use rustfix::{CodeFix, Filter, Suggestion};

use super::{diagnostic::Diagnostic, screen};

const MEMBER: &str = "__case";

/// `clippy-driver` or `rustc`, with its environment.
#[derive(Clone, Debug)]
pub struct Linter {
    driver: PathBuf,
    env: Vec<(String, String)>,
}

/// What a linter makes of one program.
#[derive(Clone, Debug)]
pub enum Linted {
    /// It builds, with these warnings.
    Accepted(Vec<Remark>),
    /// It has these errors.
    Rejected(Vec<Remark>),
    /// The linter died, and this is its standard error.
    Died(String),
}

/// A warning or an error.
#[derive(Clone, Debug)]
pub struct Remark {
    /// The lint or the error code. Empty if there is none.
    pub code: String,
    /// What it says.
    pub message: String,
    /// Where it points, if that is within the program.
    pub place: Option<Target>,
    /// The imports that it suggests, such as `use std::mem;`.
    pub imports: Vec<String>,
    /// Its machine-applicable suggestion, with the program's file that it changes.
    fix: Option<(String, Suggestion)>,
}

impl Remark {
    /// Whether `cargo fix` would act on it.
    pub fn has_fix(&self) -> bool {
        self.fix.is_some()
    }
}

/// `program` with the fixes of `remarks`. As in Cargo, one that overlaps an earlier one is left out.
pub fn apply_fixes<'r>(
    program: &Program,
    remarks: impl IntoIterator<Item = &'r Remark>,
) -> Program {
    let mut fixed = program.clone();
    for (path, fixes) in remarks.into_iter().flat_map(|it| &it.fix).into_group_map_by(|it| &it.0) {
        let mut code = CodeFix::new(program.file(path).unwrap_or_default());
        fixes.iter().rev().for_each(|(_, suggestion)| drop(code.apply(suggestion)));
        code.finish().into_iter().for_each(|text| fixed.set_file(path, text));
    }
    fixed
}

impl Linter {
    /// `driver` is run with `env` added to its environment.
    pub fn new(driver: PathBuf, env: Vec<(String, String)>) -> Linter {
        Linter { driver, env }
    }

    /// The name of each lint, such as `unused_mut` or `clippy::needless_return`.
    pub fn lints(&self) -> io::Result<Vec<String>> {
        let help = self.run(self.command().arg("-Whelp"))?;
        let lint = |line: &str| {
            let (name, level) = line.split_whitespace().next_tuple()?;
            (["allow", "warn", "deny", "forbid"].contains(&level) && name != "warnings")
                .then(|| name.replace('-', "_"))
        };
        let lints = help.stdout.lines().filter_map(lint).collect_vec();
        if lints.is_empty() {
            Err(io::Error::other(help.stderr.trim().to_owned()))
        } else {
            Ok(lints)
        }
    }

    /// The one of `lints` that `spelt` names: in either case, with `-` or `_`, with or without `clippy::`.
    pub fn resolve<'l>(spelt: &str, lints: &'l [String]) -> Option<&'l String> {
        let name = spelt.trim().to_lowercase().replace('-', "_");
        let bare = name.trim_start_matches("clippy::").trim_start_matches("rustc::");
        [name.clone(), format!("clippy::{bare}"), bare.to_owned()]
            .iter()
            .find_map(|name| lints.iter().find(|it| *it == name))
    }

    /// Lints each program with `flags`, and with its own lint turned on if it has one.
    pub fn lint(
        &self,
        programs: &[(&Program, Option<&str>)],
        flags: &[String],
    ) -> io::Result<Vec<Linted>> {
        let is_module = |it: &Program| {
            screen::as_module(it).is_ok() && it.files().all(|it| !it.1.contains("crate::"))
        };
        let together =
            |&at: &usize| (programs[at].0.edition(), (!is_module(programs[at].0)).then_some(at));
        let mut pending =
            (0..programs.len()).into_group_map_by(together).into_values().collect_vec();
        let mut results = vec![Linted::Accepted(Vec::new()); programs.len()];
        while let Some(mut members) = pending.pop() {
            let (finished, mut remarks) = self.lint_crate(programs, &members, flags)?;
            if finished.succeeded() {
                remarks
                    .into_iter()
                    .for_each(|(at, (_, warnings))| results[at] = Linted::Accepted(warnings));
                continue;
            }
            // An error stops the later lints, so the others go again without its program.
            remarks.retain(|_, (errors, _)| !errors.is_empty());
            let count = members.len();
            members.retain(|it| !remarks.contains_key(it));
            remarks
                .into_iter()
                .for_each(|(at, (errors, _))| results[at] = Linted::Rejected(errors));
            match members[..] {
                [] => {}
                _ if members.len() < count => pending.push(members),
                [only] => results[only] = Linted::Died(finished.stderr),
                _ => pending.extend([members.split_off(count / 2), members]),
            }
        }
        Ok(results)
    }

    /// One call. Gives the errors and the warnings of each of `members` that has any.
    fn lint_crate(
        &self,
        programs: &[(&Program, Option<&str>)],
        members: &[usize],
        flags: &[String],
    ) -> io::Result<(Finished, RemarksByMember)> {
        let (folder, mut root) = (ScratchFolder::new()?, "fn main() {}\n".to_owned());
        let is_alone = members.len() == 1;
        let location = |at: usize, path: &str| match programs[at].0.files().nth(1) {
            None if !is_alone => format!("{MEMBER}{at}.rs"),
            _ => format!("{MEMBER}{at}/{path}"),
        };
        for &at in members {
            let (program, lint) = programs[at];
            program.files().try_for_each(|(path, text)| folder.write(&location(at, path), text))?;
            let level = lint.map(|it| format!("#[warn({it})] ")).unwrap_or_default();
            // Public, since some lints are only for what a crate exports.
            root += &format!(
                "{level}#[path = {:?}] pub mod {MEMBER}{at};\n",
                location(at, program.root())
            );
        }
        folder.write("root.rs", &root)?;

        let (first, lint) = programs[members[0]];
        let mut command = self.command();
        command.current_dir(folder.path()).env("CLIPPY_CONF_DIR", folder.path());
        command.args([
            "--edition",
            first.edition(),
            "--crate-name=program",
            "--emit=metadata",
            "--cap-lints=warn",
        ]);
        command.args(["--error-format=json", "--json=diagnostic-short"]).args(flags);
        match is_alone {
            true => command
                .args(lint.map(|it| format!("-W{it}")))
                .arg(location(members[0], first.root())),
            false => command.arg("root.rs"),
        };
        let finished = self.run(&mut command)?;

        let mut remarks = RemarksByMember::new();
        for line in finished.stderr.lines() {
            let Ok(diagnostic) = serde_json::from_str::<Diagnostic>(line) else { continue };
            let owners = diagnostic.files().filter_map(|it| {
                it.strip_prefix(MEMBER)?.split(['/', '.']).next()?.parse::<usize>().ok()
            });
            let Ok(at) = owners.unique().exactly_one() else { continue };
            let Some((program, _)) = programs.get(at) else { continue };
            let fix = suggestion(line).and_then(|suggestion| {
                let files = suggestion
                    .solutions
                    .iter()
                    .flat_map(|it| &it.replacements)
                    .map(|it| &it.snippet.file_name);
                let file = files.unique().exactly_one().ok()?;
                let (path, _) = program.files().find(|(path, _)| location(at, path) == *file)?;
                Some((path.to_owned(), suggestion.clone()))
            });
            let place = diagnostic.place(program, |path| location(at, path));
            let error = diagnostic.to_error(str::to_owned);
            let (errors, warnings) = remarks.entry(at).or_default();
            if diagnostic.is_error() { errors } else { warnings }.push(Remark {
                code: error.code.unwrap_or_default(),
                message: error.message,
                place: place.and_then(|it| Some(Target::new(it.file, it.bytes?))),
                imports: diagnostic.imports().collect(),
                fix,
            });
        }
        Ok((finished, remarks))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.driver);
        command
            .env_remove("RUSTC_BOOTSTRAP")
            .env_remove("CLIPPY_ARGS")
            .env("RUSTC_ICE", "0")
            .envs(self.env.iter().cloned());
        command
    }

    fn run(&self, command: &mut Command) -> io::Result<Finished> {
        astgen_process::run(command, &Limits::default()).map_err(io::Error::other)
    }
}

/// The errors, then the warnings.
type RemarksByMember = std::collections::HashMap<usize, (Vec<Remark>, Vec<Remark>)>;

fn suggestion(line: &str) -> Option<Suggestion> {
    let diagnostic =
        serde_json::from_str(Some(line).filter(|it| it.contains("MachineApplicable"))?).ok()?;
    rustfix::collect_suggestions(
        &diagnostic,
        &HashSet::<String>::new(),
        Filter::MachineApplicableOnly,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_gets_the_same_fix_in_a_batch_as_alone_whatever_its_neighbours() {
        let linter = Linter::new("rustc".into(), Vec::new());
        let programs = [
            "fn main() { let é = 1; let mut a = é; print!(\"{a}\") }",
            "fn main() { missing() }",
            "fn f() {} fn main() { let mut b = crate::f; b() }",
            "fn main() {}",
        ];
        let programs = programs.map(|it| Program::new("main.rs", it, "2021"));
        let batch = programs.iter().map(|it| (it, Some("unused_mut"))).collect_vec();
        let flags = ["-Aunused".to_owned()];
        let result = |(program, linted): (&Program, Linted)| match linted {
            Linted::Accepted(warnings) => {
                apply_fixes(program, &warnings).file("main.rs").unwrap().to_owned()
            }
            Linted::Rejected(errors) => errors[0].code.clone(),
            Linted::Died(said) => panic!("{said}"),
        };
        let together =
            programs.iter().zip(linter.lint(&batch, &flags).unwrap()).map(result).collect_vec();
        let alone = batch.iter().flat_map(|it| linter.lint(&[*it], &flags).unwrap());
        assert_eq!(together, programs.iter().zip(alone).map(result).collect_vec());
        assert_eq!(
            together[..3],
            [
                "fn main() { let é = 1; let a = é; print!(\"{a}\") }",
                "E0425",
                "fn f() {} fn main() { let b = crate::f; b() }"
            ]
        );
    }

    #[test]
    fn a_lint_is_found_in_any_usual_spelling() {
        let lints = ["unused_mut", "clippy::len_zero"].map(str::to_owned);
        for spelt in ["len_zero", "len-zero", "clippy::len-zero", "LEN_ZERO"] {
            assert_eq!(Linter::resolve(spelt, &lints), Some(&lints[1]));
        }
        assert_eq!(Linter::resolve("unused-mut", &lints), Some(&lints[0]));
        assert_eq!(Linter::resolve("len", &lints), None);
    }
}
