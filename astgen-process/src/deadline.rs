//! A time at which child processes are ended.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

/// Clones share the time, so moving it reaches every compiler and worker of a run.
#[derive(Clone, Debug, Default)]
pub struct Deadline(Arc<Mutex<Option<Instant>>>);

impl Deadline {
    /// Moves it to `time`, or lifts it.
    pub fn set(&self, time: Option<Instant>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = time;
    }

    /// Whether it is set, and lies in the past.
    pub fn has_passed(&self) -> bool {
        self.time().is_some_and(|time| time <= Instant::now())
    }

    fn time(&self) -> Option<Instant> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
