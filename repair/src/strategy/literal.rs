//! Writes a new value in the style of the literal that it replaces.
//!
//! ```text
//! 0x00FFu32  ->  0x01A0u32      1_000  ->  25_000      0.50  ->  0.70      r"a"  ->  r#""b""#
//! ```

use itertools::Itertools;
use syn::Lit;

use crate::{
    interpret::segments,
    source::text_of,
    value::{Shape, Value},
};

/// `None` if `new` is of another kind than the literal `old`.
pub(crate) fn restyled(old: &str, new: &Value) -> Option<String> {
    let old = old.trim_start_matches(['-', ' ']);
    let literal: Lit = syn::parse_str(old).ok()?;
    let (digits, suffix) = old.split_at(old.len() - literal.suffix().len());
    Some(match (&literal, new) {
        (Lit::Int(_), Value::Int(new)) => integer(digits, *new) + suffix,
        (Lit::Int(_) | Lit::Float(_), Value::Float(new))
            if suffix.starts_with('f') || matches!(literal, Lit::Float(_)) =>
        {
            float(digits, *new) + suffix
        }
        (Lit::Bool(_), Value::Bool(_)) => new.to_string(),
        (Lit::Char(_), Value::Char(new)) if old.contains("\\u") => {
            format!("'{}'", new.escape_unicode())
        }
        (Lit::Char(_), Value::Char(_)) => new.to_string(),
        (Lit::Byte(_), Value::Int(new)) => {
            format!("b'{}'", u8::try_from(*new).ok()?.escape_ascii())
        }
        (Lit::Str(it), Value::Text(new)) => string(old, &it.value(), new),
        (Lit::ByteStr(it), Value::Compound(Shape::List, bytes)) => {
            let new = bytes.iter().map(|(_, it)| {
                if let Value::Int(it) = it { u8::try_from(*it).ok().map(char::from) } else { None }
            });
            string(
                old,
                &it.value().into_iter().map(char::from).collect::<String>(),
                &new.collect::<Option<String>>()?,
            )
        }
        _ => return None,
    })
}

/// The format string `old`, with the segments of plain text that `new` has replaced.
pub(crate) fn reformatted(old: &str, new: impl Fn(usize) -> Option<String>) -> Option<String> {
    let template = text_of(&syn::parse_str(old).ok()?);
    let pieces = segments(&template).into_iter().enumerate().map(|(at, (text, hole))| {
        new(at).unwrap_or(text).replace('{', "{{").replace('}', "}}")
            + &hole.map(|it| format!("{{{it}}}")).unwrap_or_default()
    });
    restyled(old, &Value::Text(pieces.collect()))
}

/// `expression` with `new` in place of the literal that it starts with, if it has no other.
pub(super) fn within(expression: &str, new: &Value) -> Option<String> {
    let mut tokens = expression.parse::<proc_macro2::TokenStream>().ok()?.into_iter();
    let (first, rest) = expression.split_at(tokens.next()?.span().byte_range().end);
    let is_conversion = rest.chars().all(|c| c.is_alphabetic() || "._()".contains(c));
    is_conversion.then(|| Some(restyled(first, new)? + rest))?
}

fn integer(old: &str, new: i128) -> String {
    let (prefix, body) =
        old.split_at(if ["0x", "0o", "0b"].iter().any(|it| old.starts_with(it)) { 2 } else { 0 });
    let (body, gap) = body.strip_suffix('_').map_or((body, ""), |it| (it, "_"));
    let width = if body.starts_with('0') && body.len() > 1 || !prefix.is_empty() {
        body.replace('_', "").len()
    } else {
        0
    };
    let size = new.unsigned_abs();
    let digits = match prefix {
        "0x" if body.contains(char::is_uppercase) => format!("{size:0width$X}"),
        "0x" => format!("{size:0width$x}"),
        "0o" => format!("{size:0width$o}"),
        "0b" => format!("{size:0width$b}"),
        _ => format!("{size:0width$}"),
    };
    let compound = body.rsplit_once('_').map_or(usize::MAX, |(_, last)| last.len().max(1));
    let grouped = digits.as_bytes().rchunks(compound).rev().map(String::from_utf8_lossy).join("_");
    format!("{}{prefix}{grouped}{gap}", if new < 0 { "-" } else { "" })
}

fn float(old: &str, new: f64) -> String {
    let (old, gap) = old.strip_suffix('_').map_or((old, ""), |it| (it, "_"));
    let (mantissa, marker) =
        old.find(['e', 'E']).map_or((old, ""), |at| (&old[..at], &old[at..=at]));
    let precision = mantissa.split_once('.').map_or(0, |(_, it)| it.replace('_', "").len());
    let print = |precision: usize| {
        if marker.is_empty() {
            format!("{new:.precision$}")
        } else {
            format!("{new:.precision$e}").replace('e', marker)
        }
    };
    let text = (precision..=precision.max(20))
        .map(print)
        .find(|it| it.parse() == Ok(new))
        .unwrap_or_else(|| format!("{new:?}"));
    format!("{text}{}{gap}", if old.ends_with('.') && !text.contains('.') { "." } else { "" })
}

