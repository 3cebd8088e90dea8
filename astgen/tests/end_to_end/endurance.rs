//! The cache, and faults of the machine and of the programs.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use itertools::Itertools;

use crate::{Desk, Ran, text};

/// A run of a tool that is `script`, on five programs, with `rustc` in front of the real one.
fn run(desk: &Desk, script: &str, rustc: &str, flags: &str) -> Command {
    desk.write("five.toml", "template = '$0fn main() { print!(\"#word\"); }'\ndimensions.word = { a = 'a', b = 'b', c = 'c', d = 'd', e = 'e' }");
    desk.write("tool.sh", script);
    desk.write("astgen.toml", "engines.tool.cmd = 'sh tool.sh {file}'");
    desk.write(
        "rustc",
        &format!("#!/bin/sh\ndesk='{}'\n{rustc}\nexec rustc \"$@\"", desk.path("").display()),
    );
    fs::set_permissions(desk.path("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir_all(desk.path("tmp")).unwrap();
    let mut command =
        desk.command(&format!("run rewrite --generator five.toml --engine tool {flags}"));
    command.env("RUSTC", desk.path("rustc")).env("TMPDIR", desk.path("tmp"));
    command
}

const APPEND: &str = "echo >> \"$1\"";

fn verdicts(desk: &Desk) -> String {
    desk.json("astgen.out/summary.json")["refactorings"][0]["verdicts"].to_string().replace('"', "")
}

fn is_tidy(desk: &Desk) -> bool {
    fs::read_dir(desk.path("tmp")).unwrap().next().is_none()
}

fn is_sleeping(seconds: &str) -> bool {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut lines = processes.filter_map(|it| fs::read(it.path().join("cmdline")).ok());
    lines.contains(&format!("/bin/sleep\0{seconds}\0").into_bytes())
}

fn soon(holds: impl Fn() -> bool) -> bool {
    (0..2400).any(|_| {
        thread::sleep(Duration::from_millis(50));
        holds()
    })
}

#[test]
fn a_second_run_builds_only_what_the_engine_now_does_differently() {
    let desk = Desk::new();
    let builds = |script: &str, flags: &str| {
        desk.write("builds", "");
        Ran::of(&mut run(
            &desk,
            script,
            "case \"$*\" in *_root.rs) echo >> \"$desk/builds\";; esac",
            flags,
        ));
        (fs::read_to_string(desk.path("builds")).unwrap().len(), verdicts(&desk))
    };
    let sound = "{ok:5}".to_owned();
    assert_eq!(
        [builds(APPEND, ""), builds(APPEND, ""), builds(APPEND, "--no-cache")],
        [2, 0, 2].map(|it| (it, sound.clone()))
    );
    assert_eq!(builds("echo // >> \"$1\"", ""), (1, sound.clone()));
    assert_eq!(builds("sed -i s/print/eprint/ \"$1\"", "").1, "{behaviour-changed:5}");

    let cache = fs::read_dir(&desk.1).unwrap().exactly_one().unwrap().unwrap().path();
    fs::write(
        &cache,
        fs::read(&cache)
            .unwrap()
            .into_iter()
            .map(|it| if it == b'0' { b'1' } else { it })
            .collect_vec(),
    )
    .unwrap();
    assert_eq!([builds(APPEND, ""), builds(APPEND, "")], [2, 0].map(|it| (it, sound.clone())));
}

#[test]
fn a_result_that_loops_floods_or_forks_costs_only_its_case() {
    let desk = Desk::new();
    let script = r#"sed -i 's/print!("a")/loop {}/; s/print!("b")/loop { println!("{:999}", 1) }/
        s/print!("c")/&; std::process::Command::new("\/bin\/sleep").arg("987654").spawn()/; $a//' "$1""#;
    assert_eq!(Ran::of(&mut run(&desk, script, "", "")).status, 1);
    assert_eq!(verdicts(&desk), "{behaviour-changed:2,ok:3}");
    assert!(is_tidy(&desk) && !is_sleeping("987654"));
}

#[test]
fn a_crash_of_rustc_costs_its_case_and_its_loss_stops_the_run() {
    let desk = Desk::new();
    let crashes = "case \"$*\" in *.rs) grep -rqs --include=*.rs '\"c\"' . && kill -SEGV $$;; esac";
    assert_eq!(Ran::of(&mut run(&desk, APPEND, crashes, "")).status, 0);
    assert_eq!(verdicts(&desk), "{inconclusive:1,ok:4}");

    let vanishes = "case \"$*\" in *_root.rs) rm \"$desk/rustc\";; esac";
    Ran::of(&mut run(&desk, APPEND, vanishes, "--no-cache")).fails(3, "cannot run");
    assert!(is_tidy(&desk) && desk.json("astgen.out/summary.json")["complete"] == false);
    assert_eq!(Ran::of(&mut run(&desk, APPEND, "", "--resume")).status, 0);
    assert_eq!(verdicts(&desk), "{ok:5}");
}

#[test]
fn a_panic_is_found_after_a_flood_of_other_text() {
    let desk = Desk::new();
    let script = "{ seq 9999; printf \"thread 'main' panicked at a.rs:1:1:\\nlast words\\n\"; } >&2; exit 101";
    let ran = Ran::of(&mut run(&desk, script, "", "--case simplest"));
    assert!(ran.stdout.contains("last words"), "{}", ran.stdout);
}

#[test]
fn a_worker_that_is_killed_from_outside_costs_nothing() {
    let desk = Desk::new();
    let once = format!("mkdir killed 2> /dev/null && kill -KILL $PPID; {APPEND}");
    assert_eq!(Ran::of(&mut run(&desk, &once, "", "")).status, 0);
    assert!(verdicts(&desk) == "{ok:5}" && desk.path("killed").exists() && is_tidy(&desk));
}

#[test]
fn an_engine_that_is_kept_from_running_does_not_hang() {
    let desk = Desk::new();
    // For longer than its time limit, it has processes that wait for one crowded core.
    let script = format!(
        "grep -q '\"a\"' \"$1\" && taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') sh -c 'for n in 1 2 3; do timeout 2.5 sh -c \"while :; do :; done\" & done; wait'; {APPEND}"
    );
    assert_eq!(Ran::of(&mut run(&desk, &script, "", "--timeout 1s --case simplest")).status, 0);
    assert_eq!(Ran::of(&mut run(&desk, "sleep 2.5", "", "--timeout 1s --case simplest")).status, 1);
    assert_eq!(text(&desk.json("astgen.out/summary.json")["findings"][0]["verdict"]), "hang");
}

#[test]
fn what_a_killed_run_leaves_is_removed_by_the_next() {
    let desk = Desk::new();
    let mut child = run(&desk, "sleep 5", "", "").stderr(Stdio::piped()).spawn().unwrap();
    assert!(
        BufReader::new(child.stderr.take().unwrap())
            .lines()
            .any(|it| it.unwrap().starts_with("judging"))
    );
    let another = || {
        assert_eq!(
            Ran::of(desk.command("completions bash").env("TMPDIR", desk.path("tmp"))).status,
            0
        )
    };
    another();
    assert!(!is_tidy(&desk));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(soon(|| {
        another();
        is_tidy(&desk)
    }));
}

#[test]
fn a_disk_that_takes_nothing_stops_the_run() {
    let desk = Desk::new();
    Ran::of(run(&desk, APPEND, "", "").env("TMPDIR", "/proc")).fails(3, "set TMPDIR");
    Ran::of(&mut run(&desk, APPEND, "", "--out /proc/astgen.out"))
        .fails(3, "cannot write /proc/astgen.out");
    Ran::of(run(&desk, APPEND, "", "").env("ASTGEN_CACHE_DIR", "/proc/cache"))
        .fails(0, "warning: no cache in /proc/cache");
}

#[test]
fn a_disk_that_fills_up_stops_the_run_and_lets_it_resume() {
    let desk = Desk::new();
    // The loader splits its list at spaces, which the desk's path has.
    let library = desk.1.path().join("full.so");
    desk.write("full.rs", include_str!("full_disk.txt"));
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "--crate-type=cdylib", "-o"])
        .arg(&library)
        .arg(desk.path("full.rs"));
    assert!(rustc.status().unwrap().success());

    for (folder, message) in [("tmp", "set TMPDIR"), ("astgen.out", "cannot write astgen.out")] {
        desk.write("full", "");
        let script = format!(
            "grep -q '\"c\"' \"$1\" && fills=1; {APPEND}; [ $fills ] && printf %s \"$(pwd -P)/{folder}\" > full; true"
        );
        let mut filling = run(&desk, &script, "", "--no-cache");
        let ran = Ran::of(filling.env("LD_PRELOAD", &library).env("FULL", desk.path("full")));
        ran.fails(3, message);
        ran.fails(3, "No space left");
        assert!(is_tidy(&desk));
        let resumed = Ran::of(&mut run(&desk, APPEND, "", "--resume"));
        assert!(resumed.status == 0 && resumed.stdout.contains("tool has changed since"));
        assert_eq!(verdicts(&desk), "{ok:5}");
    }
}

