//! Code that a refactoring moves, repeats or drops on request runs at another time. That explains
//! a failure only if the failure goes once the code has no effect left.
//!
//! ```text
//! let $0v = next() + 1;    ->  let hoisted_0 = next(); let $0v = core::convert::identity(hoisted_0) + 1;
//! ```

use std::ops::Range;

use astgen_core::{Case, Control, Failure, Promise, Trial, Verdict};
use astgen_rust::syntax::{lex, name_at, unraw};
use itertools::Itertools;
use syn::{Expr, Stmt, UnOp};

use super::{
    Controls,
    deletion::{keeps_code, keeps_code_outside},
    edit::{Edit, edited, insert, source},
    locals::renamed_apart,
};
use crate::nodes::{Nodes, holds, is_same_value, range, words};

/// Errors of moves and borrows.
const OWNERSHIP_ERRORS: &[&str] =
    &["E0382", "E0499", "E0502", "E0503", "E0505", "E0506", "E0507", "E0716"];
/// Stands in for a call, so that the engine still sees one.
const PURE_CALL: &str = "core::convert::identity";
/// Stands in for a jump.
const PURE_VALUE: &str = "core::default::Default::default";

/// The selection runs at another time once it is extracted.
pub(crate) fn hoists_effect(trial: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged && keeps_code(trial)).then_some(())?;
    let (nodes, mut case) = (Nodes::of_input(trial.case), trial.case.clone());
    let target = &trial.case.request.target.range;
    // With a cursor, the engine picks one of the expressions around it.
    let after = Nodes::of_target_file(&case, trial.after()?);
    let values = after.new_values(&nodes);
    let is_extracted = |it: &&Expr| values.iter().any(|value| is_same_value(it, value));
    let picked = nodes.around(target).find(is_extracted).or(nodes.around(target).next())?;
    case.request.target.range = range(picked);

    let is_repeated = nodes
        .around(target)
        .any(|it| matches!(it, Expr::While(it) if holds(&range(&it.cond), target)));
    let mutable = if is_repeated { mutable_names(&case) } else { Vec::new() };
    without_effects(trial.case, &case, &nodes, vec![picked], &mutable)
}

/// The variable's initialiser runs at each use once it is inlined.
pub(crate) fn moves_initialiser(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let case = trial.case;
    let (nodes, target) = (Nodes::of_input(case), &case.request.target);
    let name = name_at(&case.program, target)?;
    let is_use =
        |place: &Range<usize>| source(case).get(place.clone()).map(unraw) == Some(unraw(name));
    keeps_code_outside(trial, is_use).then_some(())?;
    let named = nodes.locals.iter().filter(|it| words(&it.pat).iter().any(|word| word == name));
    let mut declared = named.filter(|it| {
        let block = nodes.blocks.iter().rfind(|block| holds(block, &range(it)));
        holds(&range(&it.pat), &target.range)
            || block.is_some_and(|block| holds(&(range(it).end..block.end), &target.range))
    });
    let value = &*declared.next_back()?.init.as_ref()?.expr;
    match failure.verdict {
        Verdict::BehaviourChanged => {
            without_effects(case, case, &nodes, vec![value], &mutable_names(case))
        }
        Verdict::DoesNotCompile if failure.breaks == Promise::Parses => None,
        Verdict::DoesNotCompile
            if OWNERSHIP_ERRORS.iter().any(|it| failure.detail.starts_with(it)) =>
        {
            Some(renamed_apart(case).map(Control::Unrelated).into_iter().collect())
        }
        // Upstream takes a `?` or a jump that is inlined into a closure as asked for.
        Verdict::DoesNotCompile => {
            Some(vec![Control::WithoutExcuse(edited(case, without_jumps(value))?)])
        }
        _ => None,
    }
}

/// An argument runs where its parameter is used once the call is inlined.
pub(crate) fn moves_argument(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged).then_some(())?;
    let (nodes, target) = (Nodes::of_input(case), &case.request.target);
    let name = name_at(&case.program, target)?;
    let is_call = |it: &&Expr| arguments(it).is_some_and(|(callee, _)| callee == name);
    let calls = match nodes.around(&target.range).find(is_call) {
        Some(call) => vec![call],
        None => nodes.expressions.iter().filter(is_call).collect(),
    };
    of_arguments(case, &nodes, name, calls)
}

/// An argument goes with its parameter.
pub(crate) fn drops_argument(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged).then_some(())?;
    let nodes = Nodes::of_input(case);
    let name = nodes.function_around(&case.request.target.range)?.signature.ident.to_string();
    let is_call = |it: &&Expr| arguments(it).is_some_and(|(callee, _)| callee == name);
    of_arguments(case, &nodes, &name, nodes.expressions.iter().filter(is_call).collect())
}

