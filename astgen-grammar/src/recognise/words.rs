//! What is surely valid in a grammar that has tokens and no lexer: those that do not touch, and names
//! that are no keywords.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::graph::{Graph, Kind, NodeId};

pub(crate) struct Words {
    keywords: FxHashSet<String>,
    /// The tokens that are more than a choice of fixed texts.
    names: FxHashSet<NodeId>,
}

impl Words {
    pub(super) fn of(graph: &Graph) -> Words {
        let mut words = Words { keywords: FxHashSet::default(), names: FxHashSet::default() };
        let is_open =
            |it: NodeId| matches!(graph[it].kind, Kind::Class(_) | Kind::Repeat(_) | Kind::Rule(_));
        for (id, node) in graph.nodes.iter().enumerate() {
            let Kind::Token(_, item) = node.kind else { continue };
            match &graph[item].kind {
                Kind::Text { text, .. } if text.starts_with(char::is_alphabetic) => {
                    words.keywords.insert(text.clone());
                }
                Kind::Text { .. } => {}
                Kind::Rule(rule) if !graph.rules[*rule].nodes.clone().any(is_open) => {}
                _ => _ = words.names.insert(id),
            }
        }
        words
    }

    pub(super) fn is_keyword_as_name(&self, token: NodeId, text: &str) -> bool {
        self.names.contains(&token) && self.keywords.contains(text)
    }

    /// Whether `span` of `text` ends before a space and may be `token`.
    pub(super) fn is_surely_token(&self, token: NodeId, text: &str, span: Range<usize>) -> bool {
        (span.is_empty() || text[span.end..].chars().next().is_none_or(char::is_whitespace))
            && !self.is_keyword_as_name(token, &text[span])
    }
}
