//! Context-free grammars in BNF and EBNF, as generators of strings.

mod class;
mod cover;
mod derive;
mod lex;
mod outline;
mod parse;

use crate::{BoxGen, GenError, fault::named};
use class::CharClass;
pub use cover::Covering;
pub use outline::{RuleOutline, SymbolOutline};

/// A grammar. Its first rule is the start.
///
/// ```
/// use astgen_core::{Bounds, Criterion, Gen, Grammar};
///
/// let grammar = Grammar::parse(r#"
///     field ::= "pub"? name ":" ("u8" | "bool")
///     name  ::= [ab]
/// "#)?;
/// let strings = grammar.derivations(Bounds::default());
/// assert_eq!(strings.count()?.exact(), Some(8));
/// assert_eq!(strings.nth(7)?.unwrap(), "pub b : bool");
/// assert_eq!(grammar.cover(Criterion::Terminal, Bounds::default())?.strings.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grammar {
    rules: Vec<Rule>,
    terminals: Vec<Terminal>,
}

/// What is wrong with the text of a grammar.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {problem}", place.line, place.column)]
pub struct GrammarError {
    place: TextPosition,
    problem: String,
}

/// How far derivations go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Bounds {
    /// How deeply rules may nest; the start rule alone is 1. By default, derivations go just deep
    /// enough for every production and every path without recursion, and coverings as deep as helps.
    pub depth: Option<usize>,
    /// How often `*` and `+` repeat at most.
    pub repeat: usize,
}

impl Default for Bounds {
    fn default() -> Self {
        Bounds { depth: None, repeat: 2 }
    }
}

impl Bounds {
    /// Sets the depth.
    pub fn with_depth(self, depth: usize) -> Self {
        Bounds { depth: Some(depth), ..self }
    }

    /// Sets the most repeats.
    pub fn with_repeat(self, repeat: usize) -> Self {
        Bounds { repeat, ..self }
    }
}

/// What a set of strings is to cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Criterion {
    /// Each quoted string and each character class.
    Terminal,
    /// Each alternative of each rule and group, and each `?` and `*` both taken and left out.
    Production,
}

named!(Criterion, "criterion", Terminal "terminal", Production "production");

impl Grammar {
    /// Reads BNF or EBNF.
    pub fn parse(text: &str) -> Result<Grammar, GrammarError> {
        parse::parse(text)
    }

    /// A string for each derivation within `bounds`, so an ambiguous string comes more than once.
    /// The dimensions are paths of rules, such as `field.type`.
    pub fn derivations(&self, bounds: Bounds) -> BoxGen<String> {
        derive::derivations(self, bounds)
    }

    /// A few strings that cover all that can be reached within `bounds`.
    pub fn cover(&self, criterion: Criterion, bounds: Bounds) -> Result<Covering, GenError> {
        cover::cover(self, criterion, bounds)
    }

    /// The productions that no derivation within `bounds` uses.
    pub fn unreached(&self, bounds: Bounds) -> Vec<String> {
        cover::unreached(self, Bounds { depth: Some(derive::depth(self, bounds)), ..bounds })
    }

    /// What `symbol` counts toward the limit on a derivation, so that a long text cannot slip past it.
    fn weight(&self, symbol: Symbol) -> u64 {
        match symbol {
            Symbol::Terminal(at) if let Terminal::Text(text) = &self.terminals[at] => {
                1 + text.len() as u64 / 16
            }
            _ => 1,
        }
    }

    /// For each rule, the least depth of a derivation, or `NEVER`.
    fn least_depths(&self) -> Vec<usize> {
        let mut depths = vec![NEVER; self.rules.len()];
        settle(&mut depths, |rule, depths| {
            let rule = &self.rules[rule];
            rule.productions.iter().map(|it| rule.depth_with(it, depths)).min().unwrap_or(NEVER)
        });
        depths
    }
}

const NEVER: usize = usize::MAX;

/// Lowers each value to what `estimate` makes of the others, until none falls.
fn settle(values: &mut [usize], estimate: impl Fn(usize, &[usize]) -> usize) {
    let mut has_fallen = true;
    while std::mem::take(&mut has_fallen) {
        for at in (0..values.len()).rev() {
            let value = estimate(at, values).min(values[at]);
            has_fallen |= value < std::mem::replace(&mut values[at], value);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct TextPosition {
    line: usize,
    column: usize,
}

impl TextPosition {
    fn error<T>(self, problem: impl Into<String>) -> Result<T, GrammarError> {
        Err(GrammarError { place: self, problem: problem.into() })
    }
}

/// A rule as written, or one that stands for a group or a repeat within such a rule.
#[derive(Clone, Debug, Default)]
struct Rule {
    /// Of the written rule.
    name: String,
    place: TextPosition,
    kind: RuleKind,
    productions: Vec<Production>,
    /// Whether no space goes between its parts, nor between theirs.
    is_lexical: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum RuleKind {
    #[default]
    Written,
    Group,
    /// Its last production may come several times.
    Repeat,
}

#[derive(Clone, Debug)]
struct Production {
    symbols: Vec<Symbol>,
    /// As written.
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symbol {
    Terminal(usize),
    Rule(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Terminal {
    Text(String),
    /// With how it is written.
    Class(CharClass, String),
}

impl Rule {
    /// What it adds to the depth.
    fn cost(&self) -> usize {
        usize::from(self.kind == RuleKind::Written)
    }

    fn depth_with(&self, production: &Production, depths: &[usize]) -> usize {
        production.rules().map(|it| depths[it]).max().unwrap_or(0).saturating_add(self.cost())
    }
}

impl Production {
    fn rules(&self) -> impl Iterator<Item = usize> {
        self.symbols.iter().filter_map(|symbol| match symbol {
            Symbol::Rule(rule) => Some(*rule),
            Symbol::Terminal(_) => None,
        })
    }
}

fn join(parts: impl IntoIterator<Item = String>, is_lexical: bool) -> String {
    itertools::join(
        parts.into_iter().filter(|part| !part.is_empty()),
        if is_lexical { "" } else { " " },
    )
}
