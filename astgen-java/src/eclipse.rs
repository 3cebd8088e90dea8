//! Eclipse's refactorings, through its language server jdtls.
//!
//! Over plain LSP, jdtls returns an edit even where Eclipse objects to it, and has no pull up or push
//! down. So every request goes to a `bundle` of ours inside the `server`, as a `question` about the
//! program in the `layout` that Java demands.

mod bundle;
mod cache;
mod find;
mod installation;
mod layout;
mod question;
mod server;

use std::{path::PathBuf, time::Duration};

use astgen_core::{Engine, EngineSetup, Fault, Outcome, Program, Request};

pub(crate) use find::find_jdtls;
use installation::Plugins;
pub use installation::{Installation, jdtls_folder};
use question::Question;
use server::Server;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// Eclipse as an engine. What it rates as an error is a refusal, and its warnings are only logged.
pub struct Eclipse {
    installation: Installation,
    plugins: Plugins,
    timeout: Duration,
    /// `None` after the server has died or hung, until it is needed again.
    server: Option<Server>,
}

impl Eclipse {
    /// Starts jdtls, and waits until it has carried out a first refactoring rightly.
    pub fn start(installation: &Installation, setup: &EngineSetup) -> Result<Eclipse, Fault> {
        let mut installation = installation.absolute();
        installation.cache.take_if(|_| setup.is_cache_off);
        let plugins = Plugins::read(&installation.jdtls)?;
        let timeout = setup.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let server = Some(Server::start(&installation, &plugins, timeout)?);
        Ok(Eclipse { installation, plugins, timeout, server })
    }
}

impl Engine for Eclipse {
    fn version(&self) -> String {
        self.plugins.versions()
    }

    fn program_files(&self) -> Vec<PathBuf> {
        self.plugins.with_refactorings()
    }

    fn bounds_its_memory(&self) -> bool {
        true
    }

    /// The slowest requests take about a second on a busy machine.
    fn batch_size(&self) -> usize {
        8
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        let question = match Question::new(program, request) {
            Ok(question) => question,
            Err(reason) => return Ok(Outcome::Unsupported(reason.to_string())),
        };
        loop {
            let is_fresh = self.server.is_none();
            let mut server = match self.server.take() {
                Some(server) => server,
                None => Server::start(&self.installation, &self.plugins, self.timeout)?,
            };
            match server.ask(&question) {
                Ok(outcome) => {
                    self.server = Some(server);
                    return Ok(outcome);
                }
                // An earlier request may be what killed it, so ask a new server before blaming this one.
                Err(Outcome::Crashed { .. }) if !is_fresh => {}
                Err(outcome) => return Ok(outcome),
            }
        }
    }
}
