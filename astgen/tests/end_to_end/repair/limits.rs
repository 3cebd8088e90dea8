//! Builds and Z3 end at their limits and on Ctrl-C, and leave no process behind.

use std::{
    fs::{self, File},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use super::{package, read};
use crate::{Desk, Ran};

const NEEDS_Z3: &str = "#[test] fn t() { let (a, b) = (1, 1); \
                        assert_eq!(product::triple(3), a + b); assert_eq!(product::triple(1), a - b); }";

/// A package with a build script that never ends, and that holds a lock on `alive` while it lives.
fn endless_build() -> Desk {
    let desk = package(NEEDS_Z3);
    desk.write("alive", "");
    desk.write(
        "build.rs",
        r#"fn main() {
            let alive = std::fs::File::open("alive").unwrap();
            alive.lock().unwrap();
            std::fs::write("begun", "").unwrap();
            loop { std::thread::park() }
        }"#,
    );
    desk
}

/// Sends Ctrl-C's signal to `command` once the file `begun` is there, and gives its exit status.
fn interrupt(desk: &Desk, command: &mut Command) -> Option<i32> {
    let mut astgen = command.stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("begun").exists() {
        assert_eq!(astgen.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    // SAFETY: a plain system call, on our own child.
    unsafe { libc::kill(astgen.id().cast_signed(), libc::SIGINT) };
    astgen.wait().unwrap().code()
}

#[test]
fn a_build_that_never_ends_is_cut_off() {
    let desk = endless_build();
    desk.astgen("repair --build-timeout 2s").fails(3, "the build does not end within 2s");
}

#[test]
fn ctrl_c_ends_a_build_and_its_processes() {
    let desk = endless_build();
    assert_eq!(interrupt(&desk, &mut desk.command("repair --apply")), Some(130));
    // This waits for as long as the build script lives.
    File::open(desk.path("alive")).unwrap().lock().unwrap();
    assert!(!desk.path("Cargo.lock").exists());
}

#[test]
fn a_solver_that_never_answers_ends_on_ctrl_c_and_at_its_limit() {
    let desk = package(NEEDS_Z3);
    desk.write("z3", "#!/bin/sh\ntouch begun\nexec sleep 100000");
    fs::set_permissions(desk.path("z3"), fs::Permissions::from_mode(0o755)).unwrap();
    let repair = || desk.command("repair --apply --z3 ./z3");
    assert_eq!(interrupt(&desk, &mut repair()), Some(130));
    Ran::of(repair().args(["--timeout=5s", "--build-timeout=10m"]))
        .fails(1, "Z3 gave no answer within 5s");
    assert_eq!(read(&desk, "tests/all.rs"), NEEDS_Z3);
}

#[test]
fn a_compiler_that_never_ends_is_cut_off_and_ends_on_ctrl_c() {
    let desk = package(NEEDS_Z3);
    desk.write("rustc", "#!/bin/sh\ntouch begun\nexec sleep 100000");
    fs::set_permissions(desk.path("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    for variable in ["RUSTC", "RUSTC_WRAPPER"] {
        let mut command = desk.command("repair");
        assert_eq!(interrupt(&desk, command.env(variable, desk.path("rustc"))), Some(130));
        Ran::of(desk.command("repair --build-timeout 2s").env(variable, desk.path("rustc")))
            .fails(3, "the build does not end within 2s");
        fs::remove_file(desk.path("begun")).unwrap();
    }
}

#[test]
fn ctrl_c_takes_back_a_write_that_is_not_yet_confirmed() {
    let tests = "#[test] fn t() { assert_eq!(product::triple(1), 100); }";
    let desk = package(tests);
    desk.write(
        "tests/waits.rs",
        r#"#[test] fn until_stopped_once_the_repair_is_written() {
            if !std::fs::read_to_string("tests/all.rs").unwrap().contains("100") {
                std::fs::write("begun", "").unwrap();
                loop { std::thread::park() }
            }
        }"#,
    );
    assert_eq!(interrupt(&desk, &mut desk.command("repair --apply")), Some(130));
    assert_eq!(read(&desk, "tests/all.rs"), tests);
}
