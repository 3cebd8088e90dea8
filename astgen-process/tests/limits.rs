//! Each limit, on real processes.

use std::{
    io::Read,
    os::unix::process::ExitStatusExt,
    process::{Command, Stdio},
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use astgen_process::{Cutoff, Error, Limits, Process, limit_resources, run};

const SHORT: Duration = Duration::from_millis(50);

fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]);
    command
}

fn cutoff(limits: &Limits) -> Cutoff {
    Process::spawn(&mut shell("sleep 600")).unwrap().wait(limits).unwrap().status.unwrap_err()
}

#[test]
fn a_command_gives_its_status_and_both_streams() {
    let finished = run(&mut shell("echo out; echo err >&2; exit 3"), &Limits::default()).unwrap();
    assert_eq!(finished.status.unwrap().code(), Some(3));
    assert_eq!([finished.stdout, finished.stderr], ["out\n", "err\n"]);
}

#[test]
fn each_limit_is_named_when_it_cuts_a_child_off() {
    assert_eq!(cutoff(&Limits { time: Some(SHORT), ..Limits::default() }), Cutoff::Time);
    assert_eq!(cutoff(&Limits { working_time: Some(SHORT), ..Limits::default() }), Cutoff::Time);
    if cfg!(target_os = "linux") {
        assert_eq!(cutoff(&Limits { memory_bytes: Some(1), ..Limits::default() }), Cutoff::Memory);
    }
    let limits = Limits::default();
    limits.deadline.set(Some(Instant::now() + SHORT));
    assert_eq!(cutoff(&limits), Cutoff::Deadline);
    limits.stop.store(true, Ordering::Relaxed);
    assert_eq!(cutoff(&limits), Cutoff::Interrupted);
}

#[test]
fn the_end_of_the_run_is_an_error_and_a_slow_command_is_not() {
    let limits = Limits { time: Some(SHORT), ..Limits::default() };
    assert_eq!(run(&mut shell("sleep 600"), &limits).unwrap().status, None);
    limits.stop.store(true, Ordering::Relaxed);
    assert!(matches!(run(&mut shell("true"), &limits), Err(Error::Interrupted)));
    let missing = run(&mut Command::new("no-such-program"), &Limits::default());
    assert!(matches!(missing, Err(Error::Io { .. })));
}

#[test]
fn what_a_child_has_started_ends_with_it() {
    let mut command = shell("sleep 600 & echo started");
    let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped())).unwrap();
    let (_, mut output) = process.take_pipes().unwrap();
    assert!(process.wait(&Limits::default()).unwrap().status.unwrap().success());
    // The pipe closes only when `sleep` is gone.
    let mut said = String::new();
    output.read_to_string(&mut said).unwrap();
    assert_eq!(said, "started\n");
}

#[test]
fn the_kernel_ends_a_child_that_uses_up_its_cpu_time() {
    let mut command = shell("while :; do :; done");
    limit_resources(
        &mut command,
        &[(libc::RLIMIT_CPU as i32, 1), (libc::RLIMIT_CORE as i32, 0)],
        None,
    );
    let exit = Process::spawn(&mut command).unwrap().wait(&Limits::default()).unwrap();
    assert_eq!(exit.status.unwrap().signal(), Some(libc::SIGXCPU));
    assert!(exit.cpu_time > Duration::ZERO);
}

#[test]
fn a_child_that_leaves_its_process_group_is_still_cut_off() {
    let mut command = Command::new("timeout");
    let limits = Limits { time: Some(SHORT * 4), ..Limits::default() };
    assert_eq!(run(command.args(["600", "sleep", "600"]), &limits).unwrap().status, None);
}
