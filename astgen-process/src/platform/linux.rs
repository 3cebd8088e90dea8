//! Through `/proc` and `prctl`.

use std::{env, fs, io, path::PathBuf, process::Command, ptr, time::Duration};

use super::Usage;

/// Rust source, for a program that is being generated. After it, the process is killed when its parent
/// dies.
pub const DIE_WITH_PARENT: &str =
    r#"{ unsafe extern "C" { fn prctl(option: i32, ...) -> i32; } prctl(1, 9u64); }"#;

/// The variable and its value that have jemalloc, as in rustc, ask for huge pages. A process that
/// fills a hundred megabytes then has far fewer page faults.
pub const HUGE_PAGES: Option<(&str, &str)> = Some(("MALLOC_CONF", "thp:always,narenas:1"));

/// Whether the calling thread is known to be the only one.
pub fn is_only_thread() -> bool {
    fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1)
}

/// A path that starts this program again, even after a new build has replaced its file.
pub fn own_executable() -> io::Result<PathBuf> {
    let (named, kept) =
        (env::current_exe()?, PathBuf::from(format!("/proc/{}/exe", std::process::id())));
    Ok(if named.exists() || !kept.exists() { named } else { kept })
}

/// Does nothing. To run code before a child starts, `std` has to fork, and each page that this
/// process writes to afterwards costs a fault.
pub(crate) fn limit_cpu_before_start(_: &mut Command, _: u64) {}

pub(crate) fn limit_cpu_after_start(process: u32, seconds: u64) {
    let limit = libc::rlimit { rlim_cur: seconds, rlim_max: seconds + 1 };
    // SAFETY: a plain system call, on our unreaped child. It fails only where the limit is lower already.
    unsafe { libc::prlimit(process.cast_signed(), libc::RLIMIT_CPU, &limit, ptr::null_mut()) };
}

pub(crate) fn usage(process: u32) -> Usage {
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
        let threads = fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
        for thread in threads.map(|it| it.path()) {
            usage.waited += Duration::from_nanos(number(thread.join("schedstat"), 1));
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            pending.extend(children.split_whitespace().filter_map(|it| it.parse::<u32>().ok()));
        }
    }
    usage
}
