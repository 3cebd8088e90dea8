//! A few strings that cover every terminal or production. Each string heads for what is still
//! missing, and takes the productions that branch, so that it can pick up more on the way.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    Bounds, Criterion, Grammar, NEVER, Production, RuleKind, Symbol, Terminal,
    derive::MOST_SYMBOLS, join, settle,
};
use crate::{GenError, generator::LARGEST};

/// How much deeper than it must a string may go to cover more, unless a depth is given.
const SPARE_DEPTH: usize = 40;

/// Made by [`Grammar::cover`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Covering {
    /// The strings.
    pub strings: Vec<String>,
    /// How many terminals or productions they cover.
    pub covered: usize,
    /// The others, which no string within the bounds has.
    pub unreached: Vec<String>,
}

pub(super) fn cover(
    grammar: &Grammar,
    criterion: Criterion,
    bounds: Bounds,
) -> Result<Covering, GenError> {
    let depth =
        bounds.depth.unwrap_or_else(|| depth_for_all(grammar, criterion, bounds) + SPARE_DEPTH);
    let (depth, mut walk) = (depth.min(NEVER - 1), CoverageSearch::new(grammar, criterion, bounds));
    let mut strings = Vec::new();
    while walk.distances[0] <= depth {
        (walk.is_hurried, walk.symbols) = (false, 0);
        strings.push(walk.expand(0, depth, false, 0)?);
    }
    let missing = walk.missing.iter().positions(|&it| it);
    let unreached = missing.map(|goal| walk.describe(goal)).collect_vec();
    Ok(Covering { strings, covered: walk.missing.len() - unreached.len(), unreached })
}

pub(super) fn unreached(grammar: &Grammar, bounds: Bounds) -> Vec<String> {
    let walk = CoverageSearch::new(grammar, Criterion::Production, bounds);
    let beyond =
        walk.depths_of_goals().into_iter().positions(|it| it == NEVER || Some(it) > bounds.depth);
    beyond.map(|goal| walk.describe(goal)).collect()
}

/// The least depth at which all that can be covered at all is within reach.
pub(super) fn depth_for_all(grammar: &Grammar, criterion: Criterion, bounds: Bounds) -> usize {
    let walk = CoverageSearch::new(grammar, criterion, bounds);
    walk.depths_of_goals().into_iter().filter(|&it| it != NEVER).fold(walk.least[0], usize::max)
}

struct CoverageSearch<'g> {
    grammar: &'g Grammar,
    criterion: Criterion,
    repeat: usize,
    least: Vec<usize>,
    /// For each rule, the number of its first production among all.
    firsts: Vec<usize>,
    /// For each goal: a terminal or a production.
    missing: Vec<bool>,
    /// For each rule, the least depth of a derivation that covers something missing.
    distances: Vec<usize>,
    /// After a detour the walk takes the shortest way until it has covered something, so it ends.
    is_hurried: bool,
    symbols: u64,
}

impl<'g> CoverageSearch<'g> {
    fn new(grammar: &'g Grammar, criterion: Criterion, bounds: Bounds) -> Self {
        let ends = grammar
            .rules
            .iter()
            .scan(0, |all, rule| Some(std::mem::replace(all, *all + rule.productions.len())));
        let goals = match criterion {
            Criterion::Terminal => grammar.terminals.len(),
            Criterion::Production => grammar.rules.iter().map(|it| it.productions.len()).sum(),
        };
        let mut walk = CoverageSearch {
            grammar,
            criterion,
            repeat: bounds.repeat,
            least: grammar.least_depths(),
            firsts: ends.collect(),
            missing: vec![true; goals],
            distances: Vec::new(),
            is_hurried: false,
            symbols: 0,
        };
        walk.measure();
        walk
    }

    /// The productions of `rule` that the bound on repeats allows, with their positions.
    fn productions(&self, rule: usize) -> impl Iterator<Item = (usize, &'g Production)> + use<'g> {
        let rule = &self.grammar.rules[rule];
        let allowed =
            if rule.kind == RuleKind::Repeat && self.repeat == 0 { 1 } else { usize::MAX };
        rule.productions.iter().enumerate().take(allowed)
    }

    /// The goals that a production covers by itself.
    fn goals(&self, rule: usize, position: usize) -> impl Iterator<Item = usize> + use<'g> {
        let by_terminal = self.criterion == Criterion::Terminal;
        let terminals =
            self.grammar.rules[rule].productions[position].symbols.iter().filter_map(move |it| {
                match it {
                    Symbol::Terminal(terminal) if by_terminal => Some(*terminal),
                    _ => None,
                }
            });
        terminals.chain((!by_terminal).then_some(self.firsts[rule] + position))
    }

    fn gain(&self, rule: usize, position: usize) -> usize {
        self.goals(rule, position).filter(|&goal| self.missing[goal]).count()
    }

    fn distance(&self, at: usize, position: usize, distances: &[usize]) -> usize {
        let rule = &self.grammar.rules[at];
        let production = &rule.productions[position];
        let nearest = if self.gain(at, position) > 0 {
            0
        } else {
            production.rules().map(|it| distances[it]).min().unwrap_or(NEVER)
        };
        nearest.saturating_add(rule.cost()).max(rule.depth_with(production, &self.least))
    }

    fn measure(&mut self) {
        let mut distances = vec![NEVER; self.grammar.rules.len()];
        settle(&mut distances, |rule, distances| {
            self.productions(rule)
                .map(|(at, _)| self.distance(rule, at, distances))
                .min()
                .unwrap_or(NEVER)
        });
        self.distances = distances;
    }

