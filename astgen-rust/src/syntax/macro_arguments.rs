use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    Expr, Macro,
    parse::{ParseStream, Parser},
};

/// Calls `edit` on each stretch of the macro's arguments that reads as an expression, since
/// `syn`'s visitors stop at a macro. Other tokens stay as they are, and so does the definition of
/// a macro.
pub fn edit_macro_arguments(call: &mut Macro, edit: &mut dyn FnMut(&mut Expr)) {
    if !call.path.is_ident("macro_rules") {
        call.tokens = edit_tokens(call.tokens.clone(), edit);
    }
}

fn edit_tokens(tokens: TokenStream, edit: &mut dyn FnMut(&mut Expr)) -> TokenStream {
    let arguments = |input: ParseStream<'_>| {
        let mut edited = TokenStream::new();
        while !input.is_empty() {
            if let Some(mut expression) = whole_expression(input) {
                edit(&mut expression);
                expression.to_tokens(&mut edited);
                continue;
            }
            edited.extend([match input.parse()? {
                TokenTree::Group(group) => {
                    let mut edited =
                        Group::new(group.delimiter(), edit_tokens(group.stream(), edit));
                    edited.set_span(group.span());
                    edited.into()
                }
                other => other,
            }]);
        }
        Ok(edited)
    };
    arguments.parse2(tokens.clone()).unwrap_or(tokens)
}

fn whole_expression(input: ParseStream<'_>) -> Option<Expr> {
    let ahead = input.fork();
    ahead.parse::<Expr>().ok()?;
    // A fork overlooks tokens that are left over inside a bracket, so parse its stretch again.
    let (mut cursor, mut stretch) = (input.cursor(), TokenStream::new());
    while cursor < ahead.cursor() {
        let (tree, next) = cursor.token_tree()?;
        stretch.extend([tree]);
        cursor = next;
    }
    let expression = syn::parse2(stretch).ok()?;
    while input.cursor() < cursor {
        input.parse::<TokenTree>().ok()?;
    }
    Some(expression)
}
