//! Limits that the kernel enforces, and that show as a signal in the child's status.

use std::{os::unix::process::CommandExt, process::Command};

/// Has `command` start under `limits`, each an `RLIMIT_*` with its value, and get `SIGALRM` after
/// `alarm_seconds`, if given.
pub fn limit_resources(command: &mut Command, limits: &[(i32, u64)], alarm_seconds: Option<u32>) {
    let limits = limits.to_vec();
    // SAFETY: between fork and exec, the closure only makes system calls.
    unsafe {
        command.pre_exec(move || {
            for &(resource, value) in &limits {
                // It fails only where the limit is lower already.
                libc::setrlimit(
                    resource as _,
                    &libc::rlimit { rlim_cur: value, rlim_max: value + 1 },
                );
            }
            libc::alarm(alarm_seconds.unwrap_or(0));
            Ok(())
        });
    }
}
