//! The time and the memory of one command of astgen, with all the processes that it starts.

use std::{
    env, fs,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use crate::{AS_ASTGEN, speed::cpu};

const POLL_TIME: Duration = Duration::from_millis(50);

pub(crate) fn report(arguments: &[String]) -> Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.args(arguments).env(AS_ASTGEN, "1").stdout(Stdio::null()).stderr(Stdio::null());
    let (start, mut child) = (Instant::now(), command.spawn()?);
    let (mut own, mut all) = (0, 0);
    while child.try_wait()?.is_none() {
        own = own.max(resident_kib(child.id()));
        all = all.max(with_descendants(child.id()).into_iter().map(resident_kib).sum());
        thread::sleep(POLL_TIME);
    }
    let status = child.wait()?;
    ensure!(matches!(status.code(), Some(0 | 1)), "astgen ended with {status}");
    let (wall, cpu) = (start.elapsed().as_secs_f64(), cpu(libc::RUSAGE_CHILDREN));
    let [own, all] = [own, all].map(|kib| kib * 1024 / 1_000_000);
    println!(
        "{wall:.1} s, {cpu:.1} s of CPU, at most {all} MB resident in all, and {own} MB in astgen itself"
    );
    Ok(())
}

/// Pages that processes share count once for each.
fn resident_kib(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let mut words = status.split_whitespace().skip_while(|it| *it != "VmRSS:");
    words.nth(1).and_then(|it| it.parse().ok()).unwrap_or(0)
}

/// A child that has not yet become its own program is left out, since it only mirrors its parent.
fn with_descendants(process: u32) -> Vec<u32> {
    let line = |id: u32| fs::read(format!("/proc/{id}/cmdline")).ok();
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect();
    let children = lists.split_whitespace().filter_map(|it| it.parse().ok());
    let started = children.filter(|&child| line(child) != line(process));
    started.flat_map(with_descendants).chain([process]).collect()
}
