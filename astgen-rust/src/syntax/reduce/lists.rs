//! Cuts that take an element out of a list, and out of the lists that have to agree with it.

use astgen_core::{Reduction, Target};
use itertools::Itertools;
use syn::{Expr, FnArg, GenericParam, Item, Pat, Signature};

use crate::syntax::index::{IndexedTree, deleted, plain_value, through};
use crate::syntax::{
    Kind, Token,
    tree::{Node, Syntax},
};

pub(super) fn cuts(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let tree = index.tree;
    let mut cuts = Vec::new();
    for node in &tree.nodes {
        let parent = tree.parent(node).map(|it| &it.syntax);
        let without = |separator| vec![index.without_element(&node.place, separator)];
        match (&node.syntax, parent) {
            (Syntax::Arm(_), _) => cuts.push(vec![deleted(node.place.clone())]),
            (Syntax::Pattern(_), Some(Syntax::Pattern(Pat::Or(_)))) => cuts.push(without("|")),
            (Syntax::Pattern(_), Some(Syntax::Pattern(Pat::Slice(_))))
            | (Syntax::Use(_), Some(Syntax::Use(syn::UseTree::Group(_))))
            | (Syntax::Expression(_), Some(Syntax::Expression(Expr::Array(_)))) => {
                cuts.push(without(","));
            }
            (Syntax::Expression(Expr::Tuple(it)), _) => {
                let places = 0..it.elems.len();
                cuts.extend(places.map(|at| without_in_tuples(index, at, it.elems.len())));
            }
            (Syntax::Expression(Expr::Closure(it)), _) => {
                let inputs = it.inputs.iter().enumerate();
                let name = tree.parent(node).and_then(|it| tree.children(it).find_map(Node::name));
                cuts.extend(inputs.map(|(at, it)| {
                    let calls =
                        name.map(|name| without_argument(index, name, at)).unwrap_or_default();
                    [calls, vec![index.without_element(&node.place_of(it), ",")]].concat()
                }));
            }
            (Syntax::Signature(it), _) => {
                cuts.extend((0..it.inputs.len()).map(|at| without_parameter(index, it, at)));
            }
            (Syntax::Field(it), _) if it.ident.is_none() => {
                cuts.extend(without_tuple_field(index, node));
            }
            (Syntax::GenericParam(it), _) => cuts.extend(without_generic(index, node, it)),
            (Syntax::Item(Item::Macro(_)) | Syntax::Expression(Expr::Macro(_)), _)
            | (Syntax::Statement(syn::Stmt::Macro(_)), _) => {
                cuts.extend(macro_pieces(index, node));
            }
            _ => {}
        }
    }
    cuts
}

/// The elements of each tuple expression, pattern and type.
fn tuple_elements(node: &Node) -> Vec<Target> {
    match &node.syntax {
        Syntax::Expression(Expr::Tuple(it)) => {
            it.elems.iter().map(|it| node.place_of(it)).collect()
        }
        Syntax::Pattern(Pat::Tuple(it)) => it.elems.iter().map(|it| node.place_of(it)).collect(),
        Syntax::Type(syn::Type::Tuple(it)) => it.elems.iter().map(|it| node.place_of(it)).collect(),
        _ => Vec::new(),
    }
}

/// Takes the element `at` out of all tuples of `length`. Of a pair, one value is left.
fn without_in_tuples(index: &IndexedTree<'_>, at: usize, length: usize) -> Reduction {
    let tuples = index.tree.nodes.iter().map(tuple_elements).filter(|it| it.len() == length);
    tuples.map(|it| index.without_element(&it[at], ",")).collect()
}

/// Takes the argument `at` out of the calls of `name`, and out of the patterns with that name.
fn without_argument(index: &IndexedTree<'_>, name: &syn::Ident, at: usize) -> Reduction {
    let is_named = |path: &syn::Path| path.segments.last().is_some_and(|it| it.ident == *name);
    let arguments = index.tree.nodes.iter().filter_map(|node| match &node.syntax {
        Syntax::Expression(Expr::Call(call)) => match &*call.func {
            Expr::Path(it) if is_named(&it.path) => Some(node.place_of(call.args.iter().nth(at)?)),
            _ => None,
        },
        Syntax::Expression(Expr::MethodCall(call)) if call.method == *name => {
            Some(node.place_of(call.args.iter().nth(at.checked_sub(1)?)?))
        }
        Syntax::Pattern(Pat::TupleStruct(it)) if is_named(&it.path) => {
            Some(node.place_of(it.elems.iter().nth(at)?))
        }
        _ => None,
    });
    arguments.map(|it| index.without_element(&it, ",")).collect()
}

/// A trait and its impls change together. Where the body uses the parameter, it gets the literal
/// that is passed, or a plain value.
fn without_parameter(index: &IndexedTree<'_>, signature: &Signature, at: usize) -> Reduction {
    let mut cut = without_argument(index, &signature.ident, at);
    let passed =
        cut.iter().map(|(it, _)| index.tree.text(it).trim_matches([',', ' '])).all_equal_value();
    let passed = passed.ok().filter(|it| syn::parse_str::<syn::Lit>(it).is_ok());
    for node in &index.tree.nodes {
        let Syntax::Signature(alike) = &node.syntax else { continue };
        let input = alike.inputs.iter().nth(at).filter(|_| alike.ident == signature.ident);
        let Some((input, function)) = input.zip(index.item_around(node)) else { continue };
        cut.push(index.without_element(&node.place_of(input), ","));
        if let FnArg::Typed(typed) = input
            && let Pat::Ident(binding) = &*typed.pat
        {
            let body = node.part(node.place.range.end..function.place.range.end);
            let uses = index.mentions_within(&binding.ident.to_string(), &body);
            match passed.or(plain_value(index.tree.text(&node.place_of(&typed.ty)))) {
                Some(value) => cut.extend(uses.into_iter().map(|it| (it.clone(), value.into()))),
                None if uses.is_empty() => {}
                None => return Reduction::new(),
            }
        }
    }
    cut
}

