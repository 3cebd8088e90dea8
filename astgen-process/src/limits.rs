//! When a child is cut off.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use crate::{
    deadline::Deadline,
    platform::{self, Usage},
};

/// On a busy machine, `working_time` may stretch to this many times its length on the clock.
const MOST_STRETCH: u32 = 20;
/// If two checks lie further apart than this, the machine was asleep, and that time does not count.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// The limits on a command, or on one request to a process that stays. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// Time on the clock.
    pub time: Option<Duration>,
    /// Time on the clock, less what the process has spent waiting for a free core.
    pub working_time: Option<Duration>,
    /// Resident memory of the process and all that it has started.
    pub memory_bytes: Option<u64>,
    /// Set when the user asks to stop.
    pub stop: Arc<AtomicBool>,
    /// The end of the run's time.
    pub deadline: Deadline,
}

/// Why a child was cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// The user asked to stop.
    Interrupted,
    /// The deadline passed.
    Deadline,
    /// It took more than `time` or `working_time`.
    Time,
    /// It took more than `memory_bytes`.
    Memory,
    /// It reached a limit of the caller's own.
    Caller,
}

impl Limits {
    /// Why the whole run is over, if it is. That says nothing about any one child.
    pub(crate) fn end_of_run(&self) -> Option<Cutoff> {
        if self.stop.load(Ordering::Relaxed) {
            return Some(Cutoff::Interrupted);
        }
        self.deadline.has_passed().then_some(Cutoff::Deadline)
    }
}

/// Holds one process to its [`Limits`], from the moment at which this was made.
#[derive(Debug)]
pub struct Monitor<'a> {
    process: u32,
    limits: &'a Limits,
    start: Instant,
    last_check: Option<(Instant, Option<Usage>)>,
    /// Time on the clock while the machine was awake.
    awake: Duration,
    /// The part of that in which the process was not waiting for a core.
    working: Duration,
}

impl<'a> Monitor<'a> {
    pub(crate) fn new(process: u32, limits: &'a Limits) -> Self {
        let (awake, working) = Default::default();
        Monitor { process, limits, start: Instant::now(), last_check: None, awake, working }
    }

    /// The limit that has been reached, if any. Call it several times a second.
    pub fn check(&mut self) -> Option<Cutoff> {
        let Limits { time, working_time, memory_bytes, .. } = *self.limits;
        if let Some(cutoff) = self.limits.end_of_run() {
            return Some(cutoff);
        }
        let usage = (working_time.is_some() || memory_bytes.is_some()).then(|| self.measure());
        if usage.flatten().zip(memory_bytes).is_some_and(|(it, most)| it.resident_bytes > most) {
            return Some(Cutoff::Memory);
        }
        let is_late = time.is_some_and(|most| self.start.elapsed() > most)
            || working_time.is_some_and(|most| {
                self.working > most || self.awake > most.saturating_mul(MOST_STRETCH)
            });
        is_late.then_some(Cutoff::Time)
    }

    /// Advances the two times. The first call reads no usage, since reading it is slow and most
    /// requests are over before the second.
    fn measure(&mut self) -> Option<Usage> {
        let usage = self.last_check.map(|_| platform::usage(self.process));
        let (then, before) = self.last_check.replace((Instant::now(), usage))?;
        let waited =
            before.zip(usage).map(|(before, now)| now.waited.saturating_sub(before.waited));
        let passed = then.elapsed().min(LONGEST_GAP);
        self.awake += passed;
        self.working += passed.saturating_sub(waited.unwrap_or_default());
        usage
    }
}
