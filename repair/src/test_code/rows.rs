//! The rows of a parameterised test. Each is a test of its own, in a module of the function's name.
//!
//! ```text
//! #[rstest] #[case(1, 3)]        #[test_case(1 => 3 ; "one")]        #[parameterized(one = { 1, 3 })]
//! ```

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Attribute, Expr, Token, braced,
    parse::{ParseStream, Parser},
};

#[derive(Default)]
pub(crate) struct Row {
    /// What the name of its test is made from.
    label: String,
    pub(crate) arguments: Vec<Expr>,
    /// What the function is to return.
    pub(crate) result: Option<Expr>,
}

pub(super) fn of(attributes: &[Attribute]) -> Vec<Row> {
    let rows = attributes.iter().filter_map(|it| {
        let tokens = it.meta.require_list().ok()?.tokens.clone();
        let is_called = |name: &str| it.path().segments.iter().any(|it| it.ident == name);
        match () {
            () if is_called("parameterized") => named_rows.parse2(tokens).ok(),
            // A row that is not understood still counts, since rows are numbered.
            () if is_called("case") || is_called("test_case") => {
                Some(vec![row.parse2(tokens).unwrap_or_default()])
            }
            () => None,
        }
    });
    rows.flatten().collect()
}

/// The row of the test whose name is `suffix` within the function's module.
pub(super) fn named<'r>(rows: &'r [Row], suffix: &str) -> Option<&'r Row> {
    let number = suffix
        .trim_start_matches("test_")
        .strip_prefix("case_")
        .and_then(|it| it.split(['_', ':']).next()?.parse::<usize>().ok());
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    rows.iter()
        .find(|it| letters(&it.label) == letters(suffix))
        .or_else(|| rows.get(number?.checked_sub(1)?))
}

fn row(input: ParseStream<'_>) -> syn::Result<Row> {
    let written = input.fork().parse::<TokenStream>()?.to_string();
    let mut row = Row { label: written.replace("=>", "expects"), ..Row::default() };
    while !input.is_empty() && !input.peek(Token![=>]) && !input.peek(Token![;]) {
        row.arguments.push(input.parse()?);
        input.parse::<Option<Token![,]>>()?;
    }
    if input.parse::<Option<Token![=>]>>()?.is_some() {
        let ahead = input.fork();
        row.result = ahead.parse().ok().filter(|_| ahead.is_empty() || ahead.peek(Token![;]));
    }
    let rest = Vec::from_iter(input.parse::<TokenStream>()?);
    if let [.., TokenTree::Punct(sign), TokenTree::Literal(description)] = &rest[..]
        && sign.as_char() == ';'
    {
        row.label = description.to_string();
    }
    Ok(row)
}

fn named_rows(input: ParseStream<'_>) -> syn::Result<Vec<Row>> {
    let one = |input: ParseStream<'_>| {
        let (name, _, inside): (syn::Ident, Token![=], _) = (input.parse()?, input.parse()?, {
            let inside;
            braced!(inside in input);
            inside
        });
        Ok(Row { label: name.to_string(), ..row(&inside)? })
    };
    Ok(input.parse_terminated(one, Token![,])?.into_iter().collect())
}
