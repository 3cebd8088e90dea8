//! How an engine that is another program is started.

use std::{
    collections::BTreeMap,
    env, io,
    path::{Path, PathBuf},
    process::Command,
};

use astgen_cargo::Linter;
use astgen_core::Fault;

use crate::child;

/// A program with its arguments and environment. It is started directly, never through a shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    pub(crate) words: Vec<String>,
    env: BTreeMap<String, String>,
}

impl Invocation {
    /// The program, then its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Invocation { words: words.into_iter().map(Into::into).collect(), env: BTreeMap::new() }
    }

    /// Adds to the environment that it inherits.
    pub fn with_env(mut self, variables: impl IntoIterator<Item = (String, String)>) -> Self {
        self.env.extend(variables);
        self
    }

    pub(crate) fn program(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    /// The command, with each argument passed through `fill`.
    pub(crate) fn command(&self, fill: impl Fn(&str) -> String) -> Command {
        let mut command = Command::new(self.program());
        command.args(self.words.iter().skip(1).map(|word| fill(word))).envs(&self.env);
        command
    }

    /// The executable `name` of the toolchain to which this `cargo` belongs. rustup's proxy of that
    /// name would take longer to start than most of them run.
    #[doc(hidden)]
    pub fn tool(&self, name: &str) -> PathBuf {
        let mut rustc = Command::new(Path::new(self.program()).with_file_name("rustc"));
        rustc.args(self.words.get(1).filter(|it| it.starts_with('+'))).envs(&self.env);
        let sysroot = child::run_unlogged(rustc.arg("--print=sysroot")).map(|it| it.stdout);
        let own = sysroot.map(|it| Path::new(it.trim()).join("bin").join(name));
        own.ok().filter(|it| it.is_absolute() && it.is_file()).unwrap_or_else(|| name.into())
    }

    /// That toolchain's `rustc` or `clippy-driver`.
    #[doc(hidden)]
    pub fn linter(&self, driver: &str) -> Linter {
        Linter::new(self.tool(driver), self.env.clone().into_iter().collect())
    }

    /// The program, and the first argument if that is a file, as an interpreter's script is.
    pub(crate) fn program_files(&self) -> Vec<PathBuf> {
        let script = self.words.get(1).map(PathBuf::from).filter(|it| it.is_file());
        self.executable().into_iter().chain(script).collect()
    }

    fn executable(&self) -> Option<PathBuf> {
        if self.program().contains('/') {
            return Path::new(self.program()).is_file().then(|| self.program().into());
        }
        let path = self.env.get("PATH").map(Into::into).or(env::var_os("PATH"))?;
        env::split_paths(&path).map(|it| it.join(self.program())).find(|it| it.is_file())
    }

    pub(crate) fn cannot_run(&self, error: &io::Error) -> Fault {
        let hint = match error.kind() {
            io::ErrorKind::NotFound if self.executable().is_some() => {
                "\n  the file is there, so its `#!` line names no program, or ends in CR LF"
            }
            _ => "",
        };
        Fault::Engine(format!("cannot run `{}`: {error}{hint}", self.program()))
    }
}
