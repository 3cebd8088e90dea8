//! Through what every Unix has.

use std::{
    env, io,
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::Usage;
use crate::resources::limit_resources;

/// Rust source that would end a generated program with its parent. Here its alarm has to do.
#[cfg(not(target_os = "linux"))]
pub const DIE_WITH_PARENT: &str = "";

/// The variable that would have jemalloc ask for huge pages, which only Linux gives.
#[cfg(not(target_os = "linux"))]
pub const HUGE_PAGES: Option<(&str, &str)> = None;

/// Limits are checked many times a second, and each listing starts a process.
const LISTING_AGE: Duration = Duration::from_secs(1);

/// The id of each process, that of its parent, and its resident KiB.
type Listing = Vec<[u64; 3]>;

static LAST: Mutex<Option<(Instant, Listing)>> = Mutex::new(None);

/// Whether the calling thread is known to be the only one, which it never is here.
#[cfg_attr(target_os = "linux", expect(unreachable_pub))]
pub fn is_only_thread() -> bool {
    false
}

/// A path that starts this program again.
#[cfg_attr(target_os = "linux", expect(unreachable_pub))]
pub fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

pub(crate) fn limit_cpu_before_start(command: &mut Command, seconds: u64) {
    limit_resources(command, &[(libc::RLIMIT_CPU as i32, seconds)], None);
}

/// Does nothing, since no process can set the limits of another.
pub(crate) fn limit_cpu_after_start(_: u32, _: u64) {}

pub(crate) fn usage(process: u32) -> Usage {
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(time, _)| time.elapsed() > LISTING_AGE);
    let (_, listing) = last.get_or_insert_with(|| (Instant::now(), list().unwrap_or_default()));
    let (mut usage, mut pending) = (Usage::default(), vec![u64::from(process)]);
    while let Some(next) = pending.pop() {
        for &[id, parent, resident] in &*listing {
            usage.resident_bytes += if id == next { resident << 10 } else { 0 };
            pending.extend((parent == next && id != next).then_some(id));
        }
    }
    usage
}

fn list() -> io::Result<Listing> {
    let mut ps = Command::new("ps");
    let output =
        ps.args(["-A", "-o", "pid=", "-o", "ppid=", "-o", "rss="]).stdin(Stdio::null()).output()?;
    let row = |line: &str| {
        line.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>().ok()?.try_into().ok()
    };
    Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(row).collect())
}
