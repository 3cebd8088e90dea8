//! Gives an expression another form that has the same type: an effect, a jump, a low precedence.

use syn::{BinOp, Expr, ExprLit, Lit, Stmt, UnOp};

use super::{
    change::Change,
    focus::Focus,
    input::{Input, Variations},
};
use crate::syntax::tree::{Node, Syntax};

type Forms = &'static [(&'static str, &'static str)];

/// These need no brackets as an operand.
const TIGHT: Forms = &[
    ("effect/call", "@trace(\"effect\", #it)"),
    ("wrapped/brackets", "(#it)"),
    ("wrapped/brackets-around-target", "(#selected)"),
    ("wrapped/closure", "(|| #selected)()"),
    ("wrapped/closure-with-parameters", "(|_: u8, passed| passed)(0, #it)"),
    ("wrapped/field", "(#it,).0"),
    ("wrapped/index", "[#it][0]"),
    ("wrapped/method", "Some(#it).unwrap()"),
    ("wrapped/turbofish", "std::convert::identity::<_>(#it)"),
    ("macro/expression", "@same!(#selected)"),
    ("macro/whole-expression", "@same!(#it)"),
    ("macro/repeated", "@twice!(#selected)"),
    ("macro/tokens", "@tokens![#selected]"),
    ("macro/std", "vec![#selected].remove(0)"),
    ("comment/in-expression", "/* note */ #it"),
];

const LOOSE: Forms = &[
    ("effect/statement", "{ @trace(\"effect\", ()); #it }"),
    ("wrapped/with-temporary", "(&@Guard, #it).1"),
    ("wrapped/block", "{ #it }"),
    ("wrapped/binding", "{ let inner = #it; inner }"),
    ("wrapped/unsafe", "unsafe { #it }"),
    ("wrapped/labelled", "'inner: { break 'inner #it }"),
    ("wrapped/loop", "loop { break #it }"),
    ("wrapped/if", "if @trace(\"test\", true) { #it } else { unreachable!() }"),
    ("wrapped/match", "match () { () => #it }"),
    ("wrapped/not-reached", "if true { #copy } else { #selected }"),
    ("jump/return", "if false { return unreachable!() } else { #it }"),
    ("precedence/dereference", "*Box::new(#it)"),
    ("precedence/struct", "@Held { held: #it }.held"),
    ("macro/braces", "@tokens! { #it }"),
];

const IN_LOOP: Forms = &[
    ("jump/break", "if @trace(\"jump\", true) { break } else { #it }"),
    ("jump/continue", "if false { continue } else { #it }"),
];

// In these the expression is an operand. Most change its value, or lost brackets would not show.
const OF_ANY: Forms = &[("wrapped/clone", "#it.clone()"), ("precedence/reborrow", "*&#it")];
const OF_NUMBER: Forms = &[
    ("precedence/sum", "#it + 1"),
    ("precedence/product", "2 * #it"),
    ("precedence/shift", "#it << 1"),
    ("precedence/bits", "#it | 2"),
    ("precedence/cast", "#it as _"),
    ("precedence/complement", "!!#it"),
];
const OF_TRUTH: Forms = &[
    ("precedence/or", "#it || false"),
    ("precedence/and", "true && #it"),
    ("precedence/equal", "#it == true"),
    ("precedence/less", "false < #it"),
    ("precedence/xor", "#it ^ false"),
    ("precedence/not", "!!#it"),
    ("effect/short-circuit", "#it && @trace(\"effect\", true)"),
    ("macro/matches", "matches!(#it, true)"),
];
/// These decide a condition, so a loop might never end with them.
const OF_TRUTH_OUTSIDE_LOOPS: Forms = &[
    ("precedence/or-true", "#it || @trace(\"or\", true)"),
    ("precedence/false-and", "@trace(\"and\", false) && #it"),
];

