//! The faults of expressions, statements and patterns.

use astgen_core::Target;
use itertools::Itertools;
use syn::{Expr, Member, Pat, Stmt, Type, UnOp};

use super::{Change, Fault, Input, replace, selected};
use crate::syntax::{
    tree::{Node, Syntax},
    variation::expressions::binds_tightly,
};

pub(super) const FAULTS: &[(&str, Fault)] = &[
    ("missing-reference", |input, node| match node.expression()? {
        Expr::Reference(it) => {
            let operand = if let Expr::Paren(it) = &*it.expr { &it.expr } else { &it.expr };
            let is_free = matches!(input.token_after(&node.place), "," | ")" | ";" | "}" | "]");
            replace(node, input.text_of(node, operand)).filter(|_| is_free)
        }
        _ => None,
    }),
    ("shared-reference", |input, node| match node.expression()? {
        Expr::Reference(it) if it.mutability.is_some() => {
            replace(node, &format!("&{}", input.text_of(node, &it.expr)))
        }
        _ => None,
    }),
    ("missing-dereference", |input, node| match node.expression()? {
        Expr::Assign(it) if matches!(&*it.left, Expr::Unary(it) if matches!(it.op, UnOp::Deref(_))) => {
            replace(node, input.copy(&node.place).strip_prefix('*')?)
        }
        _ => None,
    }),
    ("missing-wrapper", |input, node| {
        replace(node, wrapped(input, node).filter(|it| *it != "()")?)
    }),
    ("missing-wrapped-unit", missing_wrapped_unit),
    ("extra-wrapper", |input, node| {
        let is_argument = matches!(input.tree.parent(node)?.expression(), Some(Expr::Call(_)))
            && matches!(input.token_before(&node.place), "(" | ",");
        let is_returned = input.token_before(&node.place) == "return" || is_tail(input, node);
        node.expression().filter(|_| is_argument || is_returned)?;
        replace(node, &format!("Some({})", input.copy(&node.place)))
    }),
    ("extra-semicolon", |input, node| {
        is_tail(input, node).then(|| Change::new(node.end(), selected(";")))
    }),
    ("missing-conversion", |input, node| match node.expression()? {
        Expr::MethodCall(it) if it.method == "to_owned" || it.method == "to_string" => {
            replace(node, input.text_of(node, &it.receiver))
        }
        Expr::Call(it) if input.text_of(node, &it.func) == "String::from" => {
            replace(node, input.text_of(node, it.args.first()?))
        }
        _ => None,
    }),
    ("missing-await", |input, node| match node.expression()? {
        Expr::Await(it) => replace(node, input.text_of(node, &it.base)),
        _ => None,
    }),
    ("wrong-array-length", |input, node| match &node.syntax {
        Syntax::Type(Type::Array(it)) if input.token_after(&node.place) == "=" => {
            let after = |it: &&Node| {
                it.place.file == node.place.file && it.place.range.start > node.place.range.end
            };
            let value =
                input.tree.nodes.iter().filter(after).find(|it| it.expression().is_some())?;
            Some(Change::new(node.place_of(&it.len), "9").selecting(input, &value.place))
        }
        _ => None,
    }),
    ("missing-unsafe", |input, node| match node.expression()? {
        Expr::Unsafe(it) => match &it.block.stmts[..] {
            [Stmt::Expr(inner, None)] => replace(node, input.text_of(node, inner)),
            _ => replace(node, input.text_of(node, &it.block)),
        },
        _ => None,
    }),
    ("missing-field-value", |input, node| {
        let (path, field) = match &node.syntax {
            Syntax::Expression(Expr::Struct(it)) if it.rest.is_none() => {
                (&it.path, node.place_of(it.fields.last()?))
            }
            Syntax::Pattern(Pat::Struct(it)) if it.rest.is_none() => {
                let unused = it.fields.iter().find(|it| matches!(*it.pat, Pat::Wild(_)))?;
                (&it.path, node.place_of(unused))
            }
            _ => return None,
        };
        Some(Change::new(input.with_comma(&field), "").selecting(input, &node.place_of(path)))
    }),
    ("missing-call", |input, node| match node.expression()? {
        Expr::MethodCall(it) if it.args.is_empty() && it.turbofish.is_none() => {
            replace(node, &format!("{}.{}", input.text_of(node, &it.receiver), it.method))
        }
        _ => None,
    }),
    ("field-called-as-method", |input, node| {
        let Expr::Call(call) = node.expression()? else { return None };
        let Expr::Paren(callee) = &*call.func else { return None };
        let field = selected(input.text_of(node, &callee.expr));
        matches!(*callee.expr, Expr::Field(_)).then(|| Change::new(node.place_of(callee), field))
    }),
    ("function-called-as-method", |input, node| {
        let Expr::Call(call) = node.expression()? else { return None };
        let Expr::Path(callee) = &*call.func else { return None };
        let name = callee.path.segments.last().filter(|_| callee.path.segments.len() > 1)?;
        let receiver = match call.args.first()? {
            Expr::Reference(it) => &*it.expr,
            other => other,
        };
        let others = call.args.iter().skip(1).map(|it| input.text_of(node, it)).join(", ");
        let [receiver, name] = [tight(input, node, receiver), input.text_of(node, name).to_owned()];
        replace(node, &format!("{receiver}.{name}({others})"))
    }),
    ("destructor-called-as-method", |input, node| {
        replace(node, &format!("{}.drop()", dropped(input, node)?))
    }),
    ("destructor-called-by-path", |input, node| {
        replace(node, &format!("Drop::drop(&mut {})", dropped(input, node)?))
    }),
    ("extra-generic-arguments", |input, node| {
        let text = input.copy(&node.place);
        let is_variable = |it: &Node| {
            matches!(it.syntax, Syntax::Pattern(_)) && it.name().is_some_and(|it| it == text)
        };
        let arguments = match &node.syntax {
            Syntax::Type(Type::Path(_)) if ["u8", "u32", "bool", "str", "Self"].contains(&text) => {
                "<u8>"
            }
            Syntax::Expression(Expr::Path(_))
                if !is_shorthand(input, node) && input.tree.nodes.iter().any(is_variable) =>
            {
                "::<u8>"
            }
            _ => return None,
        };
        Some(Change::new(node.end(), selected(arguments)))
    }),
    ("missing-else", |input, node| {
        let Syntax::Statement(Stmt::Local(local)) = &node.syntax else { return None };
        let (keyword, branch) = local.init.as_ref()?.diverge.as_ref()?;
        let both = node.part(node.place_of(keyword).range.start..node.place_of(branch).range.end);
        Some(Change::new(both, "").selecting(input, &node.place_of(&local.pat)))
    }),
    ("hole", |input, node| {
        let is_argument = matches!(input.tree.parent(node)?.expression(), Some(Expr::Call(_)))
            && matches!(input.token_before(&node.place), "(" | ",");
        replace(node, "_")
            .filter(|_| node.expression().is_some() && (is_argument || is_tail(input, node)))
    }),
    ("missing-mut", |input, node| {
        let Syntax::Pattern(Pat::Ident(binding)) = &node.syntax else { return None };
        let keyword =
            node.place_of(binding.mutability.as_ref().filter(|_| binding.by_ref.is_none())?);
        let name = binding.ident.to_string();
        let is_change = |it: &Target| {
            it.range.start > node.place.range.end
                && (input.token_before(it) == "mut"
                    || matches!(input.token_after(it), "=" | "+" | "."))
        };
        Some(Change::new(keyword, "").selecting(input, &input.mentions(&name).find(is_change)?))
    }),
    ("missing-arm", |input, node| match node.expression()? {
        Expr::Match(it) if it.arms.len() > 1 => {
            let keyword = node.place_of(&it.match_token);
            Some(Change::new(node.place_of(it.arms.last()?), "").selecting(input, &keyword))
        }
        _ => None,
    }),
    ("unused-variable", |input, node| {
        let is_alone =
            input.token_before(&node.place) != "|" && input.token_after(&node.place) != "|";
        replace(node, "spare")
            .filter(|_| matches!(node.syntax, Syntax::Pattern(Pat::Wild(_))) && is_alone)
    }),
    ("longhand-field", |_, node| {
        let Expr::Struct(literal) = node.expression()? else { return None };
        let field = literal.fields.iter().find(|it| it.colon_token.is_none())?;
        let Member::Named(name) = &field.member else { return None };
        Some(Change::new(node.place_of(name), selected(&format!("{name}: {name}"))))
    }),
    ("longhand-field-pattern", |input, node| {
        let Syntax::Pattern(Pat::Struct(pattern)) = &node.syntax else { return None };
        let field = pattern.fields.iter().find(|it| it.colon_token.is_none())?;
        let Member::Named(name) = &field.member else { return None };
        let longhand = format!("{name}: {}", input.text_of(node, &field.pat));
        Some(Change::new(node.place_of(&field.pat), selected(&longhand)))
    }),
    ("trailing-return", |input, node| {
        let is_plain =
            !matches!(node.expression()?, Expr::Return(_) | Expr::Break(_) | Expr::Continue(_));
        replace(node, &format!("return {};", input.copy(&node.place)))
            .filter(|_| is_plain && is_tail(input, node))
    }),
    ("unnecessary-else", unnecessary_else),
    ("filter-map-then-next", |input, node| match node.expression()? {
        Expr::MethodCall(it) if it.method == "find_map" => {
            let [receiver, closure] =
                [&*it.receiver, it.args.first()?].map(|it| input.text_of(node, it));
            replace(node, &format!("{receiver}.filter_map({closure}).next()"))
        }
        _ => None,
    }),
];

