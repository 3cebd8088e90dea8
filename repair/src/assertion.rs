//! Splits an assertion into predicates, such as `a == b` or `c.is_some()`, and those into operands.
//! The instrumenter and the interpreter both do that here, so they agree on the slot, or number,
//! under which each operand is recorded.

pub(crate) mod foreign;
pub(crate) mod panicking;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{
    BinOp, Expr, Pat, Token, UnOp,
    parse::{ParseStream, Parser},
};

use crate::{test_code::last_name, tokens::identifiers};

/// Each predicate has this many slots for its operands.
pub(crate) const SLOTS: usize = 3;
const CHECKS: [&str; 5] = ["is_some", "is_none", "is_ok", "is_err", "is_empty"];
/// The search for a text within any of a list's.
pub(crate) const WITHIN_AN_ITEM: &str = "any";
const SEARCHES: [&str; 3] = ["contains", "starts_with", "ends_with"];
/// Words that show the argument of `eq` to be an iterator.
const ITERATING: [&str; 8] =
    ["iter", "into_iter", "cloned", "copied", "rev", "chars", "bytes", "map"];

/// How an assertion is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// One of std's macros.
    Standard(AssertMacro),
    /// A macro, a function or a method of another crate.
    Foreign,
    /// An `if` that panics.
    Condition,
    /// A `match`, an `if let` or a `let` that panics unless a pattern fits.
    Destructuring,
    /// The expected result in an attribute, which another crate compares.
    Row,
}

/// `assert_eq!`, `assert_ne!` or `assert!`, each with or without `debug_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AssertMacro {
    Equal,
    Unequal,
    Holds,
}

impl AssertMacro {
    pub(crate) fn named(name: &str) -> Option<AssertMacro> {
        match name.strip_prefix("debug_").unwrap_or(name) {
            "assert_eq" => Some(AssertMacro::Equal),
            "assert_ne" => Some(AssertMacro::Unequal),
            "assert" => Some(AssertMacro::Holds),
            _ => None,
        }
    }

    /// One predicate, or one for each side of `&&`. None if the arguments do not parse.
    pub(crate) fn predicates(self, arguments: TokenStream) -> Vec<Predicate> {
        let parser = |input: ParseStream<'_>| {
            let mut operands = vec![input.parse::<Expr>()?];
            if self != AssertMacro::Holds {
                input.parse::<Token![,]>()?;
                operands.push(input.parse()?);
            }
            input.parse::<TokenStream>().map(|_message| operands)
        };
        match (parser.parse2(arguments), self) {
            (Err(_), _) => Vec::new(),
            (Ok(condition), AssertMacro::Holds) => {
                conjuncts(&condition[0]).into_iter().map(Predicate::of).collect()
            }
            (Ok(operands), _) => vec![Predicate {
                kind: PredicateKind::Equal,
                is_negated: self == AssertMacro::Unequal,
                operands,
                condition: None,
            }],
        }
    }
}

#[derive(Clone)]
pub(crate) struct Predicate {
    pub(crate) kind: PredicateKind,
    pub(crate) is_negated: bool,
    pub(crate) operands: Vec<Expr>,
    /// As it is written, in `assert!`.
    pub(crate) condition: Option<Expr>,
}

#[derive(Clone)]
pub(crate) enum PredicateKind {
    Equal,
    /// Of two iterators.
    SameItems,
    /// `(a - b).abs() < tolerance`, with those three operands.
    Near,
    /// `<`, `<=`, `>` or `>=`.
    Order(BinOp),
    /// A method such as `is_some`, on the one operand.
    Check(syn::Ident),
    /// The name of a method such as `starts_with`, with the haystack and the needle as operands.
    Contains(&'static str),
    Matches(Box<Pat>),
    /// With no operands.
    Other,
}

impl Predicate {
    pub(crate) fn new(kind: PredicateKind, operands: Vec<Expr>) -> Predicate {
        Predicate { kind, is_negated: false, operands, condition: None }
    }