/// A copy repeats an effect, and a deletion loses it. That shows only in a program that is run.
pub(super) fn with_effects(input: &Input<'_>, focus: &Focus<'_>) -> Variations {
    let is_run = input.root_items().any(|node| {
        matches!(&node.syntax, Syntax::Item(syn::Item::Fn(it)) if it.sig.ident == "main" && !it.block.stmts.is_empty())
    });
    let forms = focus.copied_or_dropped.iter().filter(|_| is_run).flat_map(|it| vary(input, it));
    forms.filter(|(name, _)| matches!(*name, "effect/call" | "effect/place")).collect()
}

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    let Some((expression, position)) = node.expression().zip(position(input, node)) else {
        return Vec::new();
    };
    let mut variations = own_forms(input, node, expression);
    let mut add = |forms: Forms, is_loose: bool, hole: &str| {
        for (name, form) in forms {
            let form = form.replace("#it", hole);
            let form =
                if is_loose && position == Position::Operand { format!("({form})") } else { form };
            variations.push((*name, input.rewrite(node, &(form + separator(input, node)))));
        }
    };
    match position {
        Position::Written => add(
            &[
                ("effect/place", "(*@trace(\"effect\", &mut #it))"),
                ("brackets/place", "(#it)"),
                ("macro/place", "@same!(#selected)"),
            ],
            false,
            "#it",
        ),
        Position::Borrowed => add(
            &[
                ("effect/place", "(*@trace(\"effect\", &#it))"),
                ("brackets/place", "(#it)"),
                ("macro/place", "@same!(#selected)"),
                ("coercion/reference", "(&#it)"),
                ("coercion/box", "Box::new(#it)"),
            ],
            false,
            "#it",
        ),
        Position::Free | Position::Operand => {
            let operand = if binds_tightly(expression) { "#it" } else { "(#it)" };
            add(TIGHT, false, "#it");
            add(LOOSE, true, "#it");
            add(OF_ANY, true, operand);
            match scalar(input, node, expression) {
                Some(Scalar::Number) => add(OF_NUMBER, true, operand),
                Some(Scalar::Truth) if input.is_in_loop(node) => add(OF_TRUTH, true, operand),
                Some(Scalar::Truth) => {
                    add(OF_TRUTH, true, operand);
                    add(OF_TRUTH_OUTSIDE_LOOPS, true, operand);
                }
                None => {}
            }
            if input.is_in_loop(node) {
                add(IN_LOOP, true, "#it");
            }
            if let Some((function, signature)) = input.function_of(node) {
                if signature.asyncness.is_some() {
                    add(&[("jump/await", "async { #it }.await")], false, "#it");
                }
                if input.words_in(&function.place_of(&signature.output)).next() == Some("Option") {
                    add(&[("jump/try", "Some(#it)?")], false, "#it");
                }
            }
        }
    }
    variations
}

/// What stands around an expression allows in its place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Free,
    Operand,
    /// A place that is read where it is, as a receiver is.
    Borrowed,
    Written,
}

/// `None` where the syntax allows no other expression, as for the block after `else`.
pub(super) fn position(input: &Input<'_>, node: &Node) -> Option<Position> {
    let (expression, parent) = (node.expression()?, input.tree.parent(node)?);
    let has_let = input.words_in(&node.place).any(|it| it == "let");
    let is_let_chain = matches!(expression, Expr::Let(_) | Expr::Binary(_)) && has_let;
    let is_shorthand = matches!(parent.expression(), Some(Expr::Struct(_)))
        && !matches!(input.token_before(&node.place), ":" | ".");
    let is_format =
        input.copy(&node.place).starts_with('"') && input.copy(&node.place).contains('{');
    let is_run = input
        .tree
        .ancestors(node)
        .any(|it| matches!(it.syntax, Syntax::Block | Syntax::Expression(Expr::Closure(_))));
    if is_let_chain
        || is_shorthand
        || is_format
        || !is_run
        || input.token_before(&node.place) == "else"
    {
        return None;
    }
    let is_first = parent.place.range.start == node.place.range.start;
    let is_place = matches!(expression, Expr::Path(_) | Expr::Field(_) | Expr::Index(_));
    Some(match &parent.syntax {
        Syntax::Type(_) => return None,
        Syntax::Pattern(_) if input.token_before(&node.place) != "if" => return None,
        Syntax::Expression(outer) => match outer {
            Expr::Call(_) if is_first => return None,
            Expr::Assign(_) if is_first => Position::Written,
            Expr::Binary(it) if is_first && is_assignment(input, parent, &it.op) => {
                Position::Written
            }
            Expr::Reference(it) if is_place && it.mutability.is_some() => Position::Written,
            Expr::Reference(_) if is_place => Position::Borrowed,
            Expr::Field(_) | Expr::Index(_) | Expr::MethodCall(_) if is_first && is_place => {
                Position::Borrowed
            }
            Expr::Binary(_) | Expr::Unary(_) | Expr::Reference(_) | Expr::Range(_) => {
                Position::Operand
            }
            _ if is_first => Position::Operand,
            _ => Position::Free,
        },
        _ => Position::Free,
    })
}

