//! Any program that rewrites files in place.
//!
//! ```text
//! cmd:rustfmt --edition {edition} {root}
//! ```

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
};

use astgen_core::{Engine, EngineSetup, Fault, Outcome, Program, Request};
use astgen_process::{Limits, Process, ScratchFolder};
use tracing::{Level, debug};

use crate::{
    Invocation, child, panic_report,
    scratch::{self, unwritable},
    unconditional_warnings::UnconditionalWarnings,
};

/// The status with which a Rust program ends after a panic.
const PANIC_STATUS: i32 = 101;
/// The statuses with which a shell says that it cannot run, or cannot find, a program.
const CANNOT_RUN: [i32; 2] = [126, 127];
/// The statuses with which a shell says that a program died of SIGILL, SIGTRAP, SIGABRT, SIGBUS,
/// SIGFPE, SIGKILL or SIGSEGV.
const KILLED_BY_SIGNAL: [i32; 7] = [132, 133, 134, 135, 136, 137, 139];
/// How much is read of the start of a command's output, and how much of its end.
const OUTPUT_BYTES: u64 = 8 << 10;
const PARSER_TASKS: [&str; 2] = ["accept", "reject"];
const PLACEHOLDERS: [&str; 13] = [
    "file",
    "root",
    "dir",
    "start",
    "end",
    "line",
    "column",
    "end-line",
    "end-column",
    "refactoring",
    "new-name",
    "rule",
    "edition",
];

/// An engine that is a command, run once for each request on a copy of the program. The target's
/// file is also its standard input.
///
/// Status 0 means that it went ahead, or that it has nothing to offer if it changed nothing. A
/// signal, a shell's status for a fatal one, or status 101 is a crash, 126 and 127 are faults of the
/// set-up, and any other status is a refusal. Lines on standard error that start with `warning:`
/// are its warnings, except those that it also gives on harmless programs.
///
/// As the parser of `accept` and `reject`, it accepts a text with status 0, and its standard output
/// is its result.
pub struct Rewriter {
    invocation: Invocation,
    unconditional: UnconditionalWarnings,
}

impl Rewriter {
    /// Checks the placeholders in the arguments, such as `{file}`.
    pub fn start(invocation: Invocation, _: &EngineSetup) -> Result<Self, Fault> {
        let arguments = invocation.words.iter().skip(1);
        let unknown = arguments
            .flat_map(|word| pieces(word))
            .find_map(|(_, name)| name.filter(|it| !PLACEHOLDERS.contains(it)));
        match unknown {
            Some(name) => Err(Fault::Engine(format!(
                "there is no placeholder `{{{name}}}`; use one of: {}",
                PLACEHOLDERS.join(", ")
            ))),
            None => Ok(Rewriter { invocation, unconditional: UnconditionalWarnings::default() }),
        }
    }
}

impl Engine for Rewriter {
    fn version(&self) -> String {
        self.invocation.words.join(" ")
    }

    fn program_files(&self) -> Vec<PathBuf> {
        self.invocation.program_files()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        if PARSER_TASKS.contains(&&*request.refactoring) && !program.root().ends_with(".rs") {
            return parse(&self.invocation, program, request);
        }
        let (mut outcome, _) = run(&self.invocation, program, request)?;
        // The command sees only a copy of the program, also when that is a version of a crate.
        self.unconditional.remove(
            &mut outcome,
            request,
            &EngineSetup::default(),
            |program, request| {
                run(&self.invocation, program, request).map(|(_, warnings)| warnings)
            },
        )?;
        Ok(outcome)
    }
}

/// What the command did, and its warnings whether or not it went ahead.
pub(crate) fn run(
    invocation: &Invocation,
    program: &Program,
    request: &Request,
) -> Result<(Outcome, Vec<String>), Fault> {
    let folder = ScratchFolder::holding(program.files()).map_err(unwritable)?;
    // Standard output means nothing here, so it is kept only for the log.
    let ended =
        Ended::run(invocation, folder.path(), program, request, tracing::enabled!(Level::DEBUG))?;
    let warnings = ended.stderr.lines().filter_map(|line| line.strip_prefix("warning:"));
    let warnings: Vec<_> = warnings.map(|it| it.trim().to_owned()).collect();
    let outcome = match ended.crash() {
        Some(crash) => crash,
        None if ended.status.success() => match scratch::read_program(folder.path(), program) {
            Ok(after) if after == *program => Outcome::NotOffered,
            Ok(after) => Outcome::Applied { program: after, warnings: warnings.clone() },
            Err(reason) => Outcome::BadEdit(reason),
        },
        None => Outcome::Refused(
            ended.stderr.lines().next().map_or(ended.status.to_string(), str::to_owned),
        ),
    };
    Ok((outcome, warnings))
}

