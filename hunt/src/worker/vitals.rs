//! What Linux says of a worker and all that it has started. Elsewhere it is all zero.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vitals {
    pub(super) resident_bytes: u64,
    /// How long its threads have been ready to run and had no core.
    pub(super) starved: Duration,
}

impl Vitals {
    pub(super) fn of(process: u32) -> Vitals {
        let (mut vitals, mut pending) = (Vitals::default(), vec![process]);
        let number = |path: PathBuf, at: usize| {
            fs::read_to_string(path)
                .ok()
                .and_then(|it| it.split_whitespace().nth(at)?.parse().ok())
                .unwrap_or(0u64)
        };
        // SAFETY: a plain query.
        let page = u64::try_from(unsafe { libc::sysconf(libc::_SC_PAGESIZE) }).unwrap_or_default();
        while let Some(id) = pending.pop() {
            let folder = PathBuf::from(format!("/proc/{id}"));
            vitals.resident_bytes += page * number(folder.join("statm"), 1);
            for thread in fs::read_dir(folder.join("task"))
                .into_iter()
                .flatten()
                .flatten()
                .map(|it| it.path())
            {
                vitals.starved += Duration::from_nanos(number(thread.join("schedstat"), 1));
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                pending.extend(children.split_whitespace().filter_map(|it| it.parse::<u32>().ok()));
            }
        }
        vitals
    }
}

/// Times a request, less what the machine has kept the worker waiting.
#[derive(Default)]
pub(super) struct Clock {
    last: Option<(Instant, Option<Vitals>)>,
    pub(super) all: Duration,
    pub(super) own: Duration,
}

impl Clock {
    /// The vitals of `process`, unless the request has only just begun, as most have when they end.
    pub(super) fn tick(&mut self, process: u32) -> Option<Vitals> {
        // Between two ticks this far apart, we were not running ourselves: the machine slept.
        const LONGEST_TICK: Duration = Duration::from_secs(1);
        let vitals = self.last.map(|_| Vitals::of(process));
        let (then, before) = self.last.replace((Instant::now(), vitals))?;
        let starved =
            before.zip(vitals).map(|(before, now)| now.starved.saturating_sub(before.starved));
        let passed = then.elapsed().min(LONGEST_TICK);
        (self.all, self.own) =
            (self.all + passed, self.own + passed.saturating_sub(starved.unwrap_or_default()));
        vitals
    }
}
