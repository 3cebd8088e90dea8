//! Plain BNF and EBNF, which `astgen-core` reads.

use astgen_core::{Grammar, RuleOutline, SymbolOutline};

use super::w3c::white_space;
use crate::{
    chars::CharSet,
    definition::{Definition, Definitions, Expr, Spacing, Tokenising},
    error::{Error, Place},
};

pub(super) fn read(text: &str, file: &Place) -> Result<Definitions, Error> {
    let rules = Grammar::parse(text).map_err(|it| file.error(it.to_string()))?.outline();
    let written = rules.iter().filter(|it| it.is_written).map(|rule| Definition {
        spacing: if rule.is_lexical { Spacing::Tight } else { Spacing::Inherited },
        ..Definition::new(&rule.name, file.on_line(rule.line), body(rule, &rules, file))
    });
    let tokenising = Tokenising::Spaces(Expr::Class(white_space()));
    Ok(Definitions { starts: vec![0], ..Definitions::new(written.collect(), tokenising) })
}

fn body(rule: &RuleOutline, rules: &[RuleOutline], file: &Place) -> Expr {
    let symbol = |symbol: &SymbolOutline| match symbol {
        SymbolOutline::Text(text) => Expr::text(text),
        SymbolOutline::Class(ranges) => {
            Expr::Class(CharSet::of(ranges.iter().map(|it| (*it.start(), *it.end()))))
        }
        SymbolOutline::Rule(at) => match &rules[*at] {
            named if named.is_written => Expr::Name(named.name.clone(), file.on_line(rule.line)),
            word if word.is_lexical => Expr::Token(None, Box::new(body(word, rules, file))),
            group => body(group, rules, file),
        },
    };
    let options = rule.productions.iter().map(|it| Expr::sequence(it.iter().map(symbol).collect()));
    let mut options: Vec<_> = options.collect();
    match options.pop_if(|_| rule.is_repeat) {
        Some(item) => item.with_suffix(if options.is_empty() { '+' } else { '*' }),
        None => Expr::choice(options),
    }
}
