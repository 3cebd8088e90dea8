//! The LSP client under a server that misbehaves.

use std::{fs, process::Command, thread, time::Duration};

use serde_json::Value;
use tempfile::TempDir;

const BENCH: &str = env!("CARGO_BIN_EXE_astgen-bench");

/// Checks `fixtures`, then that no process and no temporary file is left, and nothing was written.
fn check(manner: &str, fixtures: &[String]) -> (Option<i32>, Vec<Value>, String) {
    let (desk, temporary) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let config = format!(
        "[engines.fake]\nlsp = [{BENCH:?}, 'misbehaving-server', {manner:?}]\nactions.flip-comma = {{ title = 'Tidy' }}"
    );
    fs::write(desk.path().join("astgen.toml"), config).unwrap();
    fs::write(desk.path().join("victim.rs"), "").unwrap();
    let mut command = Command::new(BENCH);
    command.current_dir(&desk).env("ASTGEN_BENCH_AS_ASTGEN", "1").env("TMPDIR", temporary.path());
    command.env("RUST_SRC_PATH", astgen_xtask::std_source().unwrap());
    command.args("check --json --engine fake --timeout 1s --oracles crash,compile".split(' '));
    for (number, fixture) in fixtures.iter().enumerate() {
        fs::write(desk.path().join(number.to_string()), fixture).unwrap();
        command.arg(number.to_string());
    }
    let output = command.output().unwrap();

    thread::sleep(Duration::from_millis(200));
    for id in fs::read_to_string(desk.path().join("server.pids")).unwrap().split_whitespace() {
        let state = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z "), "left running: {state}");
    }
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
    assert_eq!(fs::read_to_string(desk.path().join("victim.rs")).unwrap(), "");
    let lines = String::from_utf8(output.stdout).unwrap();
    let lines = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (output.status.code(), lines, String::from_utf8(output.stderr).unwrap())
}

fn rename(order: &str) -> String {
    format!(
        "// refactoring: rename\n// new-name: b\nfn main() {{ \"ö🦀\"; let $0a = 1; }} // {order}"
    )
}

#[test]
fn each_misdeed_gets_its_verdict_and_costs_only_its_case() {
    let action = |name: &str| format!("// refactoring: {name}\nfn $0main() {{}}");
    let cases = [
        (rename("behave"), "ok", ""),
        (rename("die"), "crash", "the server died (exit status: 7)"),
        (rename("hang"), "hang", "did not answer"),
        (rename("outside"), "bad-edit", "victim.rs`, which lies outside the program"),
        (rename("climb"), "bad-edit", "lies outside the program"),
        (rename("garble"), "bad-edit", "no `WorkspaceEdit`"),
        (rename("warn").replace("1;", "1; a;"), "does-not-compile", "E0425"),
        (rename("silent").replace("1;", "1; a;"), "does-not-compile", "E0425"),
        (action("invert-if"), "refused", "not today"),
        (action("flip-comma"), "ok", ""),
        (action("remove-mut"), "not-offered", ""),
        (rename("decline"), "refused", "no way"),
        (rename("fail"), "crash", "internal error in textDocument/rename: no way"),
        (rename("fail vaguely"), "crash", "no way"),
        (rename("leave"), "ok", ""),
        (rename("behave"), "ok", ""),
        (rename("stale"), "bad-edit", "another version of `main.rs`"),
        (rename("absent edit"), "bad-edit", "absent.rs"),
        (rename("absent move"), "bad-edit", "absent.rs"),
        (rename("absent delete"), "bad-edit", "absent.rs"),
    ];
    let (status, lines, stderr) = check("noisy", &cases.clone().map(|(fixture, ..)| fixture));
    assert_eq!((status, lines.len()), (Some(1), cases.len()), "{stderr}");
    for ((_, verdict, detail), line) in cases.iter().zip(&lines) {
        assert!(
            line["verdict"] == *verdict && line["detail"].as_str().unwrap().contains(detail),
            "{line}"
        );
    }
    assert_eq!(lines[6]["failures"][0]["reason"], "the engine warned of it");
    assert_eq!(lines[7]["class"], "defect");
}

#[test]
fn a_server_that_does_not_start_is_no_finding() {
    for (manner, message) in [
        ("mute", "was not ready after 8s"),
        ("rust-analyzer", "was not ready after 8s"),
        ("stillborn", "no licence"),
    ] {
        let (status, lines, stderr) = check(manner, &[rename("behave")]);
        assert!(
            status == Some(3) && lines.is_empty() && stderr.contains(message),
            "{manner}: {stderr}"
        );
    }
}
