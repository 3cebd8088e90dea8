//! Every derivation, as a generator.

use std::collections::HashMap;

use itertools::Itertools;

use super::{
    Bounds, Criterion, Grammar, Production, Rule, RuleKind, Symbol, Terminal, cover, join,
};
use crate::{BoxGen, Gen, GenError, alternatives, generator::LARGEST, literal, product, sequences};

/// Of one derivation. A few rules can double it again and again.
pub(super) const MOST_SYMBOLS: u64 = 1 << 20;

pub(super) fn derivations(grammar: &Grammar, bounds: Bounds) -> BoxGen<String> {
    let mut deriver = DerivationBuilder {
        grammar,
        least: grammar.least_depths(),
        repeat: bounds.repeat,
        made: HashMap::new(),
    };
    let start = deriver.rule(0, depth(grammar, bounds), false, 0);
    start.map_or_else(BoxGen::failing, |it| it.strings.within(word(&grammar.rules[0].name)).boxed())
}

pub(super) fn depth(grammar: &Grammar, bounds: Bounds) -> usize {
    bounds.depth.unwrap_or_else(|| {
        let without_recursion = longest_path(grammar, 0, &mut vec![None; grammar.rules.len()], 0);
        without_recursion.max(cover::depth_for_all(grammar, Criterion::Production, bounds))
    })
}

/// A rule that is on the path already counts for nothing.
fn longest_path(
    grammar: &Grammar,
    rule: usize,
    known: &mut [Option<usize>],
    level: usize,
) -> usize {
    if known[rule].is_none() && level < LARGEST {
        known[rule] = Some(0);
        let parts = grammar.rules[rule].productions.iter().flat_map(Production::rules);
        let below = parts.map(|it| longest_path(grammar, it, known, level + 1)).max();
        known[rule] = Some(grammar.rules[rule].cost() + below.unwrap_or(0));
    }
    known[rule].unwrap_or(0)
}

#[derive(Clone)]
struct RuleDerivations {
    strings: BoxGen<String>,
    /// In the largest derivation.
    symbols: u64,
}

struct DerivationBuilder<'g> {
    grammar: &'g Grammar,
    least: Vec<usize>,
    repeat: usize,
    /// By rule, depth, and whether it is within a lexical rule.
    made: HashMap<(usize, usize, bool), RuleDerivations>,
}

impl DerivationBuilder<'_> {
    fn rule(
        &mut self,
        at: usize,
        depth: usize,
        is_lexical: bool,
        level: usize,
    ) -> Result<RuleDerivations, GenError> {
        let rule = &self.grammar.rules[at];
        let key @ (.., is_lexical) = (at, depth, is_lexical || rule.is_lexical);
        if let Some(made) = self.made.get(&key) {
            return Ok(made.clone());
        }
        if level > LARGEST {
            return Err(GenError::TooLarge);
        }
        let (mut rows, mut symbols) = (Vec::new(), 0);
        for (name, production) in names(rule).zip(&rule.productions) {
            if rule.depth_with(production, &self.least) <= depth {
                let derived =
                    self.production(production, depth - rule.cost(), is_lexical, level)?;
                symbols = symbols.max(derived.symbols);
                rows.push((name, derived.strings));
            }
        }
        if rule.kind == RuleKind::Repeat
            && rows.len() == rule.productions.len()
            && let Some((_, once)) = rows.pop()
        {
            // A `+` is never left out, whatever the bound.
            let fewest = usize::from(rows.is_empty());
            symbols = symbols.saturating_mul(self.repeat.max(fewest) as u64);
            let repeated = sequences("", once, fewest..=self.repeat.max(fewest));
            rows =
                vec![(String::new(), repeated.map(move |parts| join(parts, is_lexical)).boxed())];
        }
        let strings = match rows.len() {
            1 if rule.kind == RuleKind::Repeat || rule.productions.len() == 1 => rows.remove(0).1,
            _ => alternatives("", rows).boxed(),
        };
        if symbols > MOST_SYMBOLS {
            return Err(GenError::TooLarge);
        }
        strings.count()?;
        Ok(self.made.entry(key).or_insert(RuleDerivations { strings, symbols }).clone())
    }

    fn production(
        &mut self,
        production: &Production,
        depth: usize,
        is_lexical: bool,
        level: usize,
    ) -> Result<RuleDerivations, GenError> {
        let (mut parts, mut symbols, mut uses) = (Vec::new(), 1, HashMap::new());
        for symbol in &production.symbols {
            let (name, part) = match *symbol {
                Symbol::Rule(rule) => {
                    let derived = self.rule(rule, depth, is_lexical, level + 1)?;
                    symbols += derived.symbols;
                    let rule = &self.grammar.rules[rule];
                    (
                        if rule.kind == RuleKind::Written {
                            word(&rule.name)
                        } else {
                            "group".to_owned()
                        },
                        derived.strings,
                    )
                }
                Symbol::Terminal(terminal) => match &self.grammar.terminals[terminal] {
                    Terminal::Text(text) => ("text".to_owned(), literal(text.clone()).boxed()),
                    Terminal::Class(class, _) => ("class".to_owned(), class.clone().boxed()),
                },
            };
            symbols += self.grammar.weight(*symbol);
            parts.push(part.within(
                match uses.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1) {
                    1 => name,
                    number => format!("{name}#{number}"),
                },
            ));
        }
        Ok(RuleDerivations {
            strings: product(parts).map(move |parts| join(parts, is_lexical)).boxed(),
            symbols,
        })
    }
}

/// A production that is one word goes by that word, and any other by its number.
fn names(rule: &Rule) -> impl Iterator<Item = String> {
    let bare = rule.productions.iter().map(|it| it.text.trim_matches(['"', '\'', '<', '>']));
    let uses = bare.clone().counts();
    (1..).zip(bare).map(move |(number, name): (usize, _)| {
        let is_fit = uses[name] == 1 && name.starts_with(char::is_alphabetic) && word(name) == name;
        if is_fit { name.to_owned() } else { number.to_string() }
    })
}

/// `name` as it can stand in an id.
fn word(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-")
}
