//! What builds a command's programs: the language's own toolchain, or else rustc.

use astgen_cargo::Rustc;
use astgen_core::{Compiler, Fault, Language, Toolchain};
use astgen_hunt::Error;
use astgen_process::Deadline;

/// The compilers of one command.
pub(crate) struct Compilers {
    /// For Rust. It builds in batches.
    pub(crate) rustc: Option<Rustc>,
    /// Builds each program by itself.
    pub(crate) alone: Box<dyn Compiler>,
    /// For another language, if it has a quicker way.
    batched: Option<Box<dyn Compiler>>,
    pub(crate) version: String,
    /// Ends rustc's builds.
    pub(crate) deadline: Deadline,
}

impl Compilers {
    /// With `jobs`, that many programs may be built alone at once.
    pub(crate) fn find(language: &dyn Language, jobs: usize) -> Result<Compilers, Fault> {
        let deadline = Deadline::default();
        if let Some(Toolchain { compiler, version, batched, .. }) = language.toolchain()? {
            return Ok(Compilers { rustc: None, alone: compiler, batched, version, deadline });
        }
        let rustc = Rustc::find()?.with_deadline(deadline.clone());
        let (alone, version) = (Box::new(rustc.alone(jobs)), rustc.version().to_owned());
        Ok(Compilers { rustc: Some(rustc), alone, batched: None, version, deadline })
    }

    /// The quickest.
    pub(crate) fn batched(&self) -> &dyn Compiler {
        let rustc = self.rustc.as_ref().map(|it| it as &dyn Compiler);
        rustc.or(self.batched.as_deref()).unwrap_or(&*self.alone)
    }

    /// Refuses `flags`, which read Rust, for another language.
    pub(crate) fn require_rust(&self, flags: &str) -> Result<(), Error> {
        match self.rustc {
            Some(_) => Ok(()),
            None => Err(Error::Usage(format!("astgen reads only Rust with {flags}"))),
        }
    }
}
