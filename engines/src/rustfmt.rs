//! rustfmt, with its default options or with those that a request's rule sets, such as `max_width=40`.

use astgen_core::{Engine, EngineSetup, Fault, Outcome, Program, Request};

use crate::{Invocation, child, command};

const REFACTORINGS: [&str; 3] = ["format", "rewrite", "read"];

/// The engine `rustfmt`.
pub struct Rustfmt {
    executable: String,
    version: String,
}

impl Rustfmt {
    /// Finds the toolchain's rustfmt.
    pub fn start(_: &EngineSetup) -> Result<Self, Fault> {
        let executable = Invocation::new(["cargo"]).tool("rustfmt");
        let asked = child::run(std::process::Command::new(&executable).arg("--version"));
        let missing = || {
            Fault::Engine("there is no `rustfmt`\n  run `rustup component add rustfmt`".to_owned())
        };
        let version =
            asked.ok().filter(|it| it.succeeded()).ok_or_else(missing)?.stdout.trim().to_owned();
        Ok(Rustfmt { executable: executable.display().to_string(), version })
    }
}

impl Engine for Rustfmt {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn is_formatter(&self) -> bool {
        true
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        if !REFACTORINGS.contains(&request.refactoring.as_str()) {
            return Ok(Outcome::NotOffered);
        }
        // With a `--config-path`, no `rustfmt.toml` of the user's counts.
        let words = [&self.executable, "--edition={edition}", "--config-path=/dev/null", "{root}"];
        let options = request.rule.as_ref().map(|_| "--config={rule}");
        let mut request = request.clone();
        request.rule = request.rule.map(|it| it.replace(' ', ""));
        Ok(command::run(&Invocation::new(words.into_iter().chain(options)), program, &request)?.0)
    }
}
