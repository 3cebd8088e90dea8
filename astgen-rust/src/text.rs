//! The built-in pieces as text, for templates that are not compiled.

use astgen_core::Gen;
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use crate::{
    Dimension, Tag, Tagged, body, expression, macros, statement, support,
    syntax::{DECLARERS, lex},
    types,
};

/// The name of a choice, and the text of each of its parts. A piece of one part calls it `""`.
pub type Row = (String, Vec<(&'static str, String)>);

/// The name of each table that [`pieces`] has, and of its holes.
pub const TABLES: [(&str, &[&str]); 11] = [
    ("condition-positions", &["value"]),
    ("conditions", &[]),
    ("enclosures", &["code"]),
    ("expressions", &[]),
    ("integers", &[]),
    ("positions", &["value"]),
    ("ranges", &[]),
    ("statements", &[]),
    ("type-positions", &["type", "value"]),
    ("types", &[]),
    ("wrappers", &["value"]),
];

/// The rows of the table `name` that fit in any function, with `holes` filled in the order of
/// [`TABLES`].
pub fn pieces(name: &str, holes: &[String]) -> Option<Vec<Row>> {
    fn one(syntax: impl ToTokens) -> Vec<(&'static str, TokenStream)> {
        vec![("", syntax.into_token_stream())]
    }
    let rows = match name {
        "condition-positions" => rows(expression::positions_for(&[Tag::Bool]), one),
        "conditions" => rows(expression::conditions(), one),
        "enclosures" => rows(statement::enclosures(), one),
        "expressions" => rows(expression::expressions(), one),
        "integers" => rows(expression::expressions_of(Tag::Int), one),
        "positions" => rows(expression::positions_for(&[Tag::Int]), one),
        "ranges" => rows(crate::iteration::ranges(), one),
        // Its one hole is for a comment, and stays empty.
        "statements" => rows(statement::statements(), one),
        "type-positions" => rows(types::type_positions(), one),
        "types" => rows(types::types().only(|it| it.is(Tag::Plain)), |(ty, value)| {
            vec![("type", quote!(#ty)), ("value", quote!(#value))]
        }),
        "wrappers" => rows(macros::wrappers(), one),
        _ => return None,
    };
    let fill = |text: String| {
        (0..holes.len()).fold(text, |text, at| text.replace(&hole(at).to_string(), &holes[at]))
    };
    Some(
        rows.into_iter()
            .map(|(name, parts)| {
                (name, parts.into_iter().map(|(part, text)| (part, fill(text))).collect())
            })
            .collect(),
    )
}

fn hole(position: usize) -> proc_macro2::Ident {
    format_ident!("__hole{position}")
}

fn rows<T, const N: usize>(
    table: Dimension<T, N>,
    parts: impl Fn(T) -> Vec<(&'static str, TokenStream)>,
) -> Vec<Row> {
    let table = table.only(Tagged::is_free);
    let built = (0..).map_while(|index| table.nth_with_choices(index).ok()?);
    let row = |(piece, choices): (crate::Piece<T, N>, astgen_core::Choices)| {
        let (choice, holes) = (
            choices.iter().next()?,
            std::array::from_fn::<_, N, _>(|at| hole(at).into_token_stream()),
        );
        let holes =
            holes.map(|it| if choice.dimension() == "statement" { TokenStream::new() } else { it });
        let parts = parts(piece.around(holes.each_ref().map(|it| it as &dyn ToTokens)));
        Some((
            choice.name().to_owned(),
            parts.into_iter().map(|(part, tokens)| (part, print(tokens))).collect(),
        ))
    };
    built.filter_map(row).collect()
}

/// Statements or an expression as rustfmt would lay them out. Anything else is only spaced.
fn print(tokens: TokenStream) -> String {
    let Ok(file) = syn::parse2(quote!(fn f() { #tokens })) else { return tokens.to_string() };
    let text = prettyplease::unparse(&file);
    text.lines()
        .skip(1)
        .collect_vec()
        .split_last()
        .map(|(_, lines)| lines.join("\n"))
        .unwrap_or_default()
        .trim()
        .to_owned()
}

/// The declarations of those variables of a [`Body`](crate::Body) that `code` mentions, and of `n`.
pub fn variables(code: &str) -> String {
    let declarations = body::variables(|name| crate::syntax::words(code).contains(&name));
    let declarations = declarations.into_iter().map(|(_, declaration)| declaration);
    print(quote!(let n: u32 = std::hint::black_box(1); #(#declarations)*))
}

/// The [supporting items](crate::SUPPORT) that `program` mentions and does not define: the macros,
/// which go before it, and the rest.
pub fn support_for(program: &str) -> (String, String) {
    let tokens = lex(program).unwrap_or_default();
    let is_defined = |name: &str| {
        let words = tokens.iter().filter(|token| token.text != "!");
        words.tuple_windows().any(|(a, b)| b.text == name && DECLARERS.contains(&a.text.as_str()))
    };
    let mentioned =
        crate::SUPPORT.iter().filter(|it| tokens.iter().any(|token| token.text == **it));
    let (macros, items) = support::needed_by(
        mentioned.map(|it| TokenTree::from(format_ident!("{it}"))).collect(),
        is_defined,
    );
    let print = |items: Vec<syn::Item>| prettyplease::unparse(&syn::parse_quote!(#(#items)*));
    (print(macros), print(items))
}

/// Where the first item of `program` can go: after its inner attributes and inner doc comments.
pub fn after_inner_attributes(program: &str) -> usize {
    let attributes = |input: syn::parse::ParseStream<'_>| {
        let attributes = input.call(syn::Attribute::parse_inner)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let last = syn::parse::Parser::parse_str(attributes, program).ok().and_then(|mut it| it.pop());
    let end = last.map_or(0, |it| it.bracket_token.span.join().byte_range().end);
    // A line comment has to keep its line end.
    end + usize::from(end > 0 && program[end..].starts_with('\n'))
}