fn is_assignment(input: &Input<'_>, binary: &Node, operator: &BinOp) -> bool {
    let text = input.copy(&binary.place_of(operator));
    text.ends_with('=') && !matches!(text, "==" | "!=" | "<=" | ">=")
}

/// What must follow once `node` no longer ends with a block.
pub(super) fn separator(input: &Input<'_>, node: &Node) -> &'static str {
    let is_last = matches!(input.token_after(&node.place), "}" | "," | ";");
    match input.tree.parent(node).map(|it| &it.syntax) {
        Some(Syntax::Statement(Stmt::Expr(..))) if !is_last => ";",
        Some(Syntax::Arm(_)) if !is_last => ",",
        _ => "",
    }
}

pub(super) fn binds_tightly(expression: &Expr) -> bool {
    use Expr::{Array, Call, Field, Index, Lit, Macro, MethodCall, Paren, Path, Try, Tuple};
    matches!(
        expression,
        Array(_)
            | Call(_)
            | Field(_)
            | Index(_)
            | Lit(_)
            | Macro(_)
            | MethodCall(_)
            | Paren(_)
            | Path(_)
            | Try(_)
            | Tuple(_)
    )
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    Number,
    Truth,
}

/// A guess at the type, from the expression, its position, and how its name was declared.
pub(super) fn scalar(input: &Input<'_>, node: &Node, expression: &Expr) -> Option<Scalar> {
    let of_operator = |operator: &BinOp, of_comparison| match operator {
        BinOp::And(_) | BinOp::Or(_) => Some(Scalar::Truth),
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_) => {
            Some(of_comparison)
        }
        BinOp::Add(_)
        | BinOp::Sub(_)
        | BinOp::Mul(_)
        | BinOp::Div(_)
        | BinOp::Rem(_)
        | BinOp::Shl(_) => Some(Scalar::Number),
        _ => None,
    };
    match (expression, input.tree.parent(node)?.expression()) {
        _ if matches!(input.token_before(&node.place), "if" | "while") => Some(Scalar::Truth),
        (Expr::Lit(ExprLit { lit: Lit::Bool(_), .. }), _) => Some(Scalar::Truth),
        (Expr::Unary(it), _) if matches!(it.op, UnOp::Not(_)) => Some(Scalar::Truth),
        (Expr::Lit(ExprLit { lit: Lit::Int(_), .. }) | Expr::Cast(_), _) => Some(Scalar::Number),
        (Expr::Binary(it), _) => of_operator(&it.op, Scalar::Truth),
        (_, Some(Expr::Binary(it))) => of_operator(&it.op, Scalar::Number),
        (Expr::Path(_), _) => {
            let declaration = input.mentions(input.copy(&node.place)).next()?;
            let rest =
                astgen_core::Target::new(&declaration.file, declaration.range.end..usize::MAX);
            match &*input.tree.tokens_in(&rest).get(1)?.text {
                "bool" | "true" | "false" => Some(Scalar::Truth),
                text if text.trim_start_matches(['i', 'u']).parse::<u64>().is_ok()
                    || text == "usize" =>
                {
                    Some(Scalar::Number)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// The other ways to write this kind of expression.
fn own_forms(input: &Input<'_>, node: &Node, expression: &Expr) -> Variations {
    let writes = |place, forms: Forms| input.writes(node, &place, forms);
    let before_last =
        node.part(node.place.range.end.saturating_sub(1)..node.place.range.end.saturating_sub(1));
    let has_items = !matches!(input.token_before(&before_last), "," | "(" | "[" | "{");
    match expression {
        Expr::Lit(ExprLit { lit, .. }) => writes(
            node.place.clone(),
            match lit {
                Lit::Int(_) => &[
                    ("literal/hexadecimal", "0x1_f"),
                    ("literal/long", "0_0_0_0_1"),
                    ("literal/negative", "-1"),
                    ("literal/suffix", "1_u32"),
                ],
                Lit::Char(_) => &[
                    ("literal/quote", r"'\''"),
                    ("literal/double-quote", "'\"'"),
                    ("literal/unicode", r"'\u{e9}'"),
                    ("literal/wide", "'é'"),
                ],
                Lit::Str(_) => &[
                    ("literal/escapes", r#""a\"b\\c\n\r\0""#),
                    ("literal/raw", "r##\"a\"#b\\\"##"),
                    ("literal/wide", "\"é\""),
                    ("literal/empty", "\"\""),
                    ("literal/quote", "\"'\""),
                    ("literal/lines", "\"a\n    b\\\n    c\""),
                ],
                _ => &[],
            },
        ),
        Expr::Binary(it) => writes(
            node.place_of(&it.op),
            match it.op {
                BinOp::And(_) => &[("operator/logical", "||")],
                BinOp::Or(_) => &[("operator/logical", "&&")],
                BinOp::Eq(_)
                | BinOp::Ne(_)
                | BinOp::Lt(_)
                | BinOp::Le(_)
                | BinOp::Gt(_)
                | BinOp::Ge(_) => &[
                    ("operator/less", "<"),
                    ("operator/at-least", ">="),
                    ("operator/unequal", "!="),
                ],
                _ if is_assignment(input, node, &it.op) => {
                    &[("operator/assign", "="), ("operator/assign-product", "*=")]
                }
                _ => &[
                    ("operator/minus", "-"),
                    ("operator/remainder", "%"),
                    ("operator/shift", "<<"),
                    ("operator/bits", "&"),
                ],
            },
        ),
        Expr::Range(it) => writes(node.place_of(&it.limits), &[("operator/inclusive", "..=")]),
        Expr::Reference(_) => {
            writes(node.start(), &[("coercion/twice", "&"), ("coercion/reborrow", "&*")])
        }
        Expr::Closure(_) => writes(
            node.start(),
            &[("closure/move", "move "), ("closure/attribute", "#[allow(unused)] ")],
        ),
        Expr::Path(_) => {
            writes(node.start(), &[("path/self", "self::"), ("path/crate", "crate::")])
        }
        Expr::Call(it) if matches!(*it.func, Expr::Path(_)) => {
            let mut forms =
                writes(node.start(), &[("path/self", "self::"), ("path/crate", "crate::")]);
            forms.extend(
                has_items.then(|| ("layout/trailing-comma", Change::new(before_last, ","))),
            );
            forms
        }
        Expr::MethodCall(_)
        | Expr::Array(_)
        | Expr::Tuple(_)
        | Expr::Struct(_)
        | Expr::Macro(_)
            if has_items =>
        {
            writes(
                before_last,
                &[("layout/trailing-comma", ","), ("comment/last-argument", " // note\n")],
            )
        }
        Expr::If(it) if it.else_branch.is_none() => writes(
            node.end(),
            &[
                ("branch/empty-else", " else {}"),
                ("branch/else", " else { @trace(\"else\", ()) }"),
                ("branch/else-if", " else if @trace(\"test\", true) { @trace(\"else\", ()) }"),
            ],
        ),
        Expr::If(it) => it
            .else_branch
            .iter()
            .flat_map(|(keyword, _)| {
                writes(
                    node.place_of(keyword),
                    &[
                        (
                            "branch/else-if",
                            "else if @trace(\"test\", false) { unreachable!() } else",
                        ),
                        (
                            "branch/else-if-let",
                            "else if let Some(()) = @trace(\"test\", None) { unreachable!() } else",
                        ),
                        ("comment/before-else", "// note\nelse"),
                    ],
                )
            })
            .collect(),
        Expr::Loop(syn::ExprLoop { body, label: None, .. })
        | Expr::While(syn::ExprWhile { body, label: None, .. })
        | Expr::ForLoop(syn::ExprForLoop { body, label: None, .. }) => {
            let inside = node.place_of(body).range.start + 1;
            let jumps = [
                ("jump/labelled-break", " loop { if true { break; } break 'outer; }"),
                ("jump/labelled-continue", " loop { if true { break; } continue 'outer; }"),
            ];
            let labelled = |(name, jump)| {
                (name, Change::new(node.start(), "'outer: ").and(node.part(inside..inside), jump))
            };
            jumps.map(labelled).into()
        }
        _ => Vec::new(),
    }
}
