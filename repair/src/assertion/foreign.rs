//! The assertions of other crates, known only by the words in their names.
//!
//! ```text
//! assert_relative_eq!(a, b, epsilon = 0.1)    assert_matches!(a, Some(1))    assert_ok!(a)
//! assert_that(&a).is_equal_to(b)              expect![["b"]].assert_eq(&a)
//! ```

use proc_macro2::{Ident, TokenStream};
use syn::{
    Expr, Token,
    parse::{ParseStream, Parser},
};

use super::{CHECKS, Predicate, PredicateKind, SEARCHES, scrutinee_and_pattern};
use crate::test_code::last_name;

const EQUALITY: [&str; 9] =
    ["eq", "ne", "equal", "equals", "same", "approx", "close", "near", "about"];
/// Words of the assertions that the compiler checks.
const STATIC: [&str; 6] = ["const", "static", "impl", "size", "align", "type"];

fn is_assertion(name: &str) -> bool {
    let words = || name.split('_');
    words().any(|it| it == "assert") && !words().any(|it| STATIC.contains(&it))
}

/// What the macro `name` checks of its `arguments`.
pub(crate) fn of_macro(name: &Ident, arguments: TokenStream) -> Option<Predicate> {
    let text = Some(name.to_string()).filter(|it| is_assertion(it))?;
    if text.split('_').any(|it| it == "matches") {
        let parser = |input: ParseStream<'_>| {
            let both = scrutinee_and_pattern(input)?;
            input.parse::<TokenStream>().map(|_rest| both)
        };
        let (scrutinee, pattern) = parser.parse2(arguments).ok()?;
        return Some(Predicate::new(PredicateKind::Matches(Box::new(pattern)), vec![scrutinee]));
    }
    let mut operands = leading_expressions.parse2(arguments).ok()?;
    // Some take the type of the numbers first.
    if matches!(operands.first()?, Expr::Path(it) if ["f32", "f64"].contains(&&*last_name(&it.path)))
    {
        operands.remove(0);
    }
    let mut names = vec![name.clone()];
    // A matcher, as in `assert_that!(a, eq(b))`.
    if let (true, Some(Expr::Call(matcher))) = (text.ends_with("_that"), operands.get(1).cloned())
        && let (Expr::Path(function), Some(argument)) = (&*matcher.func, matcher.args.first())
    {
        names.extend(function.path.segments.last().map(|it| it.ident.clone()));
        operands[1] = argument.clone();
    }
    predicate(&names, operands)
}

/// The name of the assertion that `call` is, and what it checks.
pub(crate) fn of_call(call: &Expr) -> Option<(Ident, Predicate)> {
    let head = |expression: &Expr| match expression {
        Expr::Call(syn::ExprCall { func, args, .. }) if let Expr::Path(function) = &**func => {
            Some((function.path.segments.last()?.ident.clone(), args.iter().cloned().collect()))
        }
        Expr::Macro(it) => Some((
            it.mac.path.segments.last()?.ident.clone(),
            leading_expressions.parse2(it.mac.tokens.clone()).ok()?,
        )),
        _ => None,
    };
    let (names, operands): (Vec<Ident>, Vec<Expr>) = match call {
        Expr::Call(_) => head(call).map(|(name, operands)| (vec![name], operands))?,
        Expr::MethodCall(it) if is_assertion(&it.method.to_string()) => (
            vec![it.method.clone()],
            [&*it.receiver].into_iter().chain(&it.args).cloned().collect(),
        ),
        Expr::MethodCall(it) => {
            let (name, subject) = head(&it.receiver).filter(|(_, it)| it.len() == 1)?;
            (vec![name, it.method.clone()], subject.into_iter().chain(it.args.clone()).collect())
        }
        _ => return None,
    };
    let predicate = predicate(&names, operands).filter(|_| is_assertion(&names[0].to_string()))?;
    Some((names[0].clone(), predicate))
}

fn predicate(names: &[Ident], mut operands: Vec<Expr>) -> Option<Predicate> {
    let last = names.last()?;
    let text = last.to_string();
    let has = |word: &str| text.split('_').any(|it| it == word);
    let check = CHECKS.iter().find(|it| text.ends_with(it.trim_start_matches("is")));
    let (kind, count) = match (SEARCHES.iter().find(|it| text.contains(**it)), check) {
        _ if ["less", "greater"].into_iter().any(has) => return None,
        (Some(search), _) => (PredicateKind::Contains(search), 2),
        _ if EQUALITY.into_iter().any(has) => (PredicateKind::Equal, 2),
        (_, Some(check)) => (PredicateKind::Check(Ident::new(check, last.span())), 1),
        _ => return None,
    };
    operands.truncate(count);
    let is_negated = has("ne") || has("not");
    (operands.len() == count).then(|| Predicate { is_negated, ..Predicate::new(kind, operands) })
}

/// The arguments, as far as they are expressions.
fn leading_expressions(input: ParseStream<'_>) -> syn::Result<Vec<Expr>> {
    let mut all = Vec::new();
    while input.fork().parse::<Expr>().is_ok() {
        all.push(input.parse()?);
        if input.parse::<Option<Token![,]>>()?.is_none() {
            break;
        }
    }
    input.parse::<TokenStream>().map(|_rest| all)
}
