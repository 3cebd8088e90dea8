use std::{borrow::Cow, fmt};

use itertools::Itertools;

pub(crate) type Name = Cow<'static, str>;

/// The id of the value for which every choice is the simplest.
const SIMPLEST: &str = "simplest";

/// One decision on the way to a value, such as `reference=in-closure`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub(super) dimension: Name,
    pub(super) name: Name,
    pub(super) role: ChoiceRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ChoiceRole {
    Simplest,
    Departure,
    Label,
}

impl Choice {
    /// What was decided: `reference`.
    pub fn dimension(&self) -> &str {
        &self.dimension
    }

    /// How it was decided: `in-closure`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it names a generator among others, or was pinned.
    pub fn is_label(&self) -> bool {
        self.role == ChoiceRole::Label
    }

    /// Whether its table held a simpler choice.
    pub fn is_departure(&self) -> bool {
        self.role == ChoiceRole::Departure
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.dimension, self.name)
    }
}

/// The decisions that lead to a value, in the order in which they were made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choices {
    made: Vec<Choice>,
    /// Nobody will read them, so a value can be built without recording any.
    is_ignored: bool,
}

impl Choices {
    /// Every decision.
    pub fn iter(&self) -> impl Iterator<Item = &Choice> {
        self.made.iter()
    }

    /// The decisions that were not the simplest.
    pub fn departures(&self) -> impl Iterator<Item = &Choice> {
        self.iter().filter(|choice| choice.is_departure())
    }

    /// What was chosen for `dimension`.
    pub fn get(&self, dimension: &str) -> Option<&str> {
        self.iter().find(|choice| choice.dimension == dimension).map(Choice::name)
    }

    /// Names the value by its labels and departures: `type=String,reference=write`.
    ///
    /// The simplest choices are left out, so the id holds when a generator gains a dimension, or
    /// a table gains a choice after its first.
    pub fn id(&self) -> String {
        let id = self.iter().filter(|choice| choice.role != ChoiceRole::Simplest).join(",");
        if id.is_empty() { SIMPLEST.to_owned() } else { id }
    }

    /// What a message adds to the id if two dimensions have one name, since the id then fits several
    /// values. Otherwise it is empty.
    pub(super) fn ambiguity(&self) -> String {
        let repeated = self.iter().map(Choice::dimension).duplicates().next();
        repeated.map_or_else(String::new, |name| {
            format!(
                " (in full {self}; `{name}` names several dimensions, so use `Table::named` or `Gen::within`)"
            )
        })
    }

    /// Stops counting the choice for `dimension` as a departure.
    pub(super) fn pin(&mut self, dimension: &str) {
        let pinned =
            self.made.iter_mut().filter(|it| it.dimension == dimension && it.is_departure());
        pinned.for_each(|choice| choice.role = ChoiceRole::Label);
    }

    #[inline]
    pub(crate) fn ignored() -> Choices {
        Choices { made: Vec::new(), is_ignored: true }
    }

    #[inline]
    pub(crate) fn is_ignored(&self) -> bool {
        self.is_ignored
    }

    #[inline]
    pub(crate) fn push(&mut self, dimension: &Name, name: &Name, role: ChoiceRole) {
        if !self.is_ignored {
            self.made.push(Choice { dimension: dimension.clone(), name: name.clone(), role });
        }
    }

    /// Puts `prefix` before the dimensions that `choose` records.
    pub(super) fn within<T>(&mut self, prefix: &str, choose: impl FnOnce(&mut Choices) -> T) -> T {
        if self.is_ignored {
            return choose(self);
        }
        let guard = PrefixGuard { start: self.made.len(), choices: self, prefix };
        choose(guard.choices)
    }
}

/// Adds a prefix to the choices from `start` on when it is dropped, so that a panic names them in full.
struct PrefixGuard<'a> {
    choices: &'a mut Choices,
    start: usize,
    prefix: &'a str,
}

impl Drop for PrefixGuard<'_> {
    fn drop(&mut self) {
        for choice in self.choices.made.iter_mut().skip(self.start) {
            choice.dimension = path(self.prefix, &choice.dimension).into();
        }
    }
}

pub(super) fn path(prefix: &str, dimension: &str) -> String {
    if prefix.is_empty() || dimension.is_empty() {
        format!("{prefix}{dimension}")
    } else {
        format!("{prefix}.{dimension}")
    }
}

impl ChoiceRole {
    pub(crate) fn of_row(row: usize) -> ChoiceRole {
        if row == 0 { ChoiceRole::Simplest } else { ChoiceRole::Departure }
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.iter().format(" "))
    }
}
