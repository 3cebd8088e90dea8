//! Makes an item generic, in such a way that the edit meets the new parameter.

use astgen_core::Target;
use syn::{Expr, Generics, Ident, Item, Signature, Type};

use super::{
    change::{Change, Edit},
    expressions::{Position, position, separator},
    focus::Focus,
    input::{Input, Variations},
};
use crate::syntax::tree::{Node, Syntax, holds};

/// A function's new generic parameters, the type of its new parameter, and the argument for that.
#[rustfmt::skip]
const PARAMETERS: [(&str, &str, &str, &str); 10] = [
    ("generic/value", "X: Copy", "X", "0u8"),
    ("generic/reference", "X: ?Sized", "&X", "\"\""),
    ("generic/in-struct", "X", "@Lent<'_, X>", "@Lent(&0u8)"),
    ("generic/in-function-type", "X", "fn(X) -> X", "|it: u8| it"),
    ("generic/projection", "X: Iterator", "(X, Option<X::Item>)", "(0..1u8, None)"),
    ("generic/in-bound", "X, Y: Fn() -> X", "Y", "|| 0u8"),
    ("generic/constant", "const X: usize", "[u8; X]", "[0]"),
    ("generic/lifetime", "'x", "&'x &'x u8", "&&0"),
    ("generic/impl-trait", "", "impl Copy + Send", "0u8"),
    ("generic/trait-object", "", "&(dyn Fn() + Send)", "&|| ()"),
];

/// A type that is written in another place may mention parameters that are not in scope there.
pub(super) fn in_moved_types(input: &Input<'_>, focus: &Focus<'_>) -> Variations {
    let forms = focus.moved_types.iter().flat_map(|it| vary(input, it));
    forms.filter(|(name, _)| matches!(*name, "generic/mentioned" | "generic/definition")).collect()
}

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    match &node.syntax {
        Syntax::Expression(_) if position(input, node) == Some(Position::Free) => {
            let mention = format!("(&extra, #it).1{}", separator(input, node));
            let mention = input.rewrite(node, &mention);
            let row = |&(name, generics, ty, argument): &(_, _, _, _)| {
                Some((
                    name,
                    with_parameter(input, node, [generics, ty, argument])?
                        .and_all(mention.edits.clone()),
                ))
            };
            PARAMETERS.iter().filter_map(row).collect()
        }
        Syntax::Type(ty) => [in_function(input, node, ty), in_definition(input, node)].concat(),
        Syntax::GenericParam(syn::GenericParam::Type(it)) if it.default.is_none() => {
            let and = if it.colon_token.is_some() { " +" } else { ":" };
            input.rewrites(
                node,
                &[
                    ("bound/trait", &format!("#it{and} Sized")),
                    ("bound/relaxed", &format!("#it{and} ?Sized")),
                    ("bound/lifetime", &format!("#it{and} 'static")),
                    ("bound/higher-ranked", &format!("#it{and} for<'x> @Ignoring<&'x u8>")),
                    ("bound/default", "#it = u8"),
                    ("attribute/parameter", "#[allow(unused)] #it"),
                ],
            )
        }
        _ => Vec::new(),
    }
}

fn in_function(input: &Input<'_>, node: &Node, ty: &Type) -> Variations {
    let Some((function, signature)) = input.function_of(node) else { return Vec::new() };
    let mut variations = Variations::new();
    let mentioning = input.rewrite(node, "<#it as @Ignoring<X>>::Own");
    let mentioning =
        with_parameter(input, node, ["X", "X", "0u8"]).map(|it| it.and_all(mentioning.edits));
    variations.extend(mentioning.map(|it| ("generic/mentioned", it)));

    let declare = |text| {
        Change::default().and_all(declare(function, &signature.ident, &signature.generics, text))
    };
    let same = same_types(input, function, node).map(|it| (it, "X".to_owned()));
    variations.push(("generic/for-type", declare("X: Copy + std::fmt::Debug").and_all(same)));
    if let Type::Reference(syn::TypeReference { lifetime: None, and_token, .. }) = ty {
        variations
            .push(("generic/named-lifetime", declare("'x").and(node.place_of(and_token), "&'x ")));
        variations.push(("generic/elided-lifetime", Change::new(node.place_of(and_token), "&'_ ")));
    }
    variations
}