/// The text of `x`, if `node` is `Some(x)` or `Ok(x)`.
fn wrapped<'p>(input: &Input<'p>, node: &Node) -> Option<&'p str> {
    let Expr::Call(call) = node.expression()? else { return None };
    let is_wrapper = ["Some", "Ok"].contains(&input.text_of(node, &call.func));
    Some(input.text_of(node, call.args.first().filter(|_| is_wrapper)?))
}

/// The text of `x`, if `node` is `drop(x)`.
fn dropped(input: &Input<'_>, node: &Node) -> Option<String> {
    let Expr::Call(call) = node.expression()? else { return None };
    Some(tight(
        input,
        node,
        call.args.first().filter(|_| input.text_of(node, &call.func) == "drop")?,
    ))
}

/// The text of `part`, in brackets if a receiver would need them.
fn tight(input: &Input<'_>, node: &Node, part: &Expr) -> String {
    let text = input.text_of(node, part);
    if binds_tightly(part) { text.to_owned() } else { format!("({text})") }
}

/// Whether `node` is the expression that gives a block its value.
fn is_tail(input: &Input<'_>, node: &Node) -> bool {
    let parent = input.tree.parent(node).map(|it| &it.syntax);
    matches!(parent, Some(Syntax::Statement(Stmt::Expr(_, None))))
        && input.token_after(&node.place) == "}"
}

