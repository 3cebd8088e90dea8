//! When a refactoring is asked to move, repeat or drop code, that code's side effects happen at
//! another time. This explains a failure only if the failure disappears in a control, in which the
//! side effects have been moved to a statement of their own:
//!
//! ```text
//! let $0v = next() + 1;
//! ->  let hoisted_0 = next(); let $0v = core::convert::identity(hoisted_0) + 1;
//! ```

use astgen_core::{Case, Control, Failure, Trial, Verdict};
use astgen_rust::syntax::{lex, name_at};
use itertools::Itertools;
use syn::{Expr, Stmt, UnOp};

use super::{
    Controls,
    edit::{edited, insert, source},
    locals::renamed_apart,
};
use crate::syntax_index::{SyntaxIndex, holds, range, words};

/// Stands in for a call, so that the engine still sees one.
const PURE_CALL: &str = "core::convert::identity";
/// Stands in for a jump.
const PURE_VALUE: &str = "core::default::Default::default";

/// The reason that [`moves_argument`] tests.
pub(crate) const ARGUMENT_REASON: &str =
    "an argument with an effect runs where its parameter is used";

/// Once a call is inlined, an argument's side effects happen where its parameter is used.
pub(crate) fn moves_argument(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged).then_some(())?;
    let (nodes, target) = (SyntaxIndex::of_input(case), &case.request.target);
    let name = name_at(&case.program, target)?;
    let is_call = |it: &&Expr| callee_and_arguments(it).is_some_and(|(callee, _)| callee == name);
    let calls = match nodes.around(&target.range).find(is_call) {
        Some(call) => vec![call],
        None => nodes.expressions.iter().filter(is_call).collect(),
    };
    of_arguments(case, &nodes, name, calls)
}

/// The controls in which the arguments of `calls`, the calls of `name` in the target's file, have
/// no side effects. A control edits only that file, so if a call in another file has an argument
/// with a side effect, the excuse stands without a control.
pub(crate) fn of_arguments(
    case: &Case,
    nodes: &SyntaxIndex,
    name: &str,
    calls: Vec<&Expr>,
) -> Controls {
    let target = &case.request.target;
    let is_at_call = calls.iter().any(|it| holds(&range(it), &target.range));
    let others =
        case.program.files().filter(|(path, text)| *path != target.file && text.contains(name));
    let has_effect = |call: &Expr| {
        callee_and_arguments(call).is_some_and(|(callee, arguments)| {
            callee == name && arguments.iter().any(|it| !effects(it, &[]).is_empty())
        })
    };
    let mut elsewhere = others.flat_map(|(_, text)| SyntaxIndex::of_file(text).expressions);
    if !is_at_call && elsewhere.any(|it| has_effect(&it)) {
        return Some(Vec::new());
    }
    let given =
        calls.into_iter().filter_map(callee_and_arguments).flat_map(|(_, arguments)| arguments);
    without_effects(case, case, nodes, given.collect(), &[])
}

/// The controls for `case`, if the `moved` code has [`effects`]. `exact` is the same case with the
/// target made precise.
pub(crate) fn without_effects(
    case: &Case,
    exact: &Case,
    nodes: &SyntaxIndex,
    moved: Vec<&Expr>,
    mutable: &[String],
) -> Controls {
    let parts = |whole| effects(whole, mutable).into_iter().map(move |part| (range(whole), part));
    let effects = moved.into_iter().flat_map(parts).collect_vec();
    (!effects.is_empty()).then_some(())?;
    let edits = effects.into_iter().enumerate().filter_map(|(number, (whole, effect))| {
        let (place, name) = (range(effect), format!("hoisted_{number}"));
        if matches!(effect, Expr::Break(_) | Expr::Continue(_) | Expr::Return(_)) {
            // A hoisted jump would always be taken, and the control would run nothing after it.
            return Some(vec![(place, format!("{PURE_VALUE}()"))]);
        }
        // Insert before the statement around all of the moved code. The innermost statement around
        // the effect may be part of that code, and would move with it.
        let statement = nodes.statements.iter().rfind(|it| holds(it, &whole))?;
        let hoisted = format!("let {name} = {}; ", source(case).get(place.clone())?);
        let is_call = matches!(effect, Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_));
        let stand_in = if is_call { format!("{PURE_CALL}({name})") } else { name };
        Some(vec![insert(statement.start, hoisted), (place, stand_in)])
    });
    let pure = edited(exact, edits.flatten().collect()).map(Control::WithoutExcuse);
    Some(pure.into_iter().chain(renamed_apart(case).map(Control::Unrelated)).collect())
}

