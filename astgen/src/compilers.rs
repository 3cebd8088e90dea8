//! What builds a command's programs: the language's own toolchain, or else rustc.

use std::{
    iter,
    panic::resume_unwind,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use astgen_cargo::Rustc;
use astgen_core::{Compiler, Execution, Fault, Language, Program, Toolchain};
use astgen_hunt::Error;
use astgen_process::Deadline;
use itertools::Itertools;

/// The compilers of one command.
pub(crate) struct Compilers {
    /// For Rust. It builds in batches.
    pub(crate) rustc: Option<Rustc>,
    /// Builds each program by itself.
    pub(crate) alone: Box<dyn Compiler>,
    /// For another language, if it has a quicker way.
    batched: Option<Box<dyn Compiler>>,
    pub(crate) version: String,
    /// Ends the builds.
    pub(crate) deadline: Deadline,
}

impl Compilers {
    /// With `jobs`, that many programs may be built alone at once.
    pub(crate) fn find(language: &dyn Language, jobs: usize) -> Result<Compilers, Fault> {
        let deadline = Deadline::default();
        if let Some(Toolchain { compiler, version, batched, .. }) = language.toolchain()? {
            // A language's only compiler may gain from getting many programs at once.
            let alone = match batched {
                Some(_) => Box::new(InParallel { compiler, jobs, deadline: deadline.clone() }),
                None => compiler,
            };
            return Ok(Compilers { rustc: None, alone, batched, version, deadline });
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

    /// Whether the language has a compiler for the search because its real one is slow.
    pub(crate) fn confirms_slowly(&self) -> bool {
        self.batched.is_some()
    }

    /// Refuses `flags`, which read Rust, for another language.
    pub(crate) fn require_rust(&self, flags: &str) -> Result<(), Error> {
        match self.rustc {
            Some(_) => Ok(()),
            None => Err(Error::Usage(format!("astgen reads only Rust with {flags}"))),
        }
    }
}

/// Gives `compiler` one program at a time, on each of `jobs` threads, until the deadline.
struct InParallel {
    compiler: Box<dyn Compiler>,
    jobs: usize,
    deadline: Deadline,
}

impl Compiler for InParallel {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        let next = AtomicUsize::new(0);
        let job = || {
            let mut done = Vec::new();
            let positions = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for (at, program) in positions.map_while(|at| Some((at, programs.get(at)?))) {
                if self.deadline.has_passed() {
                    return Err(Fault::OutOfTime);
                }
                done.push((at, self.compiler.execute(&[program])?));
            }
            Ok(done)
        };
        let done: Vec<_> = thread::scope(|scope| {
            let threads =
                (0..self.jobs.min(programs.len())).map(|_| scope.spawn(job)).collect_vec();
            let join = |it: thread::ScopedJoinHandle<'_, _>| {
                it.join().unwrap_or_else(|panic| resume_unwind(panic))
            };
            threads.into_iter().map(join).flatten_ok().try_collect()
        })?;
        Ok(done.into_iter().sorted_by_key(|it| it.0).flat_map(|it| it.1).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use astgen_core::{Ending, Run};

    use super::*;

    struct Echo;

    impl Compiler for Echo {
        fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
            thread::yield_now();
            Ok(programs
                .iter()
                .map(|it| Ok(Run::new(it.root().to_owned(), Ending::Exited(0))))
                .collect())
        }
    }

    #[test]
    fn builds_in_parallel_keep_their_order_and_end_at_the_deadline() {
        let compiler =
            InParallel { compiler: Box::new(Echo), jobs: 3, deadline: Deadline::default() };
        let programs = (0..50).map(|it| Program::new(it.to_string(), "", "")).collect_vec();
        let programs = programs.iter().collect_vec();
        assert_eq!(compiler.execute(&programs).unwrap(), Echo.execute(&programs).unwrap());
        compiler.deadline.set(Some(Instant::now()));
        assert!(matches!(compiler.execute(&programs), Err(Fault::OutOfTime)));
    }
}
