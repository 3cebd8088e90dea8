//! The command, from outside, against the real rustc and rust-analyzer.

mod browser;
mod catalog;
mod check;
mod commands;
mod comparing;
mod endurance;
mod engines;
mod exemptions;
mod fixes;
mod generator_files;
mod java;
mod masking;
mod nightly;
mod page;
mod parsers;
mod real_code;
mod reference;
mod repair;
mod run;
mod seeds;
mod shortcuts;
mod triage;
mod untested;
mod user_files;
mod variations;

use std::{env, fs, os::unix::fs::PermissionsExt, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// A tool's script that turns 41 into 42, and changes every other program harmlessly.
const SPOIL: &str = "sed -i s/41/42/ \"$1\"; echo '// seen' >> \"$1\"";
const PRINT: &str = "fn main() { println!(\"{}\", #x); }";

/// An empty folder in which astgen is run, and one for its cache.
struct Desk(TempDir, TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::with_prefix("a desk ").unwrap(), TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Makes the engine `tool` a shell script, whose `$1` is the file.
    fn tool(&self, script: &str) {
        self.write("tool.sh", script);
        self.write("astgen.toml", "engines.tool.cmd = 'sh tool.sh {file}'");
    }

    /// The arguments that run the engine `tool` on `template`, with each choice in its hole `#x`.
    fn programs(&self, template: &str, choices: &[(&str, &str)]) -> &'static str {
        let rows: String =
            choices.iter().map(|(name, code)| format!("{name} = {code:?}\n")).collect();
        self.write(
            "programs.toml",
            &format!("template = {:?}\n[dimensions.x]\n{rows}", format!("$0{template}")),
        );
        "run rewrite --generator programs.toml --engine tool --jobs 1 --minicore"
    }

    /// Writes the shell script `bin/<name>`, and gives a `PATH` on which it comes first.
    fn shadow(&self, name: &str, script: &str) -> String {
        let name = format!("bin/{name}");
        self.write(&name, &format!("#!/bin/sh\ndesk='{}'\n{script}", self.path("").display()));
        fs::set_permissions(self.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
        format!("{}:{}", self.path("bin").display(), env::var("PATH").unwrap())
    }

    fn summary(&self) -> Value {
        self.json("astgen.out/summary.json")
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_astgen"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command.env("RUST_SRC_PATH", astgen_xtask::std_source().unwrap());
        command.env("ASTGEN_CACHE_DIR", self.1.path());
        // Packages of one name must not share a build folder: cargo would take one for the other.
        command.env_remove("CARGO_TARGET_DIR");
        command
    }

    fn astgen(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The line of `astgen check --json` for each of `fixtures`.
    fn check(&self, flags: &str, fixtures: impl IntoIterator<Item = String>) -> Vec<Value> {
        let mut command = self.command(&format!("check --json {flags}"));
        let mut count = 0;
        for fixture in fixtures {
            count += 1;
            self.write(&format!("{count}.rs"), &fixture);
            command.arg(format!("{count}.rs"));
        }
        let ran = Ran::of(&mut command);
        assert_eq!(ran.lines().len(), count, "{}", ran.stderr);
        ran.lines()
    }
}

impl Ran {
    fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(
            self.status == status && self.stderr.contains(message),
            "status {}: {}",
            self.status,
            self.stderr
        );
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