/// The parts of `expression` that have an effect or read one of the `mutable` variables. The parts
/// are as small as possible: the control must keep the rest of the expression, whose form may be
/// the real cause of the failure.
fn effects<'e>(expression: &'e Expr, mutable: &[String]) -> Vec<&'e Expr> {
    let is_impure = |part: &Expr| {
        is_effect(part)
            || matches!(part, Expr::Path(it) if mutable.iter().any(|name| it.path.is_ident(name)))
    };
    let inside = SyntaxIndex::of_expression(expression);
    if inside.macros.is_empty() && !inside.expressions.iter().any(is_impure) {
        return Vec::new();
    }
    match operands(expression) {
        Some(operands) => operands.into_iter().flat_map(|it| effects(it, mutable)).collect(),
        None => vec![expression],
    }
}

/// The operands of `expression`, or `None` if it does more than combine their values.
fn operands(expression: &Expr) -> Option<Vec<&Expr>> {
    fn tail(block: &syn::Block) -> Option<&Expr> {
        if let [Stmt::Expr(tail, None)] = &block.stmts[..] { Some(tail) } else { None }
    }
    Some(match expression {
        _ if is_effect(expression) => return None,
        Expr::Array(it) => it.elems.iter().collect(),
        Expr::Binary(it) => vec![&it.left, &it.right],
        Expr::Block(it) if it.label.is_none() => vec![tail(&it.block)?],
        Expr::Call(it) => it.args.iter().collect(),
        Expr::Cast(it) => vec![&it.expr],
        Expr::If(it) if !matches!(*it.cond, Expr::Let(_)) => {
            vec![&it.cond, tail(&it.then_branch)?, &it.else_branch.as_ref()?.1]
        }
        Expr::Paren(it) => vec![&it.expr],
        Expr::Range(it) => it.start.iter().chain(&it.end).map(|it| &**it).collect(),
        Expr::Tuple(it) => it.elems.iter().collect(),
        Expr::Unary(it) if !matches!(it.op, UnOp::Deref(_)) => vec![&it.expr],
        _ => return None,
    })
}

/// Whether `expression` itself, apart from its operands, may do more than give a value.
fn is_effect(expression: &Expr) -> bool {
    match expression {
        Expr::Call(call) => {
            ![PURE_CALL, PURE_VALUE].contains(&words(&call.func).concat().as_str())
                && callee_and_arguments(expression)
                    .is_none_or(|(name, _)| !name.starts_with(char::is_uppercase))
        }
        Expr::Binary(binary) => {
            let operator = words(&binary.op).concat();
            operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&operator.as_str())
        }
        Expr::Assign(_) | Expr::Await(_) | Expr::Macro(_) | Expr::MethodCall(_) => true,
        Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) | Expr::Try(_) => true,
        _ => false,
    }
}

/// The variables of the target's file that are declared `mut`, or hold a `&mut`.
pub(crate) fn mutable_names(case: &Case) -> Vec<String> {
    let tokens = lex(source(case)).unwrap_or_default();
    let names =
        tokens.iter().map(|it| it.text.as_str()).tuple_windows().flat_map(|run| match run {
            (name, ":" | "=", "&", "mut") | ("mut", name, ..) => Some(name.to_owned()),
            _ => None,
        });
    names.unique().collect()
}

/// The name that a call is made by, and its arguments.
pub(crate) fn callee_and_arguments(call: &Expr) -> Option<(String, Vec<&Expr>)> {
    match call {
        Expr::MethodCall(call) => Some((call.method.to_string(), call.args.iter().collect())),
        Expr::Call(call) => {
            let Expr::Path(callee) = &*call.func else { return None };
            Some((callee.path.segments.last()?.ident.to_string(), call.args.iter().collect()))
        }
        _ => None,
    }
}
