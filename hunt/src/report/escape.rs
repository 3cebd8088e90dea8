//! Keeps the text of programs and engines from being read as markup.

/// `text` without the characters that XML has no way to write.
pub(super) fn printable(text: &str) -> String {
    let is_forbidden =
        |c: char| c.is_control() && !"\n\t".contains(c) || "\u{fffe}\u{ffff}".contains(c);
    text.replace(is_forbidden, "\u{fffd}")
}

/// `text` in a Markdown fence that nothing in it can close.
pub(super) fn fenced(text: String, language: String) -> String {
    let fence =
        "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or_default().max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// `text` on one line, with nothing that Markdown would take for markup.
pub(super) fn literal(text: String) -> String {
    let escaped = text.chars().map(|c| match c {
        '\n' | '\r' => " ".to_owned(),
        _ if "\\`*_[]<>|&#!~$@".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    });
    escaped.collect()
}
