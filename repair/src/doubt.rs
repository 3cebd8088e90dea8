//! Finds the repairs after which a test would pass, but no longer tell the cases apart that it was
//! written to tell apart. Such a test needs another input or set-up, which only its author can give.
//!
//! ```text
//! assert_eq!(port("-p 22", 80), 22)    ->  80 is suspect: it is only the other argument
//! ```

mod options;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::{
    api::Api,
    likeness::{are_akin, pieces, words},
    source::{Place, Sources},
    term::{Node, Term},
    value::{Shape, Value},
};

/// From this many comparisons of one subject on, it is usual that several have the same value.
const MANY: usize = 8;
const LONG_TEXT: usize = 12;
/// Words by which a test's name says that nothing is to come of its input.
#[rustfmt::skip]
const NEGATIVE: &[&str] = &[
    "no", "not", "none", "nothing", "never", "empty", "invalid", "bad", "missing", "unknown", "rejects",
    "fails", "ignores",
];

/// One execution of an assertion that compares.
pub(crate) struct Comparison {
    place: Place,
    /// The calls that made the actual value.
    subject: Vec<String>,
    /// The literals that those were given.
    arguments: Vec<Value>,
    /// Those, and others that may have reached them.
    inputs: Vec<Value>,
    /// The value that is expected.
    old: Value,
    /// The actual one.
    new: Value,
    /// Whether the two are only looked for in the actual value.
    are_needles: bool,
}

impl Comparison {
    /// The `variables` in scope count as inputs, since a helper may pass them on in ways that are not seen.
    pub(crate) fn new(
        place: Place,
        actual: &Term,
        variables: &[Value],
        old: Value,
        new: Value,
    ) -> Comparison {
        let constructors = actual.derivation().into_iter().filter_map(|it| match it.node() {
            Node::Constructed(name, _) => Some(name.clone()),
            _ => None,
        });
        let calls = actual.origins().into_iter().map(|it| it.name.clone()).chain(constructors);
        let given = actual
            .derivation()
            .into_iter()
            .filter(|it| matches!(it.node(), Node::Literal(..) | Node::Constant(_)));
        let arguments = given.filter_map(Term::value).collect_vec();
        // The inputs that a loop has gathered are too many to say anything.
        let mut inputs = if arguments.len() > 4 * MANY { Vec::new() } else { arguments.clone() };
        inputs.extend(
            variables.iter().filter(|it| matches!(it, Value::Text(_)) && **it != old).cloned(),
        );
        Comparison {
            place,
            subject: calls.unique().collect(),
            arguments,
            inputs,
            old,
            new,
            are_needles: false,
        }
    }

    pub(crate) fn of_needles(self) -> Comparison {
        Comparison { are_needles: true, ..self }
    }
}

/// A test that ran.
pub(crate) struct ComparingTest<'a> {
    pub(crate) name: &'a str,
    /// The names in its code, and in that of its helpers.
    pub(crate) mentions: HashSet<String>,
    pub(crate) comparisons: Vec<Comparison>,
}

pub(crate) struct Doubter<'a> {
    sources: &'a Sources,
    now: &'a Api,
    /// The code under test when the tests last passed.
    then: Option<&'a Api>,
    by_subject: HashMap<&'a [String], Vec<(&'a str, &'a Comparison)>>,
    /// Those whose value is a long text, by that. Such a text is no coincidence, whatever made it.
    by_text: HashMap<&'a str, Vec<(&'a str, &'a Comparison)>>,
}

impl<'a> Doubter<'a> {
    pub(crate) fn new(
        sources: &'a Sources,
        now: &'a Api,
        then: Option<&'a Api>,
        tests: &'a [ComparingTest<'a>],
    ) -> Doubter<'a> {
        let all = tests.iter().flat_map(|test| {
            test.comparisons.iter().map(move |it| (&*it.subject, (test.name, it)))
        });
        let texts = all.clone().filter_map(|(_, it)| match &it.1.new {
            Value::Text(text) if text.len() >= LONG_TEXT && it.1.old != it.1.new => {
                Some((&**text, it))
            }
            _ => None,
        });
        Doubter {
            sources,
            now,
            then,
            by_text: texts.into_group_map(),
            by_subject: all.filter(|it| !it.0.is_empty()).into_group_map(),
        }
    }

    /// Why giving `test` its actual values is suspect.
    pub(crate) fn doubt(&self, test: &ComparingTest<'_>) -> Option<String> {
        test.comparisons.iter().filter(|it| it.old != it.new).find_map(|it| {
            let reason = self
                .lost_distinction(it)
                .or_else(|| misnamed(test.name, it))
                .or_else(|| self.unset_option(test, it))?;
            Some(format!("{}: {reason}", self.sources.name(it.place)))
        })
    }

    fn lost_distinction(&self, changed: &Comparison) -> Option<String> {
        let peers = self.by_subject.get(&*changed.subject).map_or(&[][..], Vec::as_slice);
        let alike = self.by_text.get(&*changed.new.plain_text()).into_iter().flatten();
        let twin = peers.iter().find(|(_, it)| changed.has_joined(it)).or(alike
            .into_iter()
            .find(|(_, it)| it.old != changed.old && it.subject != changed.subject));
        let new = shortened(&changed.new);
        let joined = twin.map(|(name, it)| {
            format!(
                "the new value {new} is also that of `{name}` at {}, from which it used to differ",
                self.sources.name(it.place)
            )
        });
        if changed.are_needles {
            return joined;
        }
        let is_common = twin.is_some()
            && peers.len() >= MANY
            && peers.iter().any(|(_, it)| it.new == changed.old);
        // As when positions are now counted from 0.
        let is_shifted = twin.is_none()
            && peers.iter().any(|(_, it)| {
                it.new != changed.new && it.shift().is_some() && it.shift() == changed.shift()
            });
        if is_common || is_shifted {
            return None;
        }
        let changes = changed.old.changes(&changed.new);
        // Of a list's flags, half are `false` anyway.
        let is_flag = |it: &Value| {
            matches!(
                (it, &changed.new),
                (Value::Bool(_), Value::Compound(Shape::List | Shape::Tuple, _))
            )
        };
        if changes.iter().all(|(old, new)| {
            is_default(new) && !is_default(old) && !is_flag(new)
                || !changed.inputs.is_empty() && self.is_lasting_default(new)
        }) {
            Some(format!("the new value {new} is a default"))
        } else if matches!(changes[..], [(old, new)] if changed.is_echo(old, new)) {
            Some(format!("the new value {new} only echoes an input"))
        } else if changes.iter().all(|(old, new)| {
            changed.is_in_input(old) && !changed.is_in_input(new) && is_unrelated(old, new)
        }) {
            Some(format!(
                "the old value {} came from the input, and the new one does not",
                shortened(&changed.old)
            ))
        } else {
            joined
        }
    }

    /// Whether `value` is written in a `Default` or in a constant of that name, then as now.
    fn is_lasting_default(&self, value: &Value) -> bool {
        let text = value.to_string();
        let has_it = |api: &Api| {
            api.items
                .iter()
                .any(|it| it.name.to_lowercase().starts_with("default") && it.body.contains(&text))
        };
        !matches!(value, Value::Bool(_)) && self.then.is_some_and(has_it) && has_it(self.now)
    }
}

