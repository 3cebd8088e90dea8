//! The root of a batch's crate. It forks to run the programs, which costs a fraction of starting the
//! executable again, and gives each what [`process::run`] would.
//!
//! Programs that can only compute and print run one after the other in one child. If one of them ends
//! that child, the status is that program's, and a new child goes on with the next.

use std::{fs, os::unix::process::ExitStatusExt, path::Path, process::ExitStatus};

use astgen_core::{Fault, Program, Run};
use astgen_process::Deadline;
use itertools::Itertools;

use super::{
    process::{self, CPU_SECONDS, LIMITS, WALL_SECONDS},
    unusable,
};

/// The static that tells a container which of its programs is running.
pub(super) const POSITION: &str = "__case_position";

/// The modules of std through which safe code can neither reach the system nor leave state behind.
const SELF_CONTAINED: &[&str] = &[
    "array",
    "borrow",
    "boxed",
    "cell",
    "clone",
    "cmp",
    "collections",
    "convert",
    "default",
    "fmt",
    "iter",
    "marker",
    "mem",
    "num",
    "ops",
    "option",
    "rc",
    "result",
    "slice",
    "str",
    "string",
    "vec",
];

/// How to run one program of a batch.
pub(super) struct Entry {
    /// The path of the module with its `main`.
    module: String,
    /// What to set [`POSITION`] to.
    position: usize,
    needs_own_process: bool,
}

impl Entry {
    pub(super) fn new(program: &Program, module: String, position: usize) -> Entry {
        let needs_own_process = !program.files().all(|(_, text)| is_self_contained(text));
        Entry { module, position, needs_own_process }
    }
}

/// Whether code can do no more than compute, print and die. A word in a comment or a string counts
/// against it too, which costs only time.
fn is_self_contained(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '\'');
    let mut words = words.filter(|word| !word.is_empty());
    let has_state = |word: &str| ["static", "thread_local", "unsafe"].contains(&word);
    let stays_inside = |(at, library): (usize, &str)| {
        let path = text[at + library.len()..].strip_prefix("::").unwrap_or_default();
        let module = path.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        module.is_some_and(|it| SELF_CONTAINED.contains(&it))
    };
    // A character literal may stand right before a word, and only a lifetime starts with its quote.
    !words.any(|word| word != "'static" && word.split('\'').any(has_state))
        && ["std", "core", "alloc"].iter().flat_map(|it| text.match_indices(*it)).all(stays_inside)
}

pub(super) fn source(entries: &[Entry]) -> String {
    let mains = entries.iter().map(|it| format!("{}::main", it.module)).join(",");
    let (count, positions) = (entries.len(), entries.iter().map(|it| it.position).join(","));
    let own_process = entries.iter().map(|it| it.needs_own_process).join(",");
    let set_limit = |(resource, value)| format!("setrlimit({resource}, &[{value}, {value} + 1]);");
    // That limit would add up the programs of one child, so those get a timer each.
    let (cpu_limit, limits): (Vec<_>, Vec<_>) =
        LIMITS.into_iter().partition(|it| it.0 == libc::RLIMIT_CPU as i32);
    let [cpu_limit, limits] = [cpu_limit, limits].map(|it| it.into_iter().map(set_limit).join(""));
    let (kill, cpu_timer, here) = (libc::SIGKILL, libc::ITIMER_PROF, libc::SEEK_CUR);
    // Each child has a process group of its own, so ending the batch would not end it.
    let die_with_batch = astgen_process::DIE_WITH_PARENT;
    // It calls C, since each generic function of std that it used would be compiled for every batch.
    // Each status takes eight bytes of its output, so the length of that says how far a child came.
    format!(
        r#"static mut {POSITION}: usize = 0;
static MAINS: [fn(); {count}] = [{mains}];
static POSITIONS: [usize; {count}] = [{positions}];
static OWN_PROCESS: [bool; {count}] = [{own_process}];
unsafe extern "C" {{
    fn snprintf(text: &mut [u8; 32], size: usize, format: &[u8; 8], ...) -> i32;
    fn dprintf(file: i32, format: &[u8; 5], ...) -> i32;
    fn creat(path: &[u8; 32], mode: u32) -> i32;
    fn mkdir(path: &[u8; 32], mode: u32) -> i32;
    fn rmdir(path: &[u8; 32]) -> i32;
    fn chdir(path: &[u8; 32]) -> i32;
    fn close(file: i32) -> i32;
    fn lseek(file: i32, offset: isize, from: i32) -> isize;
    fn fork() -> i32;
    fn setpgid(process: i32, group: i32) -> i32;
    fn dup(file: i32) -> i32;
    fn dup2(from: i32, to: i32) -> i32;
    fn setrlimit(resource: i32, limit: &[u64; 2]) -> i32;
    fn setitimer(which: i32, times: &[isize; 4], old: usize) -> i32;
    fn alarm(seconds: u32) -> u32;
    fn waitpid(process: i32, status: &mut i32, options: i32) -> i32;
    fn kill(process: i32, signal: i32) -> i32;
}}
fn switch_to(at: usize) -> bool {{
    let mut path = [0; 32];
    unsafe {{
        snprintf(&mut path, 32, b"%zu.out\0", at);
        let file = creat(&path, 0o600);
        {POSITION} = POSITIONS[at];
        file >= 0 && dup2(file, 1) == 1 && close(file) == 0
    }}
}}
fn main() {{
    let (mut at, mut folder, mut status, report) = (0, [0; 32], 0, unsafe {{ dup(1) }});
    while at < {count} {{
        unsafe {{
            snprintf(&mut folder, 32, b"%zu.dir\0", at);
            if !switch_to(at) || OWN_PROCESS[at] && mkdir(&folder, 0o700) < 0 {{ return }}
            let child = fork();
            if child == 0 {{
                setpgid(0, 0);
                {die_with_batch}
                {limits}
                if OWN_PROCESS[at] {{
                    close(report);
                    chdir(&folder);
                    {cpu_limit}
                    alarm({WALL_SECONDS});
                    return MAINS[at]();
                }}
                loop {{
                    setitimer({cpu_timer}, &[0, 0, {CPU_SECONDS}, 0], 0);
                    MAINS[at]();
                    let _ = std::io::Write::flush(&mut std::io::stdout());
                    dprintf(report, b"%7d \0", 0);
                    at += 1;
                    if at == {count} || OWN_PROCESS[at] || !switch_to(at) {{ return }}
                }}
            }}
            if child < 0 || waitpid(child, &mut status, 0) != child {{ return }}
            if OWN_PROCESS[at] {{
                kill(-child, {kill});
                rmdir(&folder);
            }}
            if OWN_PROCESS[at] || status != 0 {{ dprintf(report, b"%7d \0", status); }}
            let done = lseek(report, 0, {here}) / 8;
            if done <= at as isize {{ return }}
            at = done as usize;
        }}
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_leaves_nothing_behind_shares_a_process() {
        for text in ["fn f(_: &'static dyn std::fmt::Debug) { panic!() }", "use core::ops::Add;"] {
            assert!(is_self_contained(text), "{text}");
        }
        for text in [
            "std::process::exit(0)",
            "use std::{fmt, env};",
            "use std as s;",
            "r#std :: fmt",
            "std::strange::f()",
            "core::sync::atomic::AtomicU8::new(0)",
            "static S: u8 = 0;",
            "m!('a'static S: u8 = 0;)",
            "thread_local! {}",
            "unsafe {}",
        ] {
            assert!(!is_self_contained(text), "{text}");
        }
    }
}
