//! What Linux says of a process and all that it has started. Elsewhere it is all zero.

use std::{fs, path::PathBuf, time::Duration};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) resident_bytes: u64,
    /// How long its threads have been ready to run and had no core.
    pub(crate) waited: Duration,
}

impl Usage {
    pub(crate) fn of(process: u32) -> Usage {
        let (mut usage, mut pending) = (Usage::default(), vec![process]);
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
            usage.resident_bytes += page * number(folder.join("statm"), 1);
            for thread in fs::read_dir(folder.join("task"))
                .into_iter()
                .flatten()
                .flatten()
                .map(|it| it.path())
            {
                usage.waited += Duration::from_nanos(number(thread.join("schedstat"), 1));
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                pending.extend(children.split_whitespace().filter_map(|it| it.parse::<u32>().ok()));
            }
        }
        usage
    }
}