#[test]
fn a_result_that_nests_too_deep_costs_only_its_case() {
    let desk = Desk::new();
    let script =
        format!("grep -q '\"a\"' \"$1\" && printf '%999999s' | tr ' ' '(' >> \"$1\"; {APPEND}");
    assert_eq!(Ran::of(&mut run(&desk, &script, "", "")).status, 1);
    assert_eq!(verdicts(&desk), "{bad-edit:1,ok:4}");
}

#[test]
fn no_process_outlives_a_command_that_is_killed() {
    let desk = Desk::new();
    desk.write("lib/Cargo.toml", "[package]\nname = 'waits'");
    desk.write("lib/src/lib.rs", "#[test] fn t() { std::process::Command::new(\"/bin/sleep\").arg(\"876542\").status().unwrap(); }");
    let mut repair = desk.command("repair --manifest-path lib/Cargo.toml");
    repair.env("TMPDIR", desk.path("tmp"));
    for (mut command, seconds) in
        [(run(&desk, "/bin/sleep 876541", "", ""), "876541"), (repair, "876542")]
    {
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let started = soon(|| is_sleeping(seconds));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(started && soon(|| !is_sleeping(seconds)), "{command:?}");
    }
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let desk = Desk::new();
    let fixture = |body: String| format!("// refactoring: flip-comma\nfn $0main() {{ {body}; }}");
    for (name, body) in [
        ("brackets", "(".repeat(100_000)),
        ("operators", "!".repeat(100_000)),
        ("calls", "a".to_owned() + &".b()".repeat(100_000)),
    ] {
        desk.write(name, &fixture(body));
        desk.astgen(&format!("check {name}")).fails(2, "nest more than 2000 deep");
    }
    desk.astgen("check /dev/zero").fails(2, "larger than 16 MiB");
    desk.write("astgen.toml", &format!("a = {}", "[".repeat(100_000)));
    desk.astgen("list").fails(2, "cannot use astgen.toml");
    assert_eq!(desk.astgen("completions bash").status, 0);
    fs::remove_file(desk.path("astgen.toml")).unwrap();

    desk.write("code/deep.rs", &"(".repeat(100_000));
    desk.astgen("run inline-call --on code").fails(2, "deep.rs: brackets and operators nest");
    fs::create_dir(desk.path("shard")).unwrap();
    std::os::unix::fs::symlink("/dev/zero", desk.path("shard/journal.jsonl")).unwrap();
    desk.astgen("merge shard").fails(2, "line 1 is longer than 64 MiB");
    desk.write("newer/.astgen", "2\n");
    desk.astgen("run rename-field --out newer").fails(2, "it has format 2");
}
