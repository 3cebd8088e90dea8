//! From definitions to a graph. A rule that is used both with and without space gets two copies.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Graph, Kind, Node, NodeId, Repeat, Rule, RuleId, cost::least_costs};
use crate::{
    chars::swap_case,
    definition::{Definition, Expr, Spacing},
    error::{Error, Note, Place},
};

const MOST_NODES: usize = 500_000;

pub(crate) struct Lowering<'d> {
    definitions: FxHashMap<&'d str, &'d Definition>,
    file: &'d Place,
    /// Whether to make a token of each terminal and each tight rule that stands among spaces.
    marks_tokens: bool,
    /// Whether to take each predicate as true.
    ignores_predicates: bool,
    graph: Graph,
    ids: FxHashMap<(&'d str, bool), RuleId>,
    pending: Vec<(RuleId, &'d Definition, bool)>,
    notes: Vec<Note>,
}

impl<'d> Lowering<'d> {
    pub(crate) fn new(
        definitions: &'d [Definition],
        file: &'d Place,
        marks_tokens: bool,
        ignores_predicates: bool,
    ) -> Self {
        Lowering {
            definitions: definitions.iter().rev().map(|it| (&*it.name, it)).collect(),
            file,
            marks_tokens,
            ignores_predicates,
            graph: Graph { nodes: Vec::new(), rules: Vec::new(), costs: Vec::new() },
            ids: FxHashMap::default(),
            pending: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds `expr`, and all the rules that it reaches.
    pub(crate) fn add(&mut self, expr: &Expr, is_spaced: bool) -> Result<NodeId, Error> {
        let own = self.new_rule("", self.file);
        let root = self.lower_rule(own, expr, is_spaced)?;
        while let Some((rule, definition, is_spaced)) = self.pending.pop() {
            self.lower_rule(rule, &definition.body, is_spaced)?;
            self.notes.extend(definition.notes.iter().cloned());
        }
        Ok(root)
    }

    pub(crate) fn finish(mut self) -> (Graph, Vec<Note>) {
        self.graph.costs = least_costs(&self.graph);
        (self.graph, self.notes)
    }

    fn new_rule(&mut self, name: &str, place: &Place) -> RuleId {
        self.graph.rules.push(Rule { name: name.to_owned(), place: place.clone(), nodes: 0..0 });
        self.graph.rules.len() - 1
    }

    fn lower_rule(&mut self, rule: RuleId, body: &Expr, is_spaced: bool) -> Result<NodeId, Error> {
        let start = self.graph.nodes.len();
        let body = self.lower(body, is_spaced);
        self.graph.nodes[start..].iter_mut().for_each(|it| it.rule = rule);
        self.graph.rules[rule].nodes = start..body + 1;
        if body > MOST_NODES {
            return Err(self
                .file
                .error(format!("a grammar may have {MOST_NODES} symbols at most")));
        }
        Ok(body)
    }

    fn lower(&mut self, expr: &Expr, is_spaced: bool) -> NodeId {
        let first = self.graph.nodes.len();
        if is_spaced && self.marks_tokens && self.is_token(expr) {
            let kind = Kind::Token(None, self.lower(expr, false));
            return self.push(kind, first, false);
        }
        let mut all = |items: &[Expr]| items.iter().map(|it| self.lower(it, is_spaced)).collect();
        let kind = match expr {
            Expr::Text { text, .. } if text.is_empty() => Kind::Sequence(Vec::new()),
            Expr::Text { text, is_any_case } => {
                Kind::Text { text: text.clone(), is_any_case: *is_any_case }
            }
            Expr::Class(set) => Kind::Class(set.clone()),
            Expr::Sequence(items) => Kind::Sequence(all(items)),
            Expr::Choice(options) => Kind::Choice { options: all(options), is_lazy: false },
            Expr::Name(name, place) => self.rule(name, place, is_spaced),
            Expr::Repeat { max: Some(0), .. } => Kind::Sequence(Vec::new()),
            &Expr::Repeat { ref item, min, max, is_lazy } => {
                let mut item = self.lower(item, is_spaced);
                if max != Some(1) {
                    let repeat =
                        Repeat { item, min: min.max(1), max, is_lazy, is_optional: min == 0 };
                    item = self.push(Kind::Repeat(repeat), first, is_spaced);
                }
                if min > 0 {
                    return item;
                }
                let empty = self.lower(&Expr::EMPTY, false);
                let options = if is_lazy { vec![empty, item] } else { vec![item, empty] };
                Kind::Choice { options, is_lazy }
            }
            Expr::Except(item, other) => {
                match expr.as_set(&|it| Some(&self.definitions.get(it)?.body)) {
                    Some(set) => return self.lower(&Expr::Class(set), is_spaced),
                    None => Kind::Except([item, other].map(|it| self.lower(it, is_spaced))),
                }
            }
            Expr::Token(kind, item) => Kind::Token(*kind, self.lower(item, false)),
            Expr::End => Kind::End,
            Expr::Predicate if self.ignores_predicates => Kind::Sequence(Vec::new()),
            Expr::Predicate => Kind::Predicate,
            Expr::Unknown => Kind::Unknown,
        };
        self.push(kind, first, is_spaced)
    }

    fn is_token(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Text { .. } | Expr::Class(_) => true,
            Expr::Name(name, _) => {
                self.definitions.get(&**name).is_some_and(|it| it.spacing == Spacing::Tight)
            }
            _ => false,
        }
    }

    fn rule(&mut self, name: &str, place: &Place, is_in_spaced: bool) -> Kind {
        let Some(&definition) = self.definitions.get(name) else {
            self.notes.push(place.note(format!("`{name}` is not defined, so it is left out")));
            return Kind::Unknown;
        };
        let is_spaced = match definition.spacing {
            Spacing::Inherited => is_in_spaced,
            own => own == Spacing::Spaced,
        };
        let key = (&*definition.name, is_spaced);
        if !self.ids.contains_key(&key) {
            let rule = self.new_rule(name, &definition.place);
            self.ids.insert(key, rule);
            self.pending.push((rule, definition, is_spaced));
        }
        Kind::Rule(self.ids[&key])
    }

    fn push(&mut self, kind: Kind, first: NodeId, is_spaced: bool) -> NodeId {
        let (nodes, mut children) = (&mut self.graph.nodes, kind.children());
        let id = nodes.len();
        let spellings = match &kind {
            Kind::Text { text, is_any_case } => {
                let other = is_any_case.then(|| swap_case(text));
                [text.clone()].into_iter().chain(other).dedup().collect()
            }
            Kind::Class(set) => set.representatives().into_iter().map(String::from).collect(),
            Kind::Except(both) => {
                children = both;
                Vec::new()
            }
            _ => Vec::new(),
        };
        children.iter().for_each(|&child| nodes[child].parent = Some(id));
        nodes.push(Node { kind, rule: 0, parent: None, first, is_spaced, spellings });
        id
    }
}
