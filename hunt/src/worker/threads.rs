//! The threads of a run. Each is called a job, and owns a set of workers.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use itertools::Itertools;

use crate::error::{Error, catch_bug};

/// Parsing and walking syntax trees recurses as deep as the programs nest.
const STACK_BYTES: usize = 64 << 20;

/// Runs `work` on each of `inputs`, each on a thread of its own.
pub(crate) fn in_parallel<I: Send, T: Send>(
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    thread::scope(|scope| {
        let spawn = |input| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || catch_bug(|| work(input)))
        };
        let threads: Vec<_> = inputs
            .into_iter()
            .map(spawn)
            .try_collect()
            .map_err(|error| Error::Bug(format!("cannot start a thread: {error}")))?;
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Runs `work` on this thread while another does `wait`, which must need little stack.
pub(crate) fn meanwhile<T, E: Send>(
    wait: impl FnOnce() -> Result<(), E> + Send,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    thread::scope(|scope| {
        let (waiter, worked) = (scope.spawn(wait), work());
        waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(worked)
    })
}

/// Ignores poisoning, since a job that panics stops the run anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
