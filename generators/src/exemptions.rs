//! Predicates for contracts' exemptions: what the user asked for, and what upstream intends.

use astgen_core::{Case, Failure, Program, Promise, Trial, Verdict};
use astgen_rust::syntax::{edit_macro_arguments, flatten, lex, name_at, parse};
use itertools::Itertools;
use quote::ToTokens;
use syn::{
    Expr, Local, Macro,
    spanned::Spanned,
    visit_mut::{self, VisitMut},
};

/// Errors of moves and borrows.
const OWNERSHIP_ERRORS: &[&str] =
    &["E0382", "E0499", "E0502", "E0503", "E0505", "E0506", "E0507", "E0716"];
const LEAVING: &[&str] = &["?", "return", "break", "continue", "await"];

/// Two correct results may differ in form.
pub(crate) fn differs_in_form(_: &Trial<'_>, failure: &Failure) -> bool {
    failure.verdict == Verdict::InverseDiffers
}

pub(crate) fn reorders_drops(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    failure.verdict == Verdict::BehaviourChanged
        && failure.symptom.contains("order")
        && has_text(case, "impl Drop")
}

pub(crate) fn prints_with_debug(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let name = name_at(&case.program, &case.request.target);
    failure.verdict == Verdict::BehaviourChanged
        && has_text(case, "Debug")
        && name.is_some_and(|name| failure.detail.contains(name))
}

/// The selection runs at another time once it is extracted.
pub(crate) fn hoists_effect(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let target = &case.request.target;
    let around = syntax(case).expressions.into_iter().filter(|expression| {
        let range = expression.span().byte_range();
        range.start <= target.range.start && target.range.end <= range.end
    });
    let around = around.collect_vec();
    // With a cursor, the engine picks one of the expressions around it.
    let picked = if target.range.is_empty() {
        &around[..]
    } else {
        &around[around.len().saturating_sub(1)..]
    };
    let is_reevaluated = around.iter().any(|it| matches!(it, Expr::While(it) if it.cond.span().byte_range().contains(&target.range.start)));
    failure.verdict == Verdict::BehaviourChanged
        && (is_reevaluated || picked.iter().any(has_effect))
}

/// The variable's initialiser runs at each use once it is inlined.
pub(crate) fn moves_initialiser(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let Some(name) = name_at(&case.program, &case.request.target) else { return false };
    let locals = syntax(case)
        .locals
        .into_iter()
        .filter(|local| words(&local.pat).iter().any(|word| word == name));
    locals.filter_map(|local| local.init).any(|init| {
        let words = words(&init.expr);
        let reads_mutable = words.iter().any(|word| has_text(case, &format!("mut {word} ")));
        match failure.verdict {
            Verdict::BehaviourChanged => has_effect(&init.expr) || reads_mutable,
            Verdict::DoesNotCompile => {
                is_ownership_error(failure)
                    || words.iter().any(|word| LEAVING.contains(&word.as_str()))
            }
            _ => false,
        }
    })
}

/// An argument runs where its parameter is used once the call is inlined.
pub(crate) fn moves_argument(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let name = name_at(&case.program, &case.request.target);
    failure.verdict == Verdict::BehaviourChanged
        && name.is_some_and(|name| arguments_of(case, name).iter().any(has_effect))
}

/// The program prints less, and some call has an argument with an effect.
pub(crate) fn drops_argument(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let is_call = |expression: &Expr| {
        arguments(expression).is_some_and(|(_, arguments)| arguments.iter().any(has_effect))
    };
    failure.verdict == Verdict::BehaviourChanged
        && failure.symptom.contains("less")
        && syntax(case).expressions.iter().any(is_call)
}

/// The function whose signature holds the target is mentioned elsewhere, or belongs to a trait.
pub(crate) fn has_callers(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let target = &case.request.target;
    let tokens = case.program.file(&target.file).and_then(lex).unwrap_or_default();
    let declared = tokens
        .iter()
        .tuple_windows()
        .filter(|(keyword, name)| keyword.text == "fn" && name.range().start <= target.range.start);
    let mentions = |name: &str| {
        case.program
            .files()
            .flat_map(|(_, text)| lex(text).unwrap_or_default())
            .filter(|it| it.text == name)
            .count()
    };
    failure.breaks > Promise::Parses
        && declared.last().is_some_and(|(_, name)| name.text == "main" || mentions(&name.text) > 1)
}

