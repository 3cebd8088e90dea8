//! `astgen.toml`, which gives names to engines.
//!
//! ```toml
//! [engines.desk]
//! lsp = "../rust-analyzer/target/release/rust-analyzer"
//! env = { RA_LOG = "error" }
//! ```

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use astgen_engines::{Action, Clippy, Invocation, LanguageServer, Rewriter, ServerSettings};
use astgen_hunt::{Error, Registry};
use serde::Deserialize;

use crate::{std_source, user_file};

const FILE: &str = "astgen.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    engines: BTreeMap<String, EngineConfig>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct EngineConfig {
    lsp: Option<CommandLine>,
    cmd: Option<CommandLine>,
    clippy: Option<CommandLine>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    rust_src: Option<PathBuf>,
    options: Option<serde_json::Map<String, serde_json::Value>>,
    capabilities: Option<serde_json::Map<String, serde_json::Value>>,
    actions: Option<BTreeMap<String, Action>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write a command as a string, or as a list of its words")]
enum CommandLine {
    Line(String),
    List(Vec<String>),
}

impl CommandLine {
    fn split(self) -> Result<Vec<String>, String> {
        match self {
            CommandLine::Line(line) => {
                shlex::split(&line).ok_or_else(|| format!("a quote is not closed in `{line}`"))
            }
            CommandLine::List(words) => Ok(words),
        }
    }

    fn invocation(self) -> Result<Invocation, String> {
        let words = Some(self.split()?).filter(|words| !words.is_empty());
        words.map(Invocation::new).ok_or_else(|| "the command is empty".to_owned())
    }
}

/// Splits `line` into words as a shell would. Nothing in it is expanded.
pub(crate) fn invocation(line: &str) -> Result<Invocation, String> {
    CommandLine::Line(line.to_owned()).invocation()
}

/// Adds the engines of the working folder's `astgen.toml`, if there is one.
pub(crate) fn add_engines(registry: Registry) -> Result<Registry, Error> {
    if !Path::new(FILE).exists() {
        return Ok(registry);
    }
    let config: Config =
        user_file::toml(Path::new(FILE), &astgen_hunt::text::read(Path::new(FILE))?)?;
    config.engines.into_iter().try_fold(registry, |registry, (name, engine)| {
        engine
            .add_to(registry, &name)
            .map_err(|why| Error::Usage(format!("{FILE}, engine `{name}`: {why}")))
    })
}

impl EngineConfig {
    fn add_to(self, registry: Registry, name: &str) -> Result<Registry, String> {
        if self.lsp.is_none()
            && (self.rust_src.is_some()
                || self.options.is_some()
                || self.capabilities.is_some()
                || self.actions.is_some())
        {
            return Err(
                "`rust-src`, `options`, `capabilities` and `actions` go with `lsp`".to_owned()
            );
        }
        let summary = format!("from {FILE}");
        Ok(match (self.lsp, self.cmd, self.clippy) {
            (Some(server), None, None) => {
                let mut settings = ServerSettings::new(server.invocation()?.with_env(self.env));
                settings.options = self.options.map(Into::into).unwrap_or_default();
                settings.capabilities = self.capabilities.map(Into::into).unwrap_or_default();
                for (refactoring, action) in self.actions.unwrap_or_default() {
                    let refactoring =
                        registry.refactoring(&refactoring).map_err(|it| it.to_string())?;
                    if action == Action::default() {
                        return Err(format!(
                            "the action of `{}` needs an `id`, a `kind` or a `title`",
                            refactoring.name()
                        ));
                    }
                    settings.actions.insert(refactoring.name().to_owned(), action);
                }
                let rust_src = self.rust_src;
                registry.with_engine(name, &summary, move |setup| {
                    let mut settings = settings.clone();
                    let library =
                        rust_src.as_ref().map(|it| std_source::named("`rust-src`", it)).transpose();
                    settings.std_source =
                        library.map_err(|it| astgen_core::Fault::Engine(it.to_string()))?;
                    LanguageServer::start(settings, setup)
                })
            }
            (None, Some(command), None) => {
                let invocation = command.invocation()?.with_env(self.env);
                registry.with_engine(name, &summary, move |setup| {
                    Rewriter::start(invocation.clone(), setup)
                })
            }
            (None, None, Some(flags)) => {
                let (cargo, flags) =
                    (Invocation::new(["cargo"]).with_env(self.env), flags.split()?);
                registry.with_engine(name, &summary, move |setup| {
                    Clippy::start(cargo.clone(), flags.clone(), setup)
                })
            }
            _ => return Err("give it exactly one of `lsp`, `cmd` and `clippy`".to_owned()),
        })
    }
}
