//! Types, each with a value, and the places where a type can be written.

use astgen_core::{BoxGen, Gen, Smaller, recursive};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, File, Type, parse_quote};

use super::wrappers::wrappers_in;
use crate::{Source, Stmts, operand, syntax::flatten};

/// A type that implements `Debug`. It may mention the generic parameters `'a`, `T` and `N`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TypedValue {
    /// The type.
    pub ty: Type,
    /// A value of it, for some choice of the parameters. It may borrow a temporary.
    pub value: Expr,
    /// The items that the two mention.
    pub items: TokenStream,
}

dimension! {
    fn leaves("leaf")[] -> (Type, Expr) {
        "number" => { u32 } { 1 }
        "parameter" => { T } { 'x' }
        "owned" => { String } { String::from("x") }
        "text" => { &'a str } { "x" }
        "own" => { Point } { Point { x: 1, y: 2 } }
        "unit" => { () } { () }
        "by-path" => { std::cmp::Ordering } { 1.cmp(&2) }
        "projection" => { <u32 as std::ops::Add>::Output } { 1 }
    }

    fn forms("type")[ty, value] -> (Type, Expr) {
        "reference" => { &'a #ty } { &#value }
        "mutable" => { &'a mut #ty } { &mut #value }
        "slice" => { &'a [#ty] } { &[#value] as &[_] }
        "tuple" => { (#ty, bool) } { (#value, true) }
        "single" => { (#ty,) } { (#value,) }
        "array" => { [#ty; 1] } { [#value] }
        "sized-by-parameter" => { [#ty; N] } { [#value] }
        "optional" => { Option<#ty> } { Some(#value) }
        "outcome" => { Result<#ty, ()> } { Ok(#value) }
        "list" => { Vec<#ty> } { vec![#value] }
        "boxed" => { Box<#ty> } { Box::new(#value) }
        "own" => { Wrapped<#ty> } { Wrapped(#value, 1) }
        "borrowing" => { Lent<'a, #ty> } { Lent(&#value) }
        "trait-object" => { (#ty, &'a (dyn std::fmt::Debug + Send)) } { (#value, &1 as &(dyn std::fmt::Debug + Send)) }
        "function" => { (#ty, Option<for<'b> fn(&'b u8) -> &'b u8>) } { (#value, None) }
        "macro" => { tokens!(#ty) } { #value }
    }

    // `declared` and `applied` are the generic parameters that the type needs. `elided` is the type
    // without names for lifetimes, and `unnamed` the parameters that it still needs.
    fn places("place")[ty, value, declared, applied, elided, unnamed] -> (File, Stmts) {
        "parameter" => { fn subject #unnamed(given: #elided) { let kept = given; observe(&kept); } } { subject(#value); }
        "returned" => { fn subject #declared(given: #ty) -> #ty { let kept: #ty = given; kept } } { observe(&subject(#value)); }
        "in-tuple" => { fn subject #declared(given: #ty) -> (#ty, u32) { (given, 1) } } { match subject(#value) { (first, _) => observe(&first) } }
        "in-result" => {
            fn subject #declared(given: #ty) -> Result<#ty, u8> { let kept = Ok::<_, u8>(given)?; Ok(kept) }
        } { observe(&subject(#value)); }
        "closure" => {
            fn subject #declared(given: #ty) { let show = |before: u8| observe(&(before, &given)); show(1); }
        } { subject(#value); }
        "alias" => {
            type Alias #applied = #ty;
            fn subject #declared(given: Alias #applied) { observe(&given); }
        } { subject(#value); }
        "field" => {
            struct Holder #declared { content: #ty, size: u8 }
            impl #declared Holder #applied { fn show(&self) { let Self { content, .. } = self; observe(content); } }
        } { Holder { content: #value, size: 1 }.show(); }
        "newtype" => {
            #[derive(Debug)] struct Holder #declared(#ty);
            fn subject #declared(holder: Holder #applied) { observe(&holder.0); }
        } { subject(Holder(#value)); }
        "variant" => {
            enum Holder #declared { Empty, Full(#ty), Sized { content: #ty, size: u8 } }
            fn subject #declared(holder: Holder #applied) { match holder { Holder::Full(content) | Holder::Sized { content, .. } => observe(&content), _ => {} } }
        } { subject(Holder::Full(#value)); }
        "method" => {
            trait Role { fn show #declared(&self, given: #ty) { observe(&given); } fn pass #declared(given: #ty) -> #ty; }
            impl Role for u8 { fn pass #declared(given: #ty) -> #ty { given } }
        } { 1u8.show(u8::pass(#value)); }
        "trait-argument" => {
            struct Holder(String);
            impl #declared From<#ty> for Holder { fn from(given: #ty) -> Self { Holder(format!("{given:?}")) } }
        } { observe(&Holder::from(#value).0); }
        "associated" => {
            trait Role { type Content; fn show(&self, given: Self::Content); }
            struct Holder #declared(#ty);
            impl #declared Role for Holder #applied { type Content = #ty; fn show(&self, given: #ty) { observe(&given); } }
        } { Holder(#value).show(#value); }
    }
}

/// Types, nested up to `depth` deep.
pub fn types(depth: usize) -> BoxGen<TypedValue> {
    let typed = |(ty, value): (Type, Expr)| TypedValue { items: wrappers_in(&ty), ty, value };
    let rule = move |smaller: &Smaller<TypedValue>, depth: usize| {
        let leaves = leaves().map(move |it| typed(it.get())).boxed();
        let Some(inner) = depth.checked_sub(1).map(|it| smaller.of(it).within("inner")) else {
            return leaves;
        };
        let nested = (forms(), inner)
            .map(move |(form, inner)| typed(form.around([&inner.ty, &operand(inner.value)])));
        leaves.labelled("form", "leaf").chain(nested.labelled("form", "nested")).boxed()
    };
    recursive(rule).of(depth)
}

pub(super) fn programs(depth: usize) -> impl Gen<Item = Source> {
    (types(depth), places()).map(|(TypedValue { ty, value, items: wrappers }, place)| {
        let tokens = flatten(ty.to_token_stream());
        let parameters = [
            ("a", quote!('a), quote!('a)),
            ("T", quote!(T: std::fmt::Debug), quote!(T)),
            ("N", quote!(const N: usize), quote!(N)),
        ];
        let used: Vec<_> = parameters
            .iter()
            .filter(|(name, ..)| tokens.iter().any(|it| it.text == *name))
            .collect();
        let list = |parameters: Vec<&TokenStream>| {
            (!parameters.is_empty()).then(|| quote!(<#(#parameters),*>))
        };
        let declared = list(used.iter().map(|it| &it.1).collect());
        let applied = list(used.iter().map(|it| &it.2).collect());
        let unnamed = list(used.iter().filter(|it| it.0 != "a").map(|it| &it.1).collect());
        // As text, since a visitor of types would not look into a macro.
        let elided =
            ty.to_token_stream().to_string().replace("'a", "'_").parse::<TokenStream>().ok();
        let (items, Stmts(main)) =
            place.around([&ty, &value, &declared, &applied, &elided, &unnamed]);
        Source::new(parse_quote!(#items fn main() { #(#main)* } #wrappers))
    })
}
