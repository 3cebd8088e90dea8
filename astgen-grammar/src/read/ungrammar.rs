//! Ungrammar, through its own crate. It describes trees, and names tokens without spelling them.
//!
//! ```text
//! Field = name:'ident' ':' Type
//! ```

use ::ungrammar::{Grammar, Rule};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    cursor::{DEEPEST_GROUP, too_deep},
    w3c::white_space,
};
use crate::{
    chars::{CharSet, is_word},
    definition::{Definition, Definitions, Expr, Spacing, Tokenising},
    error::{Error, Note, Place},
};

pub(super) fn read(text: &str, file: &Place) -> Result<Definitions, Error> {
    check_nesting(text, file)?;
    let grammar: Grammar = text.parse().map_err(|error: ::ungrammar::Error| {
        let message = error.to_string();
        let mut parts = message.splitn(3, ':');
        match (parts.next().and_then(|it| it.parse().ok()), parts.nth(1)) {
            (Some(line), Some(problem)) => file.on_line(line).error(problem.trim()),
            _ => file.error(message),
        }
    })?;
    let lines = (1..).zip(text.lines());
    let heads = lines.filter_map(|(number, it)| Some((it.split_once('=')?.0.trim(), number)));
    let lines: FxHashMap<_, usize> = heads.collect();

    let mut placeholders = Vec::new();
    let mut rules = Vec::new();
    for node in grammar.iter().map(|it| &grammar[it]) {
        let place = file.on_line(lines.get(&*node.name).copied().unwrap_or(0));
        let body = expr(&node.rule, &grammar, &place, &mut placeholders);
        rules.push(Definition::new(&node.name, place, body));
    }
    rules.sort_by_key(|it| it.place.line);
    let tokenising = Tokenising::Spaces(Expr::Class(white_space()));
    let mut definitions = Definitions::new(rules, tokenising);
    definitions.rules.extend(placeholders.into_iter().unique_by(|it| it.name.clone()));
    Ok(definitions)
}

/// The crate recurses over brackets and labels with no limit.
fn check_nesting(text: &str, file: &Place) -> Result<(), Error> {
    let (mut depth, mut labels) = (0usize, 0);
    for (number, line) in (1..).zip(text.split('\n')) {
        let mut chars = line.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '\'' => {
                    while let Some(inside) = chars.next().filter(|&it| it != '\'') {
                        chars.next_if(|_| inside == '\\');
                    }
                    labels = 0;
                }
                '/' => break,
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                ':' => labels += 1,
                '=' | '|' => labels = 0,
                _ => {}
            }
            if depth.max(labels) > DEEPEST_GROUP {
                return Err(too_deep(&file.on_line(number)));
            }
        }
    }
    Ok(())
}

fn expr(rule: &Rule, grammar: &Grammar, place: &Place, placeholders: &mut Vec<Definition>) -> Expr {
    let mut part = |it: &Rule| expr(it, grammar, place, placeholders);
    match rule {
        Rule::Labeled { rule, .. } => part(rule),
        Rule::Node(node) => Expr::Name(grammar[*node].name.clone(), place.clone()),
        Rule::Seq(items) => Expr::sequence(items.iter().map(part).collect()),
        Rule::Alt(options) => Expr::choice(options.iter().map(part).collect()),
        Rule::Opt(item) => part(item).with_suffix('?'),
        Rule::Rep(item) => part(item).with_suffix('*'),
        Rule::Token(token) => {
            let name = format!("'{}'", grammar[*token].name);
            let Some((body, note)) = placeholder(&grammar[*token].name, place) else {
                return Expr::text(&grammar[*token].name);
            };
            let rule = Definition::new(&name, place.clone(), body);
            placeholders.push(Definition { spacing: Spacing::Tight, notes: vec![note], ..rule });
            Expr::Name(name, place.clone())
        }
    }
}

/// What is written for a token whose name stands for a kind of text. Any other word may be of that
/// kind too, so that no string is called invalid for having one.
fn placeholder(token: &str, place: &Place) -> Option<(Expr, Note)> {
    let bare = token.strip_prefix(['#', '@']).filter(|it| it.starts_with(is_word));
    let name = bare.unwrap_or(token).to_ascii_lowercase();
    let word = |first, last| Expr::Class(CharSet::of([(first, last)])).with_suffix('+');
    let around = |open: &str, inside, close: &str| {
        Expr::sequence(vec![Expr::text(open), inside, Expr::text(close)])
    };
    let (example, spelling) = match name.trim_end_matches("_literal").trim_end_matches("_lit") {
        "ident" | "identifier" => ("a", word('a', 'z')),
        "lifetime_ident" => ("'a", around("'", word('a', 'z'), "")),
        // Bare, these are often the names of types.
        "int" | "integer" | "float" | "string" | "char" | "byte"
            if bare.is_none() && !name.contains("_lit") && name != "string" =>
        {
            return None;
        }
        "int_number" | "number" | "int" | "integer" => ("1", word('1', '9')),
        "float_number" | "float" => ("1.5", around("", word('1', '9'), ".5")),
        "string" => ("\"a\"", around("\"", word('a', 'z'), "\"")),
        "byte_string" => ("b\"a\"", around("b\"", word('a', 'z'), "\"")),
        "c_string" => ("c\"a\"", around("c\"", word('a', 'z'), "\"")),
        "char" => ("'a'", Expr::text("'a'")),
        "byte" => ("b'a'", Expr::text("b'a'")),
        _ if bare.is_some()
            || name.contains('_') && name.len() > 2 && name.chars().all(is_word) =>
        {
            let text = format!("the token '{token}' has no spelling, and is not generated");
            return Some((Expr::Unknown, place.note(text)));
        }
        _ => return None,
    };
    let text = format!("the token '{token}' has no spelling, and is written like {example}");
    let any_word = Expr::Class(CharSet::any().without(&white_space())).with_suffix('+');
    let unknown = Expr::Sequence(vec![Expr::Predicate, any_word]);
    Some((Expr::Choice(vec![spelling, unknown]), place.note(text)))
}