/// The type becomes a parameter of its struct, enum or alias. It is the default, so uses stay valid.
fn in_definition(input: &Input<'_>, node: &Node) -> Variations {
    let Some(item) = input.tree.ancestors(node).find(|it| it.is_item()) else { return Vec::new() };
    let (name, generics) = match &item.syntax {
        Syntax::Item(Item::Struct(it)) => (&it.ident, &it.generics),
        Syntax::Item(Item::Enum(it)) => (&it.ident, &it.generics),
        Syntax::Item(Item::Type(it)) => (&it.ident, &it.generics),
        _ => return Vec::new(),
    };
    let default = input.copy(&node.place);
    let with = |parameter: String, ty: &str| {
        input.rewrite(node, ty).and_all(declare(item, name, generics, &parameter))
    };
    vec![
        ("generic/definition", with(format!("X = {default}"), "X")),
        ("generic/bounded-definition", with(format!("X: Clone = {default}"), "X")),
        ("generic/definition-with-lifetime", with("'x".to_owned(), "&'x #it")),
        ("generic/definition-with-constant", with("const X: usize = 1".to_owned(), "[#it; X]")),
        (
            "generic/definition-with-projection",
            with(format!("X: IntoIterator = Option<{default}>"), "X::Item"),
        ),
    ]
}

/// Gives the function of `node` a last parameter `extra`, and each call of it an argument.
fn with_parameter(
    input: &Input<'_>,
    node: &Node,
    [generics, ty, argument]: [&str; 3],
) -> Option<Change> {
    let (function, signature @ Signature { ident, .. }) = input.function_of(node)?;
    let is_in_trait_impl = matches!(&input.tree.parent(function).map(|it| &it.syntax), Some(Syntax::Item(Item::Impl(it))) if it.trait_.is_some());
    if ident == "main" || is_in_trait_impl {
        return None;
    }
    let append = |close: Target, text: &str| {
        let comma = if matches!(input.token_before(&close), "(" | ",") { "" } else { ", " };
        (close, format!("{comma}{text}"))
    };
    let close = signature.paren_token.span.close().byte_range().start;
    let (parameter, change) = input.with_helpers(node, &format!("extra: {ty}"));
    let calls = input.tree.nodes.iter().filter(|call| match call.expression() {
        Some(Expr::MethodCall(it)) => it.method == *ident,
        Some(Expr::Call(it)) => {
            input.words_in(&call.place_of(&it.func)).last().is_some_and(|it| ident == it)
        }
        _ => false,
    });
    let arguments = calls.map(|call| {
        let close = call.place.range.end - 1;
        append(call.part(close..close), &input.with_helpers(call, argument).0)
    });
    let change = change.and_all(declare(function, ident, &signature.generics, generics));
    Some(change.and_all([append(function.part(close..close), &parameter)]).and_all(arguments))
}

/// Adds `parameters` to the `generics` of `item`, which is called `name`.
pub(super) fn declare(
    item: &Node,
    name: &Ident,
    generics: &Generics,
    parameters: &str,
) -> Option<Edit> {
    let at = |offset: usize| item.part(offset..offset);
    Some(match generics.lt_token.as_ref().zip(generics.gt_token.as_ref()) {
        _ if parameters.is_empty() => return None,
        None => (at(item.place_of(name).range.end), format!("<{parameters}>")),
        Some((open, _)) if parameters.starts_with('\'') => {
            (at(item.place_of(open).range.end), format!("{parameters}, "))
        }
        Some((_, close)) => (at(item.place_of(close).range.start), format!(", {parameters}")),
    })
}

/// The types in `item` that are written as `ty` is.
fn same_types<'i>(
    input: &'i Input<'_>,
    item: &'i Node,
    ty: &'i Node,
) -> impl Iterator<Item = Target> + 'i {
    let types = input.tree.nodes.iter().filter(|it| matches!(it.syntax, Syntax::Type(_)));
    let places = types.map(|it| it.place.clone()).filter(|it| holds(&item.place, it));
    places.filter(|it| input.copy(it) == input.copy(&ty.place))
}
