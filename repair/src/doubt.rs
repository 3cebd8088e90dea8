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
        Comparison { place, subject: calls.unique().collect(), arguments, inputs, old, new }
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
        Doubter {
            sources,
            now,
            then,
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
        let twin = peers.iter().find(|(_, it)| {
            it.new == changed.new && it.old != changed.old && it.arguments != changed.arguments
        });
        if twin.is_some()
            && peers.len() >= MANY
            && peers.iter().any(|(_, it)| it.new == changed.old)
        {
            return None;
        }
        let changes = changed.old.changes(&changed.new);
        let (new, is_input) =
            (shortened(&changed.new), |value: &Value| changed.inputs.contains(value));
        let is_in_input = |value: &Value| {
            let (text, mut inputs) =
                (value.plain_text(), changed.inputs.iter().map(Value::plain_text));
            inputs.any(|input| input != text && pieces(&input).contains(&&*text))
        };
        if changes.iter().all(|(old, new)| is_default(new) && !is_default(old)) {
            Some(format!("the new value {new} is a default"))
        } else if matches!(changes[..], [(_, new)] if is_input(new) && !matches!(new, Value::Bool(_)))
        {
            Some(format!("the new value {new} only echoes an input"))
        } else if changes
            .iter()
            .all(|(old, new)| is_in_input(old) && !is_in_input(new) && is_unrelated(old, new))
        {
            Some(format!(
                "the old value {} came from the input, and the new one does not",
                shortened(&changed.old)
            ))
        } else {
            twin.map(|(name, it)| format!("the new value {new} is also that of `{name}` at {}, from which it used to differ", self.sources.name(it.place)))
        }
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
    old.len() > 1 && !new.contains(&old) && !old.contains(&new)
}

fn shortened(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(40).map_or(format!("`{text}`"), |(at, _)| format!("`{}…`", &text[..at]))
}