    pub(crate) fn of(condition: &Expr) -> Predicate {
        let (mut inner, mut is_negated) = (bare(condition), false);
        while let Expr::Unary(syn::ExprUnary { op: UnOp::Not(_), expr, .. }) = inner {
            (inner, is_negated) = (bare(expr), !is_negated);
        }
        let (kind, operands) = match inner {
            Expr::Binary(syn::ExprBinary { left, op, right, .. }) => {
                let both = vec![(**left).clone(), (**right).clone()];
                is_negated ^= matches!(op, BinOp::Ne(_));
                match (op, distance(left)) {
                    (BinOp::Eq(_) | BinOp::Ne(_), _) => (PredicateKind::Equal, both),
                    (BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_), Some([a, b])) => {
                        is_negated ^= matches!(op, BinOp::Gt(_) | BinOp::Ge(_));
                        (PredicateKind::Near, vec![a.clone(), b.clone(), (**right).clone()])
                    }
                    (BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_), _) => {
                        (PredicateKind::Order(*op), both)
                    }
                    _ => (PredicateKind::Other, Vec::new()),
                }
            }
            Expr::MethodCall(call) => match (call.args.first(), (*call.receiver).clone()) {
                (None, receiver) if CHECKS.iter().any(|it| call.method == it) => {
                    (PredicateKind::Check(call.method.clone()), vec![receiver])
                }
                (Some(other @ Expr::MethodCall(last)), receiver)
                    if call.method == "eq" && ITERATING.iter().any(|it| last.method == it) =>
                {
                    (PredicateKind::SameItems, vec![receiver, other.clone()])
                }
                (Some(Expr::Closure(test)), Expr::MethodCall(items))
                    if call.method == "any"
                        && (items.method == "iter" || items.method == "lines")
                        && let Some((search, needle)) = sought(test) =>
                {
                    (PredicateKind::Contains(search), vec![*items.receiver, needle])
                }
                (Some(needle), receiver)
                    if let Some(search) = SEARCHES.iter().find(|it| call.method == it)
                        && !matches!(needle, Expr::Closure(_)) =>
                {
                    (PredicateKind::Contains(search), vec![receiver, needle.clone()])
                }
                (Some(other), receiver)
                    if call.method == "eq"
                        && matches!(other, Expr::Lit(_) | Expr::Reference(_)) =>
                {
                    (PredicateKind::Equal, vec![receiver, other.clone()])
                }
                _ => (PredicateKind::Other, Vec::new()),
            },
            Expr::Macro(call) if last_name(&call.mac.path) == "matches" => {
                match call.mac.parse_body_with(scrutinee_and_pattern) {
                    Ok((scrutinee, pattern)) => {
                        (PredicateKind::Matches(Box::new(pattern)), vec![scrutinee])
                    }
                    Err(_) => (PredicateKind::Other, Vec::new()),
                }
            }
            _ => (PredicateKind::Other, Vec::new()),
        };
        Predicate { kind, is_negated, operands, condition: Some(condition.clone()) }
    }
}

/// `expression` without its brackets. The invisible ones around a macro's argument stay, because
/// the instrumenter sees only the macro's body, where the argument is one name.
pub(crate) fn bare(expression: &Expr) -> &Expr {
    if let Expr::Paren(outer) = expression { bare(&outer.expr) } else { expression }
}

pub(crate) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match bare(condition) {
        Expr::Binary(syn::ExprBinary { left, op: BinOp::And(_), right, .. }) => {
            [conjuncts(left), conjuncts(right)].concat()
        }
        _ => vec![condition],
    }
}

/// How `|it| it == needle` or `|it| it.contains(needle)` searches a list, and the needle.
fn sought(test: &syn::ExprClosure) -> Option<(&'static str, Expr)> {
    let own = identifiers(test.inputs.to_token_stream());
    let is_own = |it: &Expr| !identifiers(it.to_token_stream()).is_disjoint(&own);
    let Predicate { kind, is_negated: false, operands, .. } = Predicate::of(&test.body) else {
        return None;
    };
    let search = match kind {
        PredicateKind::Equal => "contains",
        PredicateKind::Contains(_) => WITHIN_AN_ITEM,
        _ => return None,
    };
    operands.into_iter().find(|it| !is_own(it)).map(|it| (search, it))
}

/// The operands of `(a - b).abs()` or `f64::abs(a - b)`.
fn distance(expression: &Expr) -> Option<[&Expr; 2]> {
    let inner = match bare(expression) {
        Expr::MethodCall(call) if call.method == "abs" => &call.receiver,
        Expr::Call(call) if matches!(&*call.func, Expr::Path(it) if last_name(&it.path) == "abs") => {
            call.args.first()?
        }
        _ => return None,
    };
    match bare(inner) {
        Expr::Binary(syn::ExprBinary { left, op: BinOp::Sub(_), right, .. }) => Some([left, right]),
        _ => None,
    }
}

pub(crate) fn scrutinee_and_pattern(input: ParseStream<'_>) -> syn::Result<(Expr, Pat)> {
    let (scrutinee, _) = (input.parse()?, input.parse::<Token![,]>()?);
    let mut pattern = Pat::parse_multi_with_leading_vert(input)?;
    if let Some(if_token) = input.parse()? {
        pattern = Pat::Guard(syn::PatGuard {
            attrs: Vec::new(),
            pat: Box::new(pattern),
            if_token,
            guard: input.parse()?,
        });
    }
    input.parse::<Option<Token![,]>>().map(|_| (scrutinee, pattern))
}
