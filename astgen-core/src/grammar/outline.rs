//! A grammar's rules as plain data, for `astgen-grammar`.

use std::ops::RangeInclusive;

use super::{Grammar, RuleKind, Symbol, Terminal};

/// A rule as written, or a group or a repeat within one.
#[doc(hidden)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleOutline {
    pub name: String,
    pub line: usize,
    pub is_written: bool,
    /// Whether its last production may come several times.
    pub is_repeat: bool,
    pub is_lexical: bool,
    pub productions: Vec<Vec<SymbolOutline>>,
}

#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum SymbolOutline {
    Text(String),
    Class(Vec<RangeInclusive<char>>),
    /// Its position among the rules.
    Rule(usize),
}

impl Grammar {
    /// The start comes first.
    #[doc(hidden)]
    pub fn outline(&self) -> Vec<RuleOutline> {
        let symbol = |symbol: &Symbol| match *symbol {
            Symbol::Rule(at) => SymbolOutline::Rule(at),
            Symbol::Terminal(at) => match &self.terminals[at] {
                Terminal::Text(text) => SymbolOutline::Text(text.clone()),
                Terminal::Class(class, _) => SymbolOutline::Class(class.ranges.clone()),
            },
        };
        let rules = self.rules.iter().map(|rule| RuleOutline {
            name: rule.name.clone(),
            line: rule.place.line,
            is_written: rule.kind == RuleKind::Written,
            is_repeat: rule.kind == RuleKind::Repeat,
            is_lexical: rule.is_lexical,
            productions: (rule.productions.iter())
                .map(|it| it.symbols.iter().map(symbol).collect())
                .collect(),
        });
        rules.collect()
    }
}