fn is_shorthand(input: &Input<'_>, node: &Node) -> bool {
    matches!(input.tree.parent(node).and_then(Node::expression), Some(Expr::Struct(_)))
        && input.token_before(&node.place) != ":"
}

fn missing_wrapped_unit(input: &Input<'_>, node: &Node) -> Option<Change> {
    wrapped(input, node).filter(|it| *it == "()")?;
    let is_returned = input.token_before(&node.place) == "return";
    let statement = input.tree.parent(node).filter(|_| is_returned || is_tail(input, node))?;
    // The error is on the `return` or on the whole block.
    let outer = if is_returned { statement } else { input.tree.parent(statement)? };
    let rest = input.moved(&outer.place, &[(node.place.clone(), String::new())]);
    replace(outer, &rest)
}

/// Moves what follows an `if` that jumps away into its `else`.
fn unnecessary_else(input: &Input<'_>, node: &Node) -> Option<Change> {
    let Expr::If(branch) = node.expression()? else { return None };
    let last = branch.then_branch.stmts.last().filter(|_| branch.else_branch.is_none())?;
    let jumps = matches!(last, Stmt::Expr(Expr::Return(_) | Expr::Break(_) | Expr::Continue(_), _));
    let block = input.tree.ancestors(node).find(|it| matches!(it.syntax, Syntax::Block))?;
    let end = block.place.range.end - 1;
    let is_followed = !matches!(input.token_after(&node.place), "}" | ";" | ",");
    (jumps && is_followed).then(|| {
        Change::new(node.end(), format!(" {} {{", selected("else")))
            .and(block.part(end..end), "}\n")
    })
}