/// `old` is the source of `value`. What the two values share at either end keeps its source.
fn string(old: &str, value: &str, new: &str) -> String {
    let (opening, is_bytes) = (old.find('"').unwrap_or_default(), old.starts_with('b'));
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    if old[..opening].contains('r') {
        if new.chars().any(|c| c.is_control() && !"\n\t".contains(c) || is_bytes && !c.is_ascii()) {
            return string(if is_bytes { "b\"\"" } else { "\"\"" }, "", new);
        }
        let hashes = (old[..opening].matches('#').count()..)
            .map(|it| "#".repeat(it))
            .find(|it| !new.contains(&format!("\"{it}")))
            .unwrap_or_default();
        return format!(
            "{}{hashes}\"{}\"{hashes}",
            old[..opening].trim_end_matches('#'),
            new.replace('\n', line_end)
        );
    }

    let body = &old[opening + 1..old.len() - 1];
    let (units, [before, after]) = (units(body), [value, new].map(|it| it.chars().collect_vec()));
    let head = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let tail = before[head..]
        .iter()
        .rev()
        .zip(after[head..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let is_spelt = |unit: &&str| unit.starts_with("\\u");
    let (spells_all, spells_foreign) = (
        !units.is_empty() && units.iter().all(is_spelt),
        body.is_ascii() && units.iter().any(is_spelt),
    );
    let has_lines = units.iter().any(|it| matches!(*it, "\n" | "\r\n"));
    // Where each line was continued on a line of the source, so is each new one.
    let continued =
        units.iter().tuple_windows().find(|(a, b)| a.ends_with("\\n") && b.starts_with("\\\n"));
    let continuation = continued.map_or("", |(_, it)| &it[..it.len() - it[1..].trim_start().len()]);
    let starts_a_line = |at: usize| !continuation.is_empty() && at > 0 && after[at - 1] == '\n';
    let spelt = |at: usize, c: char| match c {
        ' ' if starts_a_line(at) => "\\x20".to_owned(),
        _ if spells_all || spells_foreign && !c.is_ascii() => c.escape_unicode().to_string(),
        '\n' if has_lines => line_end.to_owned(),
        '\'' => c.to_string(),
        _ if is_bytes => (c as u8).escape_ascii().to_string(),
        _ => c.escape_debug().to_string(),
    };
    let middle = (head..after.len() - tail).map(|at| {
        format!("{}{}", if starts_a_line(at) { continuation } else { "" }, spelt(at, after[at]))
    });
    let kept_tail = units.iter().skip(before.len() - tail).join("");
    format!(
        "{}{}{}{kept_tail}\"",
        &old[..=opening],
        units.iter().take(head).join(""),
        middle.collect::<String>()
    )
}

/// The source of each character of a string, with any line continuation that comes before it. One
/// at the very end is a unit of its own.
fn units(mut body: &str) -> Vec<&str> {
    let mut units = Vec::new();
    while !body.is_empty() {
        let mut rest = body;
        while let Some(next_line) = rest.strip_prefix("\\\n").or(rest.strip_prefix("\\\r\n")) {
            rest = next_line.trim_start_matches([' ', '\t', '\r', '\n']);
        }
        let length = match rest.as_bytes() {
            [b'\\', b'u', ..] => rest.find('}').map_or(rest.len(), |at| at + 1),
            [b'\\', b'x', ..] => 4,
            [b'\\', ..] | [b'\r', b'\n', ..] => 2,
            _ => rest.chars().next().map_or(0, char::len_utf8),
        };
        let unit;
        (unit, body) = body.split_at(body.len() - rest.len() + length);
        units.push(unit);
    }
    units
}

#[cfg(test)]
mod tests {
    use crate::value::Value;

    #[test]
    fn a_literal_keeps_its_style() {
        for (old, new, expected) in [
            ("0x00FF_u32", "416", "0x01A0_u32"),
            ("1_000", "1234567", "1_234_567"),
            ("0b0101", "2", "0b0010"),
            ("-3i8", "4", "4i8"),
            ("7", "-7", "-7"),
            ("0.50f32", "0.7", "0.70f32"),
            ("0.5", "0.125", "0.125"),
            ("1.", "2.0", "2."),
            ("1.5e-9", "2e-7", "2.0e-7"),
            ("2f64", "2.5", "2.5f64"),
            ("b'a'", "10", r"b'\n'"),
            (r#"b"a\x00""#, "[255, 0]", r#"b"\xff\x00""#),
            (r#"r"a\b""#, r#""\"b\"""#, r##"r#""b""#"##),
            (r#"r"a""#, r#""\r""#, r#""\r""#),
            (r#""\u{20}\u{308}""#, r#"" a""#, r#""\u{20}\u{61}""#),
            ("\"it's \\\n    \\x41 1\"", r#""it's A 2'""#, "\"it's \\\n    \\x41 2'\""),
            ("\"a\\n\\\n  b\"", r#""x\n y\nz""#, "\"x\\n\\\n  \\x20y\\n\\\n  z\""),
            ("\"a\r\nb\"", r#""a\nc\nb""#, "\"a\r\nc\r\nb\""),
        ] {
            assert_eq!(
                super::restyled(old, &Value::parse(new)).as_deref(),
                Some(expected),
                "{old}"
            );
        }
        assert_eq!(super::restyled("1", &Value::parse("\"1\"")), None);
    }
}
