//! Expands one call of a `macro_rules!` macro as text, without hygiene.
//!
//! Of repetitions it knows only the one that hands on all the remaining tokens.

use astgen_core::Target;
use itertools::Itertools;
use syn::{Expr, Item, Stmt};

use super::{
    Kind, Token,
    tree::{Node, Syntax, Tree},
};

/// The place of the call whose name is at `mention`, and what the macro `definition` makes of it.
pub(super) fn expansion(
    tree: &Tree<'_>,
    definition: &Node,
    mention: &Target,
) -> Option<(Target, String)> {
    let rest = tree.tokens_in(&Target::new(&mention.file, mention.range.end..usize::MAX));
    let (_, rest) = rest.split_first().filter(|(it, _)| it.text == "!")?;
    let call = trees(rest).into_iter().next()?;
    let (call_text, own_text) =
        (tree.program.file(&mention.file)?, tree.program.file(&definition.place.file)?);
    let body = trees(tree.tokens_in(&definition.place)).into_iter().rfind(|it| it.len() > 1)?;
    let groups = trees(within(body)).into_iter().filter(|it| it.len() > 1);
    let text = groups.tuples().find_map(|(matcher, transcriber)| {
        let mut bindings = Vec::new();
        matches(&trees(within(matcher)), &trees(within(call)), call_text, &mut bindings)?;
        transcribe(within(transcriber), own_text, &bindings)
    })?;

    let mut place = Target::new(&mention.file, mention.range.start..call.last()?.range().end);
    let node = tree.around(mention).next()?;
    let is_operand = tree.parent(node).and_then(Node::expression).is_some_and(|it| {
        matches!(it, Expr::Binary(_) | Expr::Unary(_) | Expr::Cast(_) | Expr::MethodCall(_))
    });
    let is_item = matches!(syn::parse_str::<Item>(&text), Ok(it) if !matches!(it, Item::Macro(_)));
    let is_statement = matches!(node.syntax, Syntax::Statement(Stmt::Macro(_)));
    if node.is_item() || is_statement && (is_item || text.ends_with(';')) {
        place = node.place.clone();
    }
    Some((place, if is_operand { bracketed(&text) } else { text }))
}

/// Each single token, and each group with its brackets, up to the first bracket that closes none.
pub(super) fn trees(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close if depth == 0 => break,
            Kind::Close => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            found.push(&tokens[start..=at]);
            start = at + 1;
        }
    }
    found
}

/// The tokens between the brackets of `group`.
pub(super) fn within(group: &[Token]) -> &[Token] {
    group.get(1..group.len().saturating_sub(1)).unwrap_or_default()
}

fn text_of<'t>(trees: &[&[Token]], text: &'t str) -> &'t str {
    let start = trees.first().map_or(0, |it| it[0].range().start);
    let end = trees.last().and_then(|it| it.last()).map_or(0, |it| it.range().end);
    text.get(start..end).unwrap_or_default()
}

/// In brackets, if an operator beside it could take it apart.
fn bracketed(expression: &str) -> String {
    match syn::parse_str(expression) {
        Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Closure(_) | Expr::Range(_)) => {
            format!("({expression})")
        }
        _ => expression.to_owned(),
    }
}

/// Adds what each `$name` of `matcher` stands for in `input` to `bindings`.
fn matches(
    matcher: &[&[Token]],
    input: &[&[Token]],
    text: &str,
    bindings: &mut Vec<(String, String)>,
) -> Option<()> {
    match matcher {
        [] => input.is_empty().then_some(()),
        [[dollar], group @ [_, _, name, ..], ..] if dollar.text == "$" => {
            let is_one_fragment = within(group).len() == 4;
            is_one_fragment.then(|| bindings.push((name.text.clone(), text_of(input, text).into())))
        }
        [[dollar], [name], _, [kind], rest @ ..] if dollar.text == "$" => {
            let lengths = match kind.text.as_str() {
                "ident" | "tt" | "block" => 1..=1,
                "lifetime" => 2..=2,
                _ => 1..=input.len(),
            };
            lengths.into_iter().find_map(|length| {
                let (taken, left) = input.split_at_checked(length)?;
                let (taken, known) = (text_of(taken, text), bindings.len());
                let is_expression = kind.text == "expr";
                if is_expression && syn::parse_str::<Expr>(taken).is_err() {
                    return None;
                }
                let value = if is_expression { bracketed(taken) } else { taken.to_owned() };
                bindings.push((name.text.clone(), value));
                matches(rest, left, text, bindings).or_else(|| {
                    bindings.truncate(known);
                    None
                })
            })
        }
        [expected, rest @ ..] => {
            let (found, left) =
                input.split_first().filter(|(it, _)| it[0].text == expected[0].text)?;
            matches(&trees(within(expected)), &trees(within(found)), text, bindings)?;
            matches(rest, left, text, bindings)
        }
    }
}

/// The text of `body`, with the bindings in the place of their names.
fn transcribe(body: &[Token], text: &str, bindings: &[(String, String)]) -> Option<String> {
    let Some(first) = body.first() else { return Some(String::new()) };
    let (mut written, mut done, mut rest) = (String::new(), first.range().start, body);
    while let [token, after @ ..] = rest {
        rest = after;
        if token.text != "$" {
            continue;
        }
        let (name, length) = match after {
            [open, dollar, name, close, more @ ..] if open.text == "(" => {
                let end = more.iter().take(2).position(|it| ["*", "+"].contains(&&*it.text));
                (name, 5 + end.filter(|_| dollar.text == "$" && close.text == ")")?)
            }
            _ => (after.first()?, 1),
        };
        let bound = bindings.iter().find(|(it, _)| *it == name.text).map(|(_, it)| it.as_str());
        written += text.get(done..token.range().start)?;
        written += bound.or((name.text == "crate").then_some("crate"))?;
        (done, rest) = (after[length - 1].range().end, &after[length..]);
    }
    Some(written + text.get(done..body.last()?.range().end)?)
}
