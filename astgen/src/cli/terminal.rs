//! Standard output and standard error. Text from programs, engines and files passes through here,
//! so a character that a terminal would obey is written as an escape such as `\u001b`, which means
//! the same inside a JSON string.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

/// Writes a line to standard error, if anybody is listening.
pub(super) fn tell(line: impl Display) {
    let _ = io::stderr().write_all(escaped(format!("{line}\n").as_bytes()).as_bytes());
}

/// Standard output.
pub(super) struct Output {
    escapes: bool,
    /// Whether its reader may leave early without changing the exit status.
    outlives_reader: bool,
}

impl Output {
    /// For results that are there to be read.
    pub(super) fn report() -> Output {
        Output { escapes: true, outlives_reader: true }
    }

    /// For a patch, which a file or a pipe must get exactly.
    pub(super) fn patch() -> Output {
        Output { escapes: io::stdout().is_terminal(), outlives_reader: true }
    }

    /// Like [`patch`](Output::patch), for values that may never end unless their reader leaves.
    pub(super) fn stream() -> Output {
        Output { outlives_reader: false, ..Output::patch() }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = self.escapes.then(|| escaped(bytes));
        match io::stdout().write_all(text.as_ref().map_or(bytes, String::as_bytes)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {}
            written => written?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

pub(super) fn escaped(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for c in String::from_utf8_lossy(bytes).replace("\r\n", "\n").chars() {
        let turns_direction = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() && !matches!(c, '\n' | '\t') || turns_direction {
            text.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            text.push(c);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_a_terminal_obeys_is_escaped() {
        let text = "\x1b[2J\x07\r\x7f\u{9b}\u{202e}\tö🦀\r\n";
        let expected = "\\u001b[2J\\u0007\\u000d\\u007f\\u009b\\u202e\tö🦀\n";
        assert_eq!(super::escaped(text.as_bytes()), expected);
    }
}
