//! The rules that the start reaches, as one table of nodes.

mod cost;
mod lower;

use std::ops::{Index, Range};

use itertools::Itertools;

use crate::{chars::CharSet, definition::TokenKind, error::Place};
pub(crate) use cost::{Cost, NEVER};
pub(crate) use lower::Lowering;

pub(crate) type NodeId = usize;
pub(crate) type RuleId = usize;

pub(crate) struct Graph {
    /// A rule's nodes lie together, each after its children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) rules: Vec<Rule>,
    /// For each node, that of its simplest derivation.
    pub(crate) costs: Vec<Cost>,
}

/// A written rule, or an unnamed one around an expression at which a walk starts.
pub(crate) struct Rule {
    pub(crate) name: String,
    pub(crate) place: Place,
    /// The last is its body.
    pub(crate) nodes: Range<NodeId>,
}

pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) rule: RuleId,
    /// Within the rule.
    pub(crate) parent: Option<NodeId>,
    /// The first of the nodes below it, or itself.
    pub(crate) first: NodeId,
    /// Whether space may stand between its children.
    pub(crate) is_spaced: bool,
    /// Of a terminal: the ways to write it that are worth trying, the plainest first.
    pub(crate) spellings: Vec<String>,
}

pub(crate) enum Kind {
    Text {
        text: String,
        is_any_case: bool,
    },
    Class(CharSet),
    Rule(RuleId),
    Sequence(Vec<NodeId>),
    /// `?` and `*` are choices with an empty option.
    Choice {
        options: Vec<NodeId>,
        is_lazy: bool,
    },
    Repeat(Repeat),
    Except([NodeId; 2]),
    Token(Option<TokenKind>, NodeId),
    End,
    Predicate,
    Unknown,
}

#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub(crate) item: NodeId,
    /// At least 1.
    pub(crate) min: u32,
    pub(crate) max: Option<u32>,
    pub(crate) is_lazy: bool,
    /// Whether it was written with a lower bound of 0, and so stands in a choice.
    pub(crate) is_optional: bool,
}

impl Repeat {
    pub(crate) fn allows_more(self, rounds: u32) -> bool {
        self.max.is_none_or(|max| rounds < max)
    }

    /// The count after one more round. Without a maximum, all counts from `min` on are one.
    pub(crate) fn after(self, rounds: u32) -> u32 {
        if self.max.is_none() { self.min.min(rounds + 1) } else { rounds + 1 }
    }
}

impl Kind {
    /// The nodes of the same rule that a derivation goes on with.
    pub(crate) fn children(&self) -> &[NodeId] {
        match self {
            Kind::Sequence(nodes) | Kind::Choice { options: nodes, .. } => nodes,
            Kind::Repeat(Repeat { item, .. }) | Kind::Except([item, _]) | Kind::Token(_, item) => {
                std::slice::from_ref(item)
            }
            _ => &[],
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self, Kind::Text { .. } | Kind::Class(_))
    }

    /// Whether it is a terminal or the use of a rule.
    pub(crate) fn is_symbol(&self) -> bool {
        self.is_terminal() || matches!(self, Kind::Rule(_))
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Kind::Sequence(items) if items.is_empty())
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}

impl Graph {
    pub(crate) fn body(&self, rule: RuleId) -> NodeId {
        self.rules[rule].nodes.end - 1
    }

    pub(crate) fn rule_of(&self, node: NodeId) -> &Rule {
        &self.rules[self[node].rule]
    }

    /// Whether some text can be built from it.
    pub(crate) fn is_productive(&self, node: NodeId) -> bool {
        self.costs[node] != NEVER
    }

    pub(crate) fn can_be_empty(&self, node: NodeId) -> bool {
        self.costs[node] < cost::CHARACTER
    }

    /// The first of the options that give the shortest text.
    pub(crate) fn simplest(&self, options: &[NodeId]) -> Option<NodeId> {
        options.iter().copied().min_by_key(|&it| self.costs[it])
    }

    /// In one notation for all formats, cut off where it gets long.
    pub(crate) fn notation(&self, node: NodeId) -> String {
        const LONGEST: usize = 60;
        let whole = self.write(node);
        match whole.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}...", &whole[..end]),
            None => whole,
        }
    }

    fn write(&self, node: NodeId) -> String {
        const MOST_SHOWN: usize = 12;
        let operand = |&node: &NodeId| match &self[node].kind {
            Kind::Sequence(items) if items.len() > 1 => format!("({})", self.write(node)),
            Kind::Choice { options, .. } if self.optional(options).is_none() => {
                format!("({})", self.write(node))
            }
            _ => self.write(node),
        };
        match &self[node].kind {
            Kind::Text { text, .. } => format!("{text:?}"),
            Kind::Class(set) => {
                let range = |(first, last): (char, char)| {
                    [first, last].iter().dedup().map(|it| it.escape_default()).join("-")
                };
                format!("[{}]", set.ranges().take(MOST_SHOWN).map(range).join(""))
            }
            Kind::Rule(rule) => self.rules[*rule].name.clone(),
            Kind::Sequence(items) if items.is_empty() => "nothing".to_owned(),
            Kind::Sequence(items) => items.iter().take(MOST_SHOWN).map(operand).join(" "),
            Kind::Choice { options, .. } => match self.optional(options) {
                Some(it) if matches!(self[it].kind, Kind::Repeat(_)) => self.write(it),
                Some(it) => format!("{}?", operand(&it)),
                None => options.iter().take(MOST_SHOWN).map(|&it| self.write(it)).join(" | "),
            },
            Kind::Repeat(Repeat { item, min, max, is_optional, .. }) => {
                let bounds = match (if *is_optional { 0 } else { *min }, max) {
                    (0, None) => "*".to_owned(),
                    (1, None) => "+".to_owned(),
                    (min, None) => format!("{{{min},}}"),
                    (min, Some(max)) => format!("{{{}}}", [min, *max].iter().dedup().join(",")),
                };
                operand(item) + &bounds
            }
            Kind::Except(both) => both.iter().map(operand).join(" - "),
            Kind::Token(_, item) => operand(item),
            Kind::End => "the end".to_owned(),
            Kind::Predicate => "a predicate".to_owned(),
            Kind::Unknown => "unknown text".to_owned(),
        }
    }

    /// The one of two `options` that is not empty.
    pub(crate) fn optional(&self, options: &[NodeId]) -> Option<NodeId> {
        let mut full = options.iter().copied().filter(|&it| !self[it].kind.is_empty());
        full.next().filter(|_| options.len() == 2 && full.next().is_none())
    }
}