    /// For each goal, the least depth of a whole derivation that covers it.
    fn depths_of_goals(&self) -> Vec<usize> {
        let mut depths = vec![NEVER; self.missing.len()];
        // For each rule, the best ways to it: how deep it stands, and how deep the rest then goes.
        let mut ways = vec![Vec::<(usize, usize)>::new(); self.least.len()];
        let mut pending = std::collections::VecDeque::from([(0, 0, 0)]);
        while let Some((at, above, around)) = pending.pop_front() {
            if ways[at].iter().any(|way| way.0 <= above && way.1 <= around) {
                continue;
            }
            ways[at].push((above, around));
            let rule = &self.grammar.rules[at];
            for (position, production) in self.productions(at) {
                let whole =
                    around.max(rule.depth_with(production, &self.least).saturating_add(above));
                self.goals(at, position).for_each(|goal| depths[goal] = depths[goal].min(whole));
                pending.extend(production.rules().map(|part| (part, above + rule.cost(), whole)));
            }
        }
        depths
    }

    fn choose(&mut self, at: usize, depth: usize) -> usize {
        let rule = &self.grammar.rules[at];
        let is_useful = |part: &usize| self.distances[*part].saturating_add(rule.cost()) <= depth;
        let useful = self
            .productions(at)
            .map(|(position, it)| (position, it, self.distance(at, position, &self.distances)));
        let useful = useful.filter(|&(.., distance)| {
            distance <= if self.is_hurried { self.distances[at].min(depth) } else { depth }
        });
        let is_last = self.missing.iter().filter(|&&it| it).nth(1).is_none();
        let best = useful.min_by_key(|&(position, production, distance)| {
            let (gain, branches) =
                (self.gain(at, position), production.rules().filter(is_useful).count());
            let prospects = if is_last || self.is_hurried { 0 } else { branches + gain.min(1) };
            (Reverse(prospects), Reverse(gain), distance)
        });
        let shortest = || {
            self.productions(at)
                .min_by_key(|(_, it)| (rule.depth_with(it, &self.least), it.symbols.len()))
        };
        let position = best.map(|it| it.0).or(shortest().map(|it| it.0)).unwrap_or_default();

        if self.gain(at, position) > 0 {
            self.goals(at, position).for_each(|goal| self.missing[goal] = false);
            self.is_hurried = false;
            self.measure();
        } else if best.is_some() && rule.productions.len() > 1 {
            self.is_hurried |= best.is_some_and(|(_, it, _)| {
                it.rules().filter(is_useful).count() > 1
                    || it.rules().any(|it| self.distances[it] >= self.distances[at])
            });
        }
        position
    }

    fn expand(
        &mut self,
        at: usize,
        depth: usize,
        is_lexical: bool,
        level: usize,
    ) -> Result<String, GenError> {
        let rule = &self.grammar.rules[at];
        let is_lexical = is_lexical || rule.is_lexical;
        let mut rounds = Vec::new();
        while rounds.is_empty()
            || rule.kind == RuleKind::Repeat
                && rounds.len() < self.repeat
                && self.repeats_usefully(at, depth)
        {
            let position =
                if rounds.is_empty() { self.choose(at, depth) } else { rule.productions.len() - 1 };
            let symbols = &rule.productions[position].symbols;
            self.symbols += symbols.iter().map(|&it| self.grammar.weight(it)).sum::<u64>() + 1;
            if level > LARGEST || self.symbols > MOST_SYMBOLS {
                return Err(GenError::TooLarge);
            }
            // The part that is nearest to something missing goes first, or left recursion never ends.
            let nearness = |(_, symbol): &(usize, &Symbol)| {
                if let Symbol::Rule(it) = symbol { self.distances[*it] } else { 0 }
            };
            let mut parts = vec![String::new(); symbols.len()];
            for (place, symbol) in symbols.iter().enumerate().sorted_by_key(nearness) {
                parts[place] = match *symbol {
                    Symbol::Rule(part) => {
                        self.expand(part, depth - rule.cost(), is_lexical, level + 1)?
                    }
                    Symbol::Terminal(terminal) => match &self.grammar.terminals[terminal] {
                        Terminal::Text(text) => text.clone(),
                        Terminal::Class(class, _) => class.first().to_string(),
                    },
                };
            }
            rounds.push(join(parts, is_lexical));
            if symbols.is_empty() {
                break;
            }
        }
        Ok(join(rounds, is_lexical))
    }

    fn repeats_usefully(&self, rule: usize, depth: usize) -> bool {
        self.distance(rule, self.grammar.rules[rule].productions.len() - 1, &self.distances)
            <= depth
    }

    fn describe(&self, goal: usize) -> String {
        if self.criterion == Criterion::Terminal {
            return match &self.grammar.terminals[goal] {
                Terminal::Text(text) => format!("{text:?}"),
                Terminal::Class(_, written) => written.clone(),
            };
        }
        let at = self.firsts.partition_point(|&first| first <= goal) - 1;
        let rule = &self.grammar.rules[at];
        let sign = if rule.kind == RuleKind::Written { " ::=" } else { ", the part" };
        format!(
            "{}{sign} {} (line {})",
            rule.name,
            rule.productions[goal - self.firsts[at]].text,
            rule.place.line
        )
    }
}