fn without_tuple_field(index: &IndexedTree<'_>, field: &Node) -> Option<Reduction> {
    let owner = index.tree.parent(field)?;
    let mut fields = index.tree.children(owner).filter(|it| matches!(it.syntax, Syntax::Field(_)));
    let at = fields.position(|it| it.place == field.place)?;
    let mut cut = without_argument(index, owner.name()?, at);
    cut.push(index.without_element(&field.place, ","));
    Some(cut)
}

/// Puts a plain type, number or lifetime in the place of a generic parameter.
fn without_generic(index: &IndexedTree<'_>, node: &Node, it: &GenericParam) -> Option<Reduction> {
    let (parent, item) = (index.tree.parent(node)?, index.item_around(node)?);
    let siblings = index.tree.children(parent);
    let siblings = siblings.filter(|it| matches!(it.syntax, Syntax::GenericParam(_))).collect_vec();
    let at = siblings.iter().position(|it| it.place == node.place)?;
    let (name, value) = match it {
        GenericParam::Type(it) => (&it.ident, "u32"),
        GenericParam::Const(it) => (&it.ident, "1"),
        GenericParam::Lifetime(it) => (&it.lifetime.ident, "static"),
    };
    let own = siblings.iter().map(|it| it.place.clone()).collect_vec();
    let mut cut = vec![without_angled(index, &own, at)?];
    for mention in item.name().iter().flat_map(|it| index.mentions(&it.to_string())) {
        let start = index.with_next(mention, "<").or_else(|| index.with_next(mention, "::<"));
        let arguments = start.map(|it| angled_arguments(index, &it));
        let arguments = arguments.filter(|it| it.len() == own.len());
        cut.extend(arguments.and_then(|it| without_angled(index, &it, at)));
    }
    for mention in index.mentions_within(&name.to_string(), &item.place) {
        let lifetime = node.part(mention.range.start.saturating_sub(1)..mention.range.end);
        let can_elide = value == "static"
            && matches!(parent.syntax, Syntax::Signature(_))
            && index.follows(&lifetime, "&");
        cut.push(if can_elide { deleted(lifetime) } else { (mention.clone(), value.to_owned()) });
    }
    Some(cut)
}

/// Takes out one of `elements`, and with the last one the angle brackets.
fn without_angled(
    index: &IndexedTree<'_>,
    elements: &[Target],
    at: usize,
) -> Option<(Target, String)> {
    let [only] = elements else { return Some(index.without_element(elements.get(at)?, ",")) };
    let start = match index.tokens_before(only) {
        [.., first, second, _] if first.text == ":" && second.text == ":" => first,
        before => before.last()?,
    };
    let start = Target::new(&only.file, start.range());
    Some(deleted(through(&start, &index.with_next(only, ">")?)))
}

/// The arguments after the `<` with which `start` ends.
fn angled_arguments(index: &IndexedTree<'_>, start: &Target) -> Vec<Target> {
    let (mut arguments, mut depth, mut current) = (Vec::new(), 0_usize, None::<Target>);
    for token in index.tokens_after(start) {
        let closes = token.kind == Kind::Close || token.text == ">";
        if depth == 0 && (closes || token.text == ",") {
            arguments.extend(current.take());
            if closes {
                break;
            }
            continue;
        }
        depth = depth + usize::from(token.kind == Kind::Open || token.text == "<")
            - usize::from(closes);
        let place = Target::new(&start.file, token.range());
        current = Some(current.map_or(place.clone(), |it| through(&it, &place)));
    }
    arguments
}

/// A macro's tokens have no syntax to go by. So this cuts what lies between `;` and `,`, and an
/// operator with the token after it.
fn macro_pieces(index: &IndexedTree<'_>, node: &Node) -> Vec<Reduction> {
    let tokens = index.tree.tokens_in(&node.place);
    let (mut pieces, mut starts) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_separator = matches!(token.text.as_str(), ";" | ",");
        if token.kind == Kind::Open {
            starts.push(at + 1);
        } else if (token.kind == Kind::Close || is_separator)
            && let Some(start) = starts.pop()
        {
            let has_comma_before = tokens[start - 1].text == ",";
            pieces.push(match is_separator {
                true => start..at + 1,
                false => start - usize::from(has_comma_before)..at,
            });
            starts.extend(is_separator.then_some(at + 1));
        } else if matches!(token.text.as_str(), "+" | "-" | "*")
            && tokens.get(at + 1).is_some_and(Token::is_text)
        {
            pieces.push(at..at + 2);
        }
    }
    let pieces = pieces.into_iter().filter_map(|it| {
        let piece = tokens.get(it)?;
        Some(node.part(piece.first()?.range().start..piece.last()?.range().end))
    });
    pieces.map(|it| vec![deleted(it)]).collect()
}
