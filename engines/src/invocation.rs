use std::{collections::BTreeMap, io, process::Command};

use astgen_core::Fault;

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

    pub(crate) fn cannot_run(&self, error: &io::Error) -> Fault {
        Fault::Engine(format!("cannot run `{}`: {error}", self.program()))
    }
}
