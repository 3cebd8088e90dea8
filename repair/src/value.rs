//! Values, as they are read from `Debug` output.

use std::fmt;

use itertools::Itertools;

const MAX_DEPTH: usize = 128;
/// The name of a duration's shape, which is also how one is written.
pub(crate) const DURATION: &str = "Duration::from_nanos";
/// What stands for an address, which differs from run to run and says nothing of the value.
const ADDRESS: &str = "0x…";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Bool(bool),
    Int(i128),
    Float(f64),
    Char(char),
    Text(String),
    /// Each part has the name of its field or its key, or else none.
    Compound(Shape, Vec<(String, Value)>),
    /// Output that is not Rust.
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    List,
    Tuple,
    /// With its operator.
    Range(&'static str),
    /// A map or a set, sorted, since its order may differ from run to run.
    Unordered,
    /// A struct or a variant.
    Named(String),
}

impl Value {
    pub(crate) fn parse(text: &str) -> Value {
        let mut parser = DebugParser { rest: text, depth: 0 };
        parser
            .value()
            .filter(|_| parser.rest.is_empty())
            .unwrap_or_else(|| Value::Other(without_addresses(text)))
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Value::Compound(Shape::List, items.into_iter().map(|it| (String::new(), it)).collect())
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Value::Int(it) => Some(it as f64),
            Value::Float(it) => Some(it),
            _ => None,
        }
    }

    /// Whether they are equal to within the precision of an `f32`, since terms are worked out in
    /// `f64` whatever their real type.
    pub(crate) fn is_close_to(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Float(a), Value::Float(b)) => (a - b).abs() <= 1e-6 * a.abs(),
            _ => self == other,
        }
    }

    /// The variant and what it holds, if it is an `Option` or a `Result`.
    pub(crate) fn outcome(&self) -> Option<(&str, Option<&Value>)> {
        match self {
            Value::Compound(shape @ Shape::Named(name), parts) if shape.is_outcome() => {
                Some((name, parts.first().map(|(_, it)| it)))
            }
            _ => None,
        }
    }

    /// As `Display` would print a text or a character, and else as `Debug` did.
    pub(crate) fn plain_text(&self) -> String {
        match self {
            Value::Text(it) => it.clone(),
            Value::Char(it) => it.to_string(),
            _ => self.to_string(),
        }
    }

    pub(crate) fn has_address(&self) -> bool {
        self.leaves().iter().any(|it| matches!(it, Value::Other(text) if text.contains(ADDRESS)))
    }

    /// The smallest parts in which it differs from `new`, each beside its counterpart.
    pub(crate) fn changes<'v>(&'v self, new: &'v Value) -> Vec<(&'v Value, &'v Value)> {
        match (self, new) {
            _ if self == new => Vec::new(),
            (Value::Compound(shape, ours), Value::Compound(other, theirs))
                if shape == other
                    && ours.iter().map(|it| &it.0).eq(theirs.iter().map(|it| &it.0)) =>
            {
                ours.iter().zip(theirs).flat_map(|((_, a), (_, b))| a.changes(b)).collect()
            }
            _ => vec![(self, new)],
        }
    }

    /// Its scalars, in order.
    pub(crate) fn leaves(&self) -> Vec<&Value> {
        match self {
            Value::Compound(_, parts) if !parts.is_empty() => {
                parts.iter().flat_map(|(_, it)| it.leaves()).collect()
            }
            _ => vec![self],
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Bool(it) => it.fmt(f),
            Value::Int(it) => it.fmt(f),
            Value::Float(it) => write!(f, "{it:?}"),
            Value::Char(it) => write!(f, "{it:?}"),
            Value::Text(it) => write!(f, "{it:?}"),
            Value::Other(it) => it.fmt(f),
            Value::Compound(shape, parts) => f.write_str(
                &shape.write(parts.iter().map(|(name, it)| (name.as_str(), it.to_string()))),
            ),
        }
    }
}

impl Shape {
    /// Whether it is a variant of `Option` or `Result`.
    pub(crate) fn is_outcome(&self) -> bool {
        matches!(self, Shape::Named(name) if ["Some", "None", "Ok", "Err"].contains(&name.as_str()))
    }

    /// The syntax of this shape around `parts`, each with the name of its field.
    pub(crate) fn write<'n>(&self, parts: impl Iterator<Item = (&'n str, String)>) -> String {
        let (names, texts): (Vec<_>, Vec<_>) = parts
            .map(|(name, it)| (name, if name.is_empty() { it } else { format!("{name}: {it}") }))
            .unzip();
        let all = texts.join(", ");
        match self {
            Shape::List => format!("[{all}]"),
            Shape::Tuple => format!("({all}{})", if texts.len() == 1 { "," } else { "" }),
            Shape::Range(operator) => texts.join(operator),
            Shape::Unordered => format!("{{{all}}}"),
            Shape::Named(name) if texts.is_empty() => name.clone(),
            Shape::Named(name) if names[0].is_empty() => format!("{name}({all})"),
            Shape::Named(name) => format!("{name} {{ {all} }}"),
        }
    }
}

struct DebugParser<'t> {
    rest: &'t str,
    depth: usize,
}

