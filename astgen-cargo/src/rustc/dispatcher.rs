//! The root of a batch's crate. It forks once for each program, which costs a fraction of starting
//! the executable again, and gives each what [`process::run`] would.

use std::{fs, os::unix::process::ExitStatusExt, path::Path, process::ExitStatus};

use astgen_core::{Fault, Run};
use astgen_process::Deadline;
use itertools::Itertools;

use super::{
    process::{self, LIMITS, WALL_SECONDS},
    unusable,
};

/// The static that tells a container which of its programs is running.
pub(super) const POSITION: &str = "__case_position";

/// Each of `entries` is the path of a module with a `main`, and the position to call it with.
pub(super) fn source(entries: &[(String, usize)]) -> String {
    let mains = entries.iter().map(|(module, _)| format!("{module}::main")).join(",");
    let (count, positions) =
        (entries.len(), entries.iter().map(|(_, position)| position).join(","));
    let limits =
        LIMITS.map(|(resource, value)| format!("setrlimit({resource}, &[{value}, {value} + 1]);"));
    let (limits, kill) = (limits.concat(), libc::SIGKILL);
    // Each program has a process group of its own, so ending the batch would not end it.
    let die_with_batch = astgen_process::DIE_WITH_PARENT;
    // It calls C, since each generic function of std that it used would be compiled for every batch.
    format!(
        r#"static mut {POSITION}: usize = 0;
static MAINS: [fn(); {count}] = [{mains}];
static POSITIONS: [usize; {count}] = [{positions}];
unsafe extern "C" {{
    fn snprintf(text: &mut [u8; 32], size: usize, format: &[u8; 8], ...) -> i32;
    fn dprintf(file: i32, format: &[u8; 4], ...) -> i32;
    fn creat(path: &[u8; 32], mode: u32) -> i32;
    fn mkdir(path: &[u8; 32], mode: u32) -> i32;
    fn rmdir(path: &[u8; 32]) -> i32;
    fn chdir(path: &[u8; 32]) -> i32;
    fn close(file: i32) -> i32;
    fn fork() -> i32;
    fn setpgid(process: i32, group: i32) -> i32;
    fn dup2(from: i32, to: i32) -> i32;
    fn setrlimit(resource: i32, limit: &[u64; 2]) -> i32;
    fn alarm(seconds: u32) -> u32;
    fn waitpid(process: i32, status: &mut i32, options: i32) -> i32;
    fn kill(process: i32, signal: i32) -> i32;
}}
fn main() {{
    let (mut at, mut path, mut status) = (0, [0; 32], 0);
    while at < {count} {{
        unsafe {{
            snprintf(&mut path, 32, b"%zu.out\0", at);
            let output = creat(&path, 0o600);
            snprintf(&mut path, 32, b"%zu.dir\0", at);
            let child = if output < 0 || mkdir(&path, 0o700) < 0 {{ return }} else {{ fork() }};
            if child == 0 {{
                {POSITION} = POSITIONS[at];
                setpgid(0, 0);
                {die_with_batch}
                chdir(&path);
                dup2(output, 1);
                {limits}
                alarm({WALL_SECONDS});
                return MAINS[at]();
            }}
            if child < 0 || waitpid(child, &mut status, 0) != child {{ return }}
            kill(-child, {kill});
            close(output);
            rmdir(&path);
            dprintf(1, b"%d \0", status);
        }}
        at += 1;
    }}
}}
"#
    )
}

/// Runs each of the `members` programs of `executable`, in order.
pub(super) fn run(
    executable: &Path,
    members: usize,
    deadline: &Deadline,
) -> Result<Vec<Run>, Fault> {
    let said = process::dispatch(executable, deadline)?;
    let statuses = said
        .split_whitespace()
        .filter_map(|it| it.parse().ok())
        .map(ExitStatus::from_raw)
        .collect_vec();
    if statuses.len() != members {
        return Err(unusable(std::io::Error::other("a batch of programs could not be run")));
    }
    let read = |(at, status)| {
        process::outcome(status, || fs::read(executable.with_file_name(format!("{at}.out"))))
    };
    statuses.into_iter().enumerate().map(read).try_collect().map_err(unusable)
}