/// Has the command read the root of `program`. `{file}.json` gives it a file with that extension.
fn parse(invocation: &Invocation, program: &Program, request: &Request) -> Result<Outcome, Fault> {
    let extensions =
        invocation.words.iter().filter_map(|it| it.split_once("{file}.")).map(|it| it.1);
    let extensions =
        extensions.map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '.').next());
    let names: Vec<_> = extensions.flatten().map(|it| format!("{}.{it}", program.root())).collect();
    let text = program.file(program.root()).unwrap_or_default();
    let files = names.iter().map(String::as_str).chain([program.root()]).map(|it| (it, text));
    let folder = ScratchFolder::holding(files).map_err(unwritable)?;
    let ended = Ended::run(invocation, folder.path(), program, request, true)?;
    Ok(match ended.crash() {
        Some(crash) => crash,
        None if ended.status.success() => Outcome::accepted(ended.stdout),
        None => {
            let said = [&ended.stderr, &ended.stdout].map(|it| it.trim());
            let reason = said.into_iter().find(|it| !it.is_empty());
            Outcome::Refused(reason.map_or(ended.status.to_string(), str::to_owned))
        }
    })
}

/// One run of the command. Its output has the paths of its files without their folder.
struct Ended {
    status: ExitStatus,
    stdout: String,
    stderr: String,
}

impl Ended {
    /// `folder` holds the files of `program`.
    fn run(
        invocation: &Invocation,
        folder: &Path,
        program: &Program,
        request: &Request,
        keeps_stdout: bool,
    ) -> Result<Ended, Fault> {
        let stderr = tempfile::tempfile().map_err(unwritable)?;
        let stdout = keeps_stdout.then(tempfile::tempfile).transpose().map_err(unwritable)?;
        let fill = |word: &str| {
            let value = |name| value(name, folder, program, request);
            pieces(word)
                .map(|(text, name)| text.to_owned() + &name.map(value).unwrap_or_default())
                .collect()
        };
        let own_stdout = stdout.as_ref().map(File::try_clone).transpose().map_err(unwritable)?;
        let mut command = invocation.command(fill);
        command
            .stdin(File::open(folder.join(&request.target.file)).map_err(unwritable)?)
            .stdout(own_stdout.map_or_else(Stdio::null, Stdio::from))
            .stderr(stderr.try_clone().map_err(unwritable)?);
        let status = status_of(&mut command).map_err(|error| invocation.cannot_run(&error))?;
        let [stdout, stderr] =
            [stdout, Some(stderr)].map(|it| it.map(start_and_end_of).unwrap_or_default());
        child::log_output("standard output", &stdout);
        child::log_output("standard error", &stderr);

        let [stdout, stderr] =
            [stdout, stderr].map(|it| it.replace(&format!("{}/", folder.display()), ""));
        if status.code().is_some_and(|it| CANNOT_RUN.contains(&it)) {
            return Err(
                invocation.cannot_run(&io::Error::other(format!("{status}\n{}", stderr.trim())))
            );
        }
        Ok(Ended { status, stdout, stderr })
    }

    fn crash(&self) -> Option<Outcome> {
        let is_crash = self
            .status
            .code()
            .is_none_or(|it| it == PANIC_STATUS || KILLED_BY_SIGNAL.contains(&it));
        is_crash.then(|| {
            panic_report::crash(&self.stderr, &format!("the engine died ({})", self.status))
        })
    }
}

fn status_of(command: &mut Command) -> io::Result<ExitStatus> {
    child::log_start(command);
    let exit = Process::spawn(command)?.wait(&Limits::default())?;
    let status = exit.status.map_err(|_| io::ErrorKind::Interrupted)?;
    debug!("it ended with {status}");
    Ok(status)
}

/// `word` as stretches of plain text, each with the placeholder that follows it. Other braces are
/// plain text.
fn pieces(word: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    word.split_inclusive('}').map(|piece| {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || "-_".contains(c))
        };
        match piece.strip_suffix('}').and_then(|it| it.rsplit_once('{')) {
            Some((text, name)) if is_name(name) => (text, Some(name)),
            _ => (piece, None),
        }
    })
}

fn value(name: &str, folder: &Path, program: &Program, request: &Request) -> String {
    let target = &request.target;
    let offset = if name.starts_with("end") { target.range.end } else { target.range.start };
    let before = program.file(&target.file).and_then(|text| text.get(..offset)).unwrap_or_default();
    match name {
        "file" => folder.join(&target.file).display().to_string(),
        "root" => folder.join(program.root()).display().to_string(),
        "dir" => folder.display().to_string(),
        "start" | "end" => offset.to_string(),
        "line" | "end-line" => before.split('\n').count().to_string(),
        "column" | "end-column" => {
            (before.chars().rev().take_while(|&c| c != '\n').count() + 1).to_string()
        }
        "refactoring" => request.refactoring.clone(),
        "new-name" => request.new_name.clone().unwrap_or_default(),
        "rule" => request.rule.clone().unwrap_or_default(),
        _ => program.edition().to_owned(),
    }
}

/// The start and the end of `file`, since a panic comes last.
fn start_and_end_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    let length = file.metadata().map_or(0, |it| it.len());
    for start in [0, length.saturating_sub(OUTPUT_BYTES).max(OUTPUT_BYTES)] {
        let _ = file
            .seek(SeekFrom::Start(start))
            .and_then(|_| (&file).take(OUTPUT_BYTES).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