/// The result has a `todo!()`, or a name in a block comment, for the user to replace.
pub(crate) fn leaves_placeholder(trial: &Trial<'_>, failure: &Failure) -> bool {
    let count = |program: &Program| {
        program
            .files()
            .map(|(_, text)| text.matches("todo!").count() + text.matches("/*").count())
            .sum::<usize>()
    };
    failure.verdict != Verdict::StructureWrong
        && trial.after().is_some_and(|after| count(after) > count(&trial.case.program))
}

/// `main` was moved, or got another signature.
pub(crate) fn breaks_main(_: &Trial<'_>, failure: &Failure) -> bool {
    failure.verdict == Verdict::DoesNotCompile && failure.detail.contains("`main`")
}

/// The program has floats, and the result has other comparisons than the input.
pub(crate) fn flips_float_comparison(trial: &Trial<'_>, failure: &Failure) -> bool {
    let comparisons = |program: &Program| {
        let spaced = program.files().flat_map(|(_, text)| text.split(' '));
        spaced.filter(|word| ["<", ">", "<=", ">="].contains(word)).join(" ")
    };
    failure.verdict == Verdict::BehaviourChanged
        && ["f32", "f64"].iter().any(|float| has_text(trial.case, float))
        && trial.after().is_some_and(|after| comparisons(after) != comparisons(&trial.case.program))
}

/// The result has another `else`, and no `if` went for it.
pub(crate) fn unwraps_binding(trial: &Trial<'_>, _: &Failure) -> bool {
    let count = |program: &Program, word: &str| {
        program
            .files()
            .flat_map(|(_, text)| lex(text).unwrap_or_default())
            .filter(|token| token.text == word)
            .count()
    };
    let before = &trial.case.program;
    trial.after().is_some_and(|after| {
        count(after, "if") == count(before, "if") && count(after, "else") > count(before, "else")
    })
}

/// The input panics, as it does on overflow.
pub(crate) fn input_panics(_: &Trial<'_>, failure: &Failure) -> bool {
    failure.detail.starts_with("the input exits with status 101")
}

fn has_text(case: &Case, needle: &str) -> bool {
    case.program.files().any(|(_, text)| text.contains(needle))
}

fn is_ownership_error(failure: &Failure) -> bool {
    OWNERSHIP_ERRORS.iter().any(|code| failure.detail.starts_with(code))
}

fn words(node: &impl ToTokens) -> Vec<String> {
    flatten(node.to_token_stream()).into_iter().map(|token| token.text).collect()
}

/// Whether evaluating `expression` may do more than give a value.
fn has_effect(expression: &Expr) -> bool {
    let mut inside = Syntax::default();
    inside.visit_expr_mut(&mut expression.clone());
    inside.expressions.iter().any(|part| match part {
        Expr::Call(_) => {
            arguments(part).is_none_or(|(name, _)| !name.starts_with(char::is_uppercase))
        }
        Expr::Binary(binary) => {
            let operator = words(&binary.op).concat();
            operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&operator.as_str())
        }
        Expr::Assign(_) | Expr::Await(_) | Expr::Macro(_) | Expr::MethodCall(_) => true,
        Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) | Expr::Try(_) => true,
        _ => false,
    })
}

/// The name that a call is made by, and its arguments.
fn arguments(call: &Expr) -> Option<(String, Vec<Expr>)> {
    match call {
        Expr::MethodCall(call) => {
            Some((call.method.to_string(), call.args.iter().cloned().collect()))
        }
        Expr::Call(call) => {
            let Expr::Path(callee) = &*call.func else { return None };
            Some((
                callee.path.segments.last()?.ident.to_string(),
                call.args.iter().cloned().collect(),
            ))
        }
        _ => None,
    }
}

fn arguments_of(case: &Case, name: &str) -> Vec<Expr> {
    let calls = syntax(case).expressions.iter().filter_map(arguments).collect_vec();
    calls
        .into_iter()
        .filter(|(callee, _)| callee == name)
        .flat_map(|(_, arguments)| arguments)
        .collect()
}

/// Outer ones first, those in macros' arguments included.
#[derive(Default)]
struct Syntax {
    expressions: Vec<Expr>,
    locals: Vec<Local>,
}

/// The syntax of the target's file.
fn syntax(case: &Case) -> Syntax {
    let mut syntax = Syntax::default();
    let files = parse(&case.program).into_iter().flatten();
    files
        .filter(|(path, _)| *path == case.request.target.file)
        .for_each(|(_, mut file)| syntax.visit_file_mut(&mut file));
    syntax
}

impl VisitMut for Syntax {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        self.expressions.push(expression.clone());
        visit_mut::visit_expr_mut(self, expression);
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        self.locals.push(local.clone());
        visit_mut::visit_local_mut(self, local);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
    }
}