/// `calls` are those of `name` in the target's file. Effects in other files cannot be taken away,
/// so they get the benefit of the doubt.
fn of_arguments(case: &Case, nodes: &Nodes, name: &str, calls: Vec<&Expr>) -> Controls {
    let target = &case.request.target;
    let is_at_call = calls.iter().any(|it| holds(&range(it), &target.range));
    let others =
        case.program.files().filter(|(path, text)| *path != target.file && text.contains(name));
    let has_effect = |call: &Expr| {
        arguments(call).is_some_and(|(callee, arguments)| {
            callee == name && arguments.iter().any(|it| !effects(it, &[]).is_empty())
        })
    };
    let mut elsewhere = others.flat_map(|(_, text)| Nodes::of_file(text).expressions);
    if !is_at_call && elsewhere.any(|it| has_effect(&it)) {
        return Some(Vec::new());
    }
    let given = calls.into_iter().filter_map(arguments).flat_map(|(_, arguments)| arguments);
    without_effects(case, case, nodes, given.collect(), &[])
}

/// The controls for `case`, if the `moved` code has [`effects`]. `exact` is the same case with the
/// target made precise.
fn without_effects(
    case: &Case,
    exact: &Case,
    nodes: &Nodes,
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
        // The effect's own statement may be a branch of the moved code, and move with it.
        let statement = nodes.statements.iter().rfind(|it| holds(it, &whole))?;
        let hoisted = format!("let {name} = {}; ", source(case).get(place.clone())?);
        let is_call = matches!(effect, Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_));
        let stand_in = if is_call { format!("{PURE_CALL}({name})") } else { name };
        Some(vec![insert(statement.start, hoisted), (place, stand_in)])
    });
    let pure = edited(exact, edits.flatten().collect()).map(Control::WithoutExcuse);
    Some(pure.into_iter().chain(renamed_apart(case).map(Control::Unrelated)).collect())
}

/// The parts of `expression` that have an effect or read one of the `mutable` variables. What is
/// left without them keeps as much of its form as it can, since that may be the real cause.
fn effects<'e>(expression: &'e Expr, mutable: &[String]) -> Vec<&'e Expr> {
    let is_impure = |part: &Expr| {
        is_effect(part)
            || matches!(part, Expr::Path(it) if mutable.iter().any(|name| it.path.is_ident(name)))
    };
    let inside = Nodes::of_expression(expression);
    if inside.macros.is_empty() && !inside.expressions.iter().any(is_impure) {
        return Vec::new();
    }
    match operands(expression) {
        Some(operands) => operands.into_iter().flat_map(|it| effects(it, mutable)).collect(),
        None => vec![expression],
    }
}

/// All that `expression` is made of, if it only combines values.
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
                && arguments(expression)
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
fn mutable_names(case: &Case) -> Vec<String> {
    let tokens = lex(source(case)).unwrap_or_default();
    let names =
        tokens.iter().map(|it| it.text.as_str()).tuple_windows().flat_map(|run| match run {
            (name, ":" | "=", "&", "mut") | ("mut", name, ..) => Some(name.to_owned()),
            _ => None,
        });
    names.unique().collect()
}

/// Edits that leave `value` without a `?`, an `await` or a jump out of it.
fn without_jumps(value: &Expr) -> Vec<Edit> {
    let inside = Nodes::of_expression(value);
    let is_within = |place: &Range<usize>, is_bound: fn(&Expr) -> bool| {
        inside
            .around(place)
            .any(|it| is_bound(it) || matches!(it, Expr::Closure(_) | Expr::Async(_)))
    };
    let stays = |place: &Range<usize>, label: &Option<syn::Lifetime>| match label {
        None => {
            is_within(place, |it| matches!(it, Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_)))
        }
        Some(label) => words(value).concat().contains(&format!("{label}:")),
    };
    let edit = |part: &Expr| {
        let place = range(part);
        match part {
            _ if is_within(&place, |_| false) => None,
            Expr::Break(it) if stays(&place, &it.label) => None,
            Expr::Continue(it) if stays(&place, &it.label) => None,
            Expr::Try(it) => Some((range(&it.question_token), ".unwrap()".to_owned())),
            Expr::Await(_) | Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => {
                Some((place, "panic!()".to_owned()))
            }
            _ => None,
        }
    };
    inside.expressions.iter().filter_map(edit).collect()
}

/// The name that a call is made by, and its arguments.
fn arguments(call: &Expr) -> Option<(String, Vec<&Expr>)> {
    match call {
        Expr::MethodCall(call) => Some((call.method.to_string(), call.args.iter().collect())),
        Expr::Call(call) => {
            let Expr::Path(callee) = &*call.func else { return None };
            Some((callee.path.segments.last()?.ident.to_string(), call.args.iter().collect()))
        }
        _ => None,
    }
}
