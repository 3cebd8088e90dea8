use std::{borrow::Cow, fmt};

use itertools::Itertools;

pub(super) type Name = Cow<'static, str>;

/// The id of the value for which every choice is the simplest.
const SIMPLEST: &str = "simplest";

/// One decision on the way to a value, such as `reference=in-closure`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub(super) dimension: Name,
    pub(super) name: Name,
    pub(super) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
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
        self.role == Role::Label
    }

    /// Whether its table held a simpler choice.
    pub fn is_departure(&self) -> bool {
        self.role == Role::Departure
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.dimension, self.name)
    }
}

/// The decisions that lead to a value, in the order in which they were made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choices(Vec<Choice>);

impl Choices {
    /// Every decision.
    pub fn iter(&self) -> impl Iterator<Item = &Choice> {
        self.0.iter()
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
        let id = self.iter().filter(|choice| choice.role != Role::Simplest).join(",");
        if id.is_empty() { SIMPLEST.to_owned() } else { id }
    }

    /// Stops counting the choice for `dimension` as a departure.
    pub(super) fn pin(&mut self, dimension: &str) {
        let pinned = self.0.iter_mut().filter(|it| it.dimension == dimension && it.is_departure());
        pinned.for_each(|choice| choice.role = Role::Label);
    }

    pub(super) fn push(&mut self, dimension: Name, name: Name, role: Role) {
        self.0.push(Choice { dimension, name, role });
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.iter().format(" "))
    }
}