impl DebugParser<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self) -> Option<Value> {
        self.depth += 1;
        let first = (self.depth < MAX_DEPTH).then(|| self.atom())??;
        self.depth -= 1;
        match ["..=", ".."].into_iter().find(|it| self.eat(it)) {
            Some(operator) => Some(Value::Compound(
                Shape::Range(operator),
                [first, self.atom()?].map(|it| (String::new(), it)).into(),
            )),
            None => Some(first),
        }
    }

    fn atom(&mut self) -> Option<Value> {
        let first = self.rest.chars().next()?;
        let compound = |shape, parts| Some(Value::Compound(shape, parts));
        match first {
            '"' => self.quoted(first).map(Value::Text),
            '\'' => self.quoted(first)?.parse().ok().map(Value::Char),
            '[' if self.eat("[") => compound(Shape::List, self.parts("]")?),
            '(' if self.eat("(") => compound(Shape::Tuple, self.parts(")")?),
            '{' if self.eat("{") => compound(
                Shape::Unordered,
                self.parts("}")?
                    .into_iter()
                    .sorted_by_cached_key(|(key, it)| format!("{key}{it}"))
                    .collect(),
            ),
            _ => {
                let is_number = first.is_ascii_digit() || first == '-';
                let mut ends = self.rest.char_indices().filter(|&(at, c)| {
                    !(c.is_alphanumeric()
                        || c == '_'
                        || is_number && "-.".contains(c) && !self.rest[at..].starts_with(".."))
                });
                let word;
                (word, self.rest) =
                    self.rest.split_at(ends.next().map_or(self.rest.len(), |(at, _)| at));
                match word {
                    "" => None,
                    "true" | "false" => word.parse().ok().map(Value::Bool),
                    _ if is_number => {
                        let float = || {
                            word.parse()
                                .ok()
                                .filter(|it: &f64| it.is_finite() && word.contains(['.', 'e']))
                                .map(Value::Float)
                        };
                        Some(
                            word.parse()
                                .ok()
                                .map(Value::Int)
                                .or_else(float)
                                .or_else(|| duration(word))
                                .unwrap_or_else(|| Value::Other(without_addresses(word))),
                        )
                    }
                    _ if self.eat("(") => compound(Shape::Named(word.to_owned()), self.parts(")")?),
                    _ if self.eat(" { ") => {
                        compound(Shape::Named(word.to_owned()), self.parts(" }")?)
                    }
                    _ => compound(Shape::Named(word.to_owned()), Vec::new()),
                }
            }
        }
    }

    fn parts(&mut self, close: &str) -> Option<Vec<(String, Value)>> {
        let mut parts = Vec::new();
        while !self.eat(close) {
            let first = self.value()?;
            parts.push(if self.eat(": ") {
                (first.to_string(), self.value()?)
            } else {
                (String::new(), first)
            });
            (self.eat(", ") || self.eat(",") || self.rest.starts_with(close)).then_some(())?;
        }
        Some(parts)
    }

    fn quoted(&mut self, quote: char) -> Option<String> {
        let mut is_escaped = true;
        let end = self.rest.find(|c| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = c == '\\' && !was_escaped;
            c == quote && !was_escaped
        })?;
        let text = unescape(&self.rest[1..end]);
        self.rest = &self.rest[end + 1..];
        Some(text)
    }
}

/// An address of a 64-bit process has 11 or 12 hexadecimal digits.
pub(crate) fn without_addresses(text: &str) -> String {
    let mut pieces = text.split("0x");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_hexdigit());
        match piece[..piece.len() - rest.len()].trim_start_matches('0').len() {
            11 | 12 => done + ADDRESS + rest,
            _ => done + "0x" + piece,
        }
    })
}

/// A `Duration`, such as `1.5ms`, as its number of nanoseconds.
fn duration(word: &str) -> Option<Value> {
    let (number, digits) = [("ns", 0), ("µs", 3), ("ms", 6), ("s", 9)]
        .into_iter()
        .find_map(|(unit, digits)| Some((word.strip_suffix(unit)?, digits)))?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let nanoseconds = format!("{whole}{fraction:0<digits$}").parse().ok()?;
    Some(Value::Compound(
        Shape::Named(DURATION.to_owned()),
        vec![(String::new(), Value::Int(nanoseconds))],
    ))
}

/// Undoes `escape_debug` and `escape_default`.
pub(crate) fn unescape(text: &str) -> String {
    let mut rest = text.chars();
    let next = || match rest.next()? {
        '\\' => match rest.next()? {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            '0' => Some('\0'),
            'u' => char::from_u32(
                u32::from_str_radix(
                    &rest.by_ref().skip(1).take_while(|&c| c != '}').collect::<String>(),
                    16,
                )
                .ok()?,
            ),
            other => Some(other),
        },
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::Value;

    #[test]
    fn debug_output_reads_back() {
        for text in [
            r#"Cart { items: [("a\"\\\n", -2)], fee: Some(1.5e-9), kind: Big }"#,
            r"('\'', 0..=3, (1,), ())",
            r#"{"a": 5kB, "b": true}"#,
        ] {
            let value = Value::parse(text);
            assert!(matches!(value, Value::Compound(..)) && value.to_string() == text, "{value:?}");
        }
        assert_eq!(Value::parse("1.5ms").to_string(), "Duration::from_nanos(1500000)");
        assert_eq!(Value::parse("Rule(0x55d0c0a1b2c0)"), Value::parse("Rule(0x5623ffe01230)"));
        assert_eq!(Value::parse("<at 0x7ffd5e0a1b2c>"), Value::parse("<at 0x7ffc00000010>"));
        assert_ne!(Value::parse("Flags(0x10)"), Value::parse("Flags(0x11)"));
        assert_eq!(Value::parse("{2, 1}"), Value::parse("{1, 2}"));
        for text in ["Size { n: 1 } -> 1 B", "[1 2]", "", "\"open", &"[".repeat(10_000)] {
            assert_eq!(Value::parse(text), Value::Other(text.to_owned()));
        }
    }
}