impl Comparison {
    /// Whether it now gives what `other` does for another input, and did not before.
    fn has_joined(&self, other: &Comparison) -> bool {
        let holds = |needle: &Value| other.new.plain_text().contains(&needle.plain_text());
        self.arguments != other.arguments
            && !other.are_needles
            && match self.are_needles {
                true => other.old == other.new && holds(&self.new) && !holds(&self.old),
                false => other.new == self.new && other.old != self.old,
            }
    }

    fn shift(&self) -> Option<f64> {
        Some(self.new.number()? - self.old.number()?).filter(|it| *it != 0.0)
    }

    /// Whether `new` is an input, or a text with one left in it as it was, and `old` was not.
    fn is_echo(&self, old: &Value, new: &Value) -> bool {
        self.inputs.iter().any(|input| match (input, old, new) {
            (Value::Text(input), Value::Text(old), Value::Text(new)) if pieces(input).len() > 1 => {
                let is_made_of_it = pieces(input).iter().any(|it| it.len() > 1 && old.contains(it));
                input == new || is_made_of_it && new.contains(input) && !old.contains(input)
            }
            _ => input == new && !matches!(new, Value::Bool(_)),
        })
    }

    /// Whether `value` is a word of an input.
    fn is_in_input(&self, value: &Value) -> bool {
        let (text, mut inputs) = (value.plain_text(), self.inputs.iter().map(Value::plain_text));
        inputs.any(|input| input != text && pieces(&input).contains(&&*text))
    }
}

/// The reason, if the test is named after the old value.
fn misnamed(name: &str, changed: &Comparison) -> Option<String> {
    let said = words(name.rsplit("::").next()?);
    if changed.old.outcome() == Some(("None", None)) {
        let word = said.iter().find(|it| NEGATIVE.contains(&it.as_str()))?;
        return Some(format!("its name says `{word}`, and there is now a value"));
    }
    let variant = |value: &Value| {
        if let Value::Compound(Shape::Named(name), _) = value { words(name) } else { Vec::new() }
    };
    let (old, new): (Vec<_>, Vec<_>) = changed
        .old
        .changes(&changed.new)
        .into_iter()
        .map(|(old, new)| (variant(old), words(&new.to_string())))
        .unzip();
    let has =
        |words: &[Vec<String>], word: &str| words.iter().flatten().any(|it| are_akin(it, word));
    let is_vague =
        |word: &str| word.len() < 3 || ["err", "error", "some", "invalid"].contains(&word);
    let word = said.iter().find(|it| !is_vague(it) && has(&old, it) && !has(&new, it))?;
    Some(format!("its name says `{word}`, which the old value was and the new one is not"))
}

fn is_default(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.is_empty(),
        Value::Compound(Shape::Named(name), parts) if parts.is_empty() => name == "None",
        Value::Compound(Shape::List | Shape::Unordered, parts) => parts.is_empty(),
        Value::Compound(_, parts) => parts.iter().all(|(_, it)| is_default(it)),
        _ => value.number() == Some(0.0) || *value == Value::Bool(false),
    }
}

/// Whether `new` is not just `old` in another form or unit.
fn is_unrelated(old: &Value, new: &Value) -> bool {
    let [old, new] = [old, new].map(|it| it.plain_text().to_lowercase());
    !new.starts_with(&old) && !new.ends_with(&old) && !old.contains(&new)
}

fn shortened(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(40).map_or(format!("`{text}`"), |(at, _)| format!("`{}…`", &text[..at]))
}
