//! Expressions and statements, which nest in one another. They use the variables of a [`Body`].

use astgen_core::{BoxGen, Gen, Smaller, alternatives, recursive};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use crate::{Body, Source, Stmts, Tag, Tagged, Tags, hosts, operand, syntax::flatten};

/// What a fragment is, and so which holes take it.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    /// A `u32`.
    Number,
    /// A `bool`.
    Condition,
    /// An `Option<u32>`.
    Optional,
    /// Statements whose last ends with `;` or a block.
    Statement,
}

const SORTS: [Sort; 4] = [Sort::Number, Sort::Condition, Sort::Optional, Sort::Statement];

/// A name, the sort of its hole if it has one, and the syntax around that.
type Form = (&'static str, Option<Sort>, fn(TokenStream) -> TokenStream);

macro_rules! forms {
    ($($table:ident[$hole:ident] { $($name:literal $($sort:ident)? => { $($syntax:tt)* })+ })+) => {$(
        #[allow(unused_variables)]
        const $table: &[Form] = &[$(($name, forms!(@sort $($sort)?), |$hole| quote!($($syntax)*))),+];
    )+};
    (@sort) => { None };
    (@sort $sort:ident) => { Some(Sort::$sort) };
}

forms! {
    NUMBERS[hole] {
        "variable" => { n }
        "literal" => { 7u32 }
        "constant" => { LIMIT }
        "written" => { bump(&mut count) }
        "dereferenced" => { *shared }
        "own-field" => { self.base }
        "effect" Number => { trace("number", #hole) }
        "sum" Number => { #hole + 1 }
        "product" Number => { 2 * #hole }
        "difference" Number => { 1000 - #hole }
        "shift" Number => { #hole << 1 }
        "complement" Number => { !#hole & 7 }
        "cast" Condition => { #hole as u32 }
        "converted" Condition => { u32::from(#hole) }
        "call" Number => { double(#hole) }
        "receiver" Number => { #hole.min(9) }
        "index" Number => { array[#hole as usize % 3] }
        "tuple" Number => { (#hole, flag).0 }
        "struct" Number => { Point { y: #hole, x: trace("x", 1) }.y }
        "reference" Number => { *&#hole }
        "if" Condition => { if #hole { 1u32 } else { n } }
        "else" Number => { if flag { 1 } else { #hole } }
        "if-let" Optional => { if let Some(found) = #hole { found } else { 0 } }
        "match" Optional => { match #hole { Some(found) => found, None => 0 } }
        "match-several" Number => { match #hole { 0 => 5u32, 1..=3 => 6, _ => 7 } }
        "arm" Number => { match maybe { Some(0) => #hole, Some(other) => other, None => 0 } }
        "block" Statement => { { #hole n } }
        "unsafe" Number => { unsafe { std::num::NonZeroU32::new_unchecked(#hole | 1) }.get() }
        "labelled" Number => { 'found: { if flag { break 'found #hole; } 3 } }
        "closure" Number => { (|extra: u32| #hole + extra)(1) }
        "eager" Number => { maybe.unwrap_or(#hole) }
        "lazy" Number => { maybe.unwrap_or_else(|| #hole) }
        "try" Optional => { #hole? }
        "return" Condition => { if #hole { return Default::default() } else { n } }
        "break" Condition => { if #hole { break } else { n } }
        "await" Number => { async { #hole }.await }
        "macro" Number => { same!(#hole) }
        "debugged" Number => { dbg!(#hole) }
    }
    CONDITIONS[hole] {
        "variable" => { flag }
        "unordered" => { ratio < 1.0 }
        "effect" Condition => { trace("condition", #hole) }
        "not" Condition => { !#hole }
        "and" Condition => { #hole && trace("and", n > 1) }
        "or" Condition => { n == 2 || #hole }
        "both" Condition => { #hole & trace("both", true) }
        "less" Number => { #hole < 2 }
        "equal" Number => { 1 == #hole }
        "is-some" Optional => { #hole.is_some() }
        "is-ok" Optional => { #hole.ok_or(()).is_ok() }
        "matches" Optional => { matches!(#hole, Some(found) if found > 0) }
        "match" Optional => { match #hole { Some(1) => true, _ => false } }
        "match-negated" Condition => { match #hole { true => false, _ => true } }
        "any" Condition => { [1, n].iter().any(|&each| each > 1 || #hole) }
        "not-all" Number => { !(0..#hole).all(|each| each != 1) }
        "block" Statement => { { #hole flag } }
    }
    OPTIONALS[hole] {
        "variable" => { maybe }
        "taken" => { list.pop() }
        "effect" Optional => { trace("optional", #hole) }
        "some" Number => { Some(#hole) }
        "into" Number => { { let wrapped: Option<u32> = #hole.into(); wrapped } }
        "then" Condition => { #hole.then(|| trace("then", n)) }
        "if" Condition => { if #hole { Some(n) } else { None } }
        "if-value" Number => { if flag { Some(#hole) } else { None } }
        "mapped" Optional => { #hole.map(|found| found + 1) }
        "eager" Optional => { maybe.or(#hole) }
        "collected" Optional => { #hole.into_iter().collect::<Vec<u32>>().pop() }
    }
    STATEMENTS[hole] {
        "print" => { observe(&n); }
        "continue" => { if flag { continue; } }
        "return" => { if flag { return Default::default(); } }
        "moved" => { let taken = owned.clone(); drop(taken); }
        "number" Number => { observe(&#hole); }
        "condition" Condition => { observe(&#hole); }
        "optional" Optional => { observe(&#hole); }
        "let" Number => { let kept = #hole; observe(&(kept * 2)); }
        "let-used-twice" Number => { let kept = #hole; observe(&[kept, kept]); }
        "let-condition" Condition => { let kept = #hole; if !kept { observe(&kept); } }
        "let-tuple" Number => { let (first, _) = (#hole, trace("second", 2)); observe(&first); }
        "let-later" Number => { let later; if flag { later = #hole; } else { later = 0; } observe(&later); }
        "let-else" Optional => { let Some(found) = #hole else { return Default::default() }; observe(&found); }
        "let-match" Optional => { let found = match #hole { Some(it) => it, None => return Default::default() }; observe(&found); }
        "let-closure" Number => { let mut add = |extra: u32| #hole + extra; observe(&add(1)); }
        "let-try" Optional => { let found = #hole?; observe(&found); }
        "let-turbofish" Optional => { let all = #hole.into_iter().collect::<Vec<u32>>(); observe(&all); }
        "let-uninitialised" Number => { let later; later = #hole; observe(&later); }
        "if-is-ok" Number => { let checked = u8::try_from(#hole); if checked.is_ok() { observe(&checked); } }
        "discarded" Number => { _ = #hole; }
        "assigned" Number => { point.x = #hole; }
        "added" Number => { array[1] += #hole; }
        "formatted" Number => { println!("{:>3} {n}", #hole); }
        "if" Condition => { if #hole { observe(&"then"); } }
        "if-else" Condition => { if #hole { observe(&"then"); } else { observe(&"else"); } }
        "if-nested" Condition => { if flag { if #hole { observe(&"both"); } } }
        "else-if" Condition => { if n == 0 { observe(&0); } else if #hole { observe(&1); } else { observe(&2); } }
        "if-let" Optional => { if let Some(found) = #hole { observe(&found); } }
        "guard" Condition => { match maybe { Some(found) if #hole => observe(&found), _ => observe(&"other") } }
        "while-let" Optional => { let mut rest = #hole; while let Some(found) = rest { rest = None; observe(&found); } }
        "for" Number => { for each in 0..#hole % 3 { observe(&each); } }
        "then" Statement => { if flag { #hole } }
        "else" Statement => { if let Some(0) = maybe { observe(&0); } else { #hole } }
        "arm" Statement => { match shape { Shape::Dot => { #hole } Shape::Line(_) | Shape::Square { .. } => {} } }
        "loop-body" Statement => { for each in [1, 2] { #hole observe(&each); } }
        "while-body" Statement => { let mut round = 0; while round < 2 { round += 1; #hole } }
        "for-each" Statement => { [1, 2].iter().for_each(|each| { #hole observe(each); }); }
        "scope" Statement => { { let _guard = Noisy(1); #hole } observe(&"after"); }
        "shadowed" Statement => { let n = n + 1; #hole observe(&n); }
        "nested-function" Number => { fn nested(passed: u32) -> u32 { passed + 1 } observe(&(nested(#hole) * 2)); }
        "in-macro" Statement => { tokens! { #hole } }
    }
}

/// Expressions of type `u32`, nested up to `depth` deep.
pub fn numbers(depth: usize) -> BoxGen<Expr> {
    fragments(Sort::Number, depth).map(|it| syn::parse_quote!(#it)).boxed()
}

/// Expressions of type `bool`, nested up to `depth` deep.
pub fn conditions(depth: usize) -> BoxGen<Expr> {
    fragments(Sort::Condition, depth).map(|it| syn::parse_quote!(#it)).boxed()
}

/// Statements that print what they do, nested up to `depth` deep.
pub fn statements(depth: usize) -> BoxGen<Stmts> {
    fragments(Sort::Statement, depth).map(|it| syn::parse_quote!(#it)).boxed()
}

fn fragments(sort: Sort, depth: usize) -> BoxGen<TokenStream> {
    // The sorts refer to one another, so one bound stands for both a depth and a sort.
    let bound =
        |sort: Sort, depth: usize| depth.saturating_mul(SORTS.len()).saturating_add(sort as usize);
    let rule = move |smaller: &Smaller<TokenStream>, at: usize| {
        let (dimension, forms) = match SORTS[at % SORTS.len()] {
            Sort::Number => ("number", NUMBERS),
            Sort::Condition => ("condition", CONDITIONS),
            Sort::Optional => ("optional", OPTIONALS),
            Sort::Statement => ("statement", STATEMENTS),
        };
        let row = |&(name, hole, build): &Form| {
            let Some(sort) = hole else {
                return Some((
                    name,
                    astgen_core::literal(()).map(move |()| build(quote!())).boxed(),
                ));
            };
            let inner = smaller.of(bound(sort, (at / SORTS.len()).checked_sub(1)?)).within("inner");
            let fill = move |it| build(if sort == Sort::Statement { it } else { operand(it) });
            Some((name, inner.map(fill).boxed()))
        };
        alternatives(dimension, forms.iter().filter_map(row)).boxed()
    };
    recursive(rule).of(bound(sort, depth))
}

/// Each statement in each kind of function. One that needs `self` or `async` gets a function that has it.
pub(super) fn programs(depth: usize) -> impl Gen<Item = Source> {
    (statements(depth), hosts()).map(|(statements, host)| {
        let tokens = flatten(statements.to_token_stream());
        let has = |words: &[&str]| tokens.iter().any(|it| words.contains(&&*it.text));
        let needed = [(has(&["self"]), Tag::SelfField), (has(&["await"]), Tag::Async)];
        let needed = needed.into_iter().find(|&(is_needed, tag)| is_needed && !host.tags().is(tag));
        let other = needed.and_then(|(_, tag)| hosts().only(|it| it.tags().is(tag)).nth(0).ok()?);
        let tags = [
            (has(&["break", "continue"]), Tag::Loop),
            (has(&["?"]), Tag::Try),
            (has(&["return"]), Tag::Exit),
        ];
        let tags: Vec<_> = tags.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        Body::new(statements).source(&other.unwrap_or(host), Tags::of(&tags))
    })
}
