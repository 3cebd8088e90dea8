//! Files that a person has saved: read up to a limit, and rewritten as they were saved.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use crate::error::Error;

/// The most that [`read`] takes.
pub const MOST_BYTES: u64 = 16 << 20;

/// The text of a file in UTF-8 or, with a byte order mark, UTF-16. It comes without that mark and
/// with plain line ends.
pub fn read(path: &Path) -> Result<String, Error> {
    decode(&read_bytes(path, MOST_BYTES)?).map_err(|(line, encoding)| {
        let path = path.display();
        Error::Usage(format!(
            "{path}, line {line}: the text is not valid {encoding}; save it as UTF-8"
        ))
    })
}

/// Gives the file at `path` the new `text`, with the line ends and the byte order mark that it had.
///
/// The file is written in place, which alone keeps its links, its owner and its permissions. Until
/// that is done a copy of the new text lies beside it, which also shows that the disk has room.
pub(crate) fn rewrite(path: &Path, text: &str) -> Result<(), Error> {
    let old = fs::read(path).unwrap_or_default();
    let mark = if old.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let line_end = if old.windows(2).any(|it| it == b"\r\n") { "\r\n" } else { "\n" };
    let text = format!("{mark}{}", text.replace('\n', line_end));

    let write = || {
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        let real = path.canonicalize()?;
        let mut copy =
            tempfile::NamedTempFile::with_prefix_in(".astgen-", real.parent().unwrap_or(&real))?;
        copy.write_all(text.as_bytes())?;
        copy.as_file().sync_data()?;
        let written =
            file.write_all(text.as_bytes()).and_then(|()| file.set_len(text.len() as u64));
        written.and_then(|()| file.sync_data()).map_err(|error| {
            copy.disable_cleanup(true);
            io::Error::other(format!("{error}; the whole text is in {}", copy.path().display()))
        })
    };
    write().map_err(Error::output(path))
}

pub(crate) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, Error> {
    let unreadable =
        |why: &dyn Display| Error::Usage(format!("cannot read {}: {why}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|it| unreadable(&it))?;
    if bytes.len() as u64 > most {
        return Err(unreadable(&format_args!("it is larger than {} MiB", most >> 20)));
    }
    Ok(bytes)
}

/// The text, or the first line that is not in the encoding, and that encoding.
pub fn decode(bytes: &[u8]) -> Result<String, (usize, &'static str)> {
    let wide = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16(&units).map_err(|_| (1, "UTF-16"))
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => wide(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] => wide(u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|invalid| {
            (bytes[..invalid.valid_up_to()].split(|&byte| byte == b'\n').count(), "UTF-8")
        })?,
    };
    Ok(with_plain_lines(&text))
}

pub(crate) fn with_plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// `word` as a shell takes it.
pub fn shell_word(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_./=,:".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
