//! Formats a program with rustfmt.

use std::{
    io::{self, Write},
    process::{Command, Stdio},
    time::Duration,
};

use astgen_core::Program;
use astgen_process::{Limits, Process};

const TIME: Duration = Duration::from_secs(10);

/// `program` in rustfmt's default layout, without blank lines. `None` if rustfmt is not installed,
/// or cannot format one of the files.
pub fn rustfmt(program: &Program) -> Option<Program> {
    let mut formatted = program.clone();
    for (path, text) in program.files().filter(|(_, text)| !text.is_empty()) {
        let lines = text.lines().filter(|it| !it.trim().is_empty());
        let dense: String = lines.flat_map(|it| [it, "\n"]).collect();
        formatted.set_file(path, format(&dense, program.edition()).ok()?);
    }
    Some(formatted)
}

fn format(text: &str, edition: &str) -> io::Result<String> {
    let output = tempfile::NamedTempFile::new()?;
    let mut command = Command::new("rustfmt");
    // With a `--config-path`, no `rustfmt.toml` of the working folder counts.
    command.args(["--edition", edition, "--config-path", "/dev/null"]);
    command.args(["--config", "reorder_imports=false,reorder_modules=false"]);
    let mut input = tempfile::NamedTempFile::new()?;
    input.write_all(text.as_bytes())?;
    command.stdin(input.reopen()?).stdout(output.reopen()?).stderr(Stdio::null());
    let exit =
        Process::spawn(&mut command)?.wait(&Limits { time: Some(TIME), ..Limits::default() })?;
    if !exit.status.is_ok_and(|it| it.success()) {
        return Err(io::Error::other("rustfmt failed"));
    }
    io::read_to_string(output.reopen()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_comments_and_drops_blank_lines() {
        let of = |text| rustfmt(&Program::new("main.rs", text, "2021"));
        let formatted = of("\nstruct S;\n\n\nfn main(){ /* why */\nlet x=1;}").unwrap();
        assert_eq!(
            formatted.file("main.rs").unwrap(),
            "struct S;\nfn main() {\n    /* why */\n    let x = 1;\n}\n"
        );
        assert_eq!(of("fn main( {"), None);
    }
}
