//! The constructs of a program that are worth naming, and how seldom code has each.

use std::cmp::Reverse;

use astgen_core::Target;
use itertools::Itertools;
use syn::{Expr, GenericParam, ImplItem, Item, Member, Pat, Stmt, TraitItem, Type, UnOp, UseTree};

use super::names::{longhand, unshadowed};
use crate::{
    Rust,
    syntax::{
        index::IndexedTree,
        plain_names::renamings,
        reduce::without_labels,
        tree::{Node, Syntax, Tree, holds},
    },
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Construct {
    pub(super) name: &'static str,
    /// 0 for what nearly every file has, 1 for most crates, 2 for many, 3 for some, 4 for few.
    pub(super) oddness: u32,
}

/// Constructs that one token gives away.
const BY_TOKEN: [(&str, &str, u32); 14] = [
    ("Self", "`Self`", 1),
    ("async", "`async`", 1),
    ("await", "`async`", 1),
    ("break", "a jump out of a loop", 1),
    ("continue", "a jump out of a loop", 1),
    ("return", "a `return`", 1),
    ("move", "a `move` closure", 1),
    ("unsafe", "`unsafe`", 2),
    ("ref", "a `ref` binding", 2),
    ("where", "a `where` clause", 1),
    ("extern", "`extern`", 3),
    ("union", "a union", 4),
    ("@", "an `@` binding", 3),
    ("Drop", "a destructor", 2),
];

/// The oddness of what only a test would have: a name that has to be just so, or one that two items
/// share.
pub(super) fn contrivance(index: &IndexedTree<'_>) -> u32 {
    let items = index
        .tree
        .nodes
        .iter()
        .filter(|it| matches!(it.syntax, Syntax::Item(_) | Syntax::GenericParam(_)));
    let is_shared = items
        .filter_map(Node::name)
        .duplicates()
        .any(|it| index.tree.nodes.iter().any(|node| node.is_item() && node.name() == Some(it)));
    4 * u32::from(is_shared || !renamings(index.tree.program).is_empty())
}

/// The rarest come first. `must_print` says that the failure shows only in the program's output.
pub(super) fn of(index: &IndexedTree<'_>, target: &Target, must_print: bool) -> Vec<Construct> {
    let tree = index.tree;
    let tokens = tree.tokens.iter().flat_map(|(_, it)| it).collect_vec();
    let has = |text: &str| tokens.iter().any(|it| it.text == text);
    let by_token = BY_TOKEN.iter().filter(|it| has(it.0)).map(|it| (it.1, it.2));
    let by_node = tree.nodes.iter().filter_map(|it| of_node(tree, it, target, must_print));
    let has_comment = tree.program.files().any(|(path, text)| {
        let all = tree.tokens_in(&Target::new(path, 0..text.len()));
        all.iter().map(|it| it.text.matches('/').count()).sum::<usize>() < text.matches('/').count()
    });
    let attribute = |name: &str| {
        tokens
            .windows(3)
            .any(|it| it[0].text == "#" && it[1].text == "[" && it[2].text.starts_with(name))
    };
    let others = [
        (tree.nodes.is_empty(), "a syntax error", 3),
        (tree.program.files().count() > 1, "several files", 1),
        (tree.program.edition() < Rust::FILES.default_edition, "an old edition", 3),
        (tree.program.edition() > Rust::FILES.default_edition, "the newest edition", 1),
        (has_comment, "a comment", 1),
        (attribute("cfg"), "a `cfg`", 2),
        (attribute("derive"), "a `derive`", 0),
        (attribute("") && !attribute("cfg") && !attribute("derive"), "an attribute", 2),
        (
            tokens.iter().any(|it| it.text.starts_with("r#") && !it.text.contains('"')),
            "a raw identifier",
            4,
        ),
        (tokens.iter().any(|it| !it.text.is_ascii()), "text outside ASCII", 3),
        (!without_labels(index).is_empty(), "a label", 3),
        (!longhand(index).is_empty(), "a field in shorthand", 1),
        (!unshadowed(index).is_empty(), "a name that is bound twice", 1),
    ];
    let others = others.into_iter().filter(|it| it.0).map(|it| (it.1, it.2));
    let all =
        by_token.chain(by_node).chain(others).map(|(name, oddness)| Construct { name, oddness });
    all.unique().sorted_by_key(|it| (Reverse(it.oddness), it.name)).collect()
}

fn of_node(
    tree: &Tree<'_>,
    node: &Node,
    target: &Target,
    must_print: bool,
) -> Option<(&'static str, u32)> {
    let is_in_function = || tree.ancestors(node).any(|it| matches!(it.syntax, Syntax::Block));
    let is_operand = || {
        tree.parent(node)
            .and_then(Node::expression)
            .is_some_and(|it| !matches!(it, Expr::Closure(_)))
    };
    let of_call = |call: &syn::Macro| match () {
        () if must_print && call.path.is_ident("println") => None,
        () if holds(&node.place_of(&call.tokens), target) => {
            Some(("the target in a macro call", 2))
        }
        () => Some(("a macro call", 1)),
    };
    Some(match &node.syntax {
        Syntax::Item(Item::Macro(it)) if it.ident.is_some() => ("a `macro_rules!`", 3),
        Syntax::Item(Item::Macro(_)) | Syntax::ImplItem(ImplItem::Macro(_)) => {
            ("an item from a macro", 1)
        }
        Syntax::Type(Type::Macro(_)) | Syntax::Pattern(Pat::Macro(_)) => {
            ("a macro in a type or pattern", 3)
        }
        Syntax::Expression(Expr::Macro(it)) => of_call(&it.mac)?,
        Syntax::Statement(Stmt::Macro(it)) => of_call(&it.mac)?,
        Syntax::Item(Item::Impl(_) | Item::Mod(_) | Item::Trait(_)) if is_in_function() => {
            ("an item in a function", 3)
        }
        Syntax::Item(it) => of_item(it)?,
        Syntax::ImplItem(ImplItem::Type(_)) | Syntax::TraitItem(TraitItem::Type(_)) => {
            ("an associated type", 1)
        }
        Syntax::ImplItem(ImplItem::Const(_)) | Syntax::TraitItem(TraitItem::Const(_)) => {
            ("an associated constant", 2)
        }
        Syntax::Signature(it) if it.constness.is_some() => ("a `const fn`", 2),
        Syntax::GenericParam(GenericParam::Type(it)) if it.default.is_some() => {
            ("a default for a type parameter", 3)
        }
        Syntax::Expression(Expr::Break(_) | Expr::Continue(_) | Expr::Return(_))
            if is_operand() =>
        {
            ("a jump as a value", 3)
        }
        Syntax::GenericParam(GenericParam::Type(_)) => ("a type parameter", 1),
        Syntax::GenericParam(GenericParam::Lifetime(_)) => ("a lifetime parameter", 1),
        Syntax::GenericParam(GenericParam::Const(_)) => ("a const parameter", 3),
        Syntax::Typed(it) if !matches!(*it.pat, Pat::Ident(_) | Pat::Wild(_)) => {
            ("a pattern as a parameter", 2)
        }
        Syntax::Variant(it) if it.discriminant.is_some() => ("a discriminant", 2),
        Syntax::Use(UseTree::Glob(_)) => ("a glob import", 1),
        Syntax::Use(UseTree::Rename(_)) => ("a renamed import", 2),
        Syntax::Statement(Stmt::Local(it)) if it.init.is_none() => ("a `let` without a value", 2),
        Syntax::Statement(Stmt::Local(it)) if it.init.as_ref()?.diverge.is_some() => {
            ("a `let`-`else`", 1)
        }
        Syntax::Expression(it) => {
            let around = tree.parent(node).and_then(Node::expression);
            of_nesting(around, it).or_else(|| of_expression(it))?
        }
        Syntax::Pattern(Pat::Guard(_)) => ("a match guard", 1),
        Syntax::Pattern(Pat::Or(_)) => ("an or-pattern", 1),
        Syntax::Pattern(Pat::Range(_)) => ("a range pattern", 2),
        Syntax::Pattern(Pat::Reference(_)) => ("a `&` pattern", 1),
        Syntax::Pattern(Pat::Slice(_)) => ("a slice pattern", 2),
        Syntax::Pattern(Pat::Rest(_)) => ("a `..` pattern", 1),
        Syntax::Type(Type::TraitObject(_)) => ("a `dyn` type", 1),
        Syntax::Type(Type::ImplTrait(_)) => ("an `impl` type", 1),
        Syntax::Type(Type::Never(_)) => ("the type `!`", 3),
        Syntax::Type(Type::Ptr(_)) => ("a raw pointer", 3),
        Syntax::Type(Type::Path(it)) if it.qself.is_some() => ("a qualified path", 3),
        _ => return None,
    })
}

fn of_item(item: &Item) -> Option<(&'static str, u32)> {
    Some(match item {
        Item::Const(_) => ("a constant", 0),
        Item::Enum(_) => ("an enum", 0),
        Item::Impl(it) if it.trait_.is_some() => ("a trait impl", 0),
        Item::Mod(_) => ("a module", 1),
        Item::Static(_) => ("a static", 2),
        Item::Trait(_) => ("a trait", 1),
        Item::Type(_) => ("a type alias", 1),
        Item::Use(_) => ("an import", 0),
        _ => return None,
    })
}

/// Of an `expression` that is common in itself, but not directly in the expression `around` it.
fn of_nesting(around: Option<&Expr>, expression: &Expr) -> Option<(&'static str, u32)> {
    Some(match (around, expression) {
        (None, Expr::Paren(_)) => ("needless brackets", 2),
        (None | Some(Expr::Closure(_)), _) => return None,
        (_, Expr::ForLoop(_) | Expr::While(_)) => ("a loop as a value", 3),
        (Some(Expr::Paren(_) | Expr::Binary(_) | Expr::Field(_)), Expr::Block(_)) => {
            ("a block as an operand", 2)
        }
        (Some(Expr::Field(_)), Expr::Tuple(_)) => ("a field of a tuple literal", 3),
        (Some(Expr::Unary(it)), Expr::Reference(_)) if matches!(it.op, UnOp::Deref(_)) => {
            ("a borrow that is dereferenced at once", 2)
        }
        _ => return None,
    })
}

fn of_expression(expression: &Expr) -> Option<(&'static str, u32)> {
    let has_arguments = |it: &syn::PathSegment| !it.arguments.is_none();
    Some(match expression {
        Expr::Assign(_) => ("an assignment", 0),
        Expr::Cast(_) => ("a cast", 1),
        Expr::Closure(_) => ("a closure", 1),
        Expr::Const(_) => ("a `const` block", 4),
        Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_) => ("a loop", 0),
        Expr::Infer(_) => ("`_` as an expression", 3),
        Expr::Index(_) => ("indexing", 0),
        Expr::Match(it)
            if it.arms.iter().rev().skip(1).any(|it| matches!(it.pat, Pat::Wild(_))) =>
        {
            ("an arm that is never reached", 4)
        }
        Expr::MethodCall(it) if it.turbofish.is_some() => ("a turbofish", 1),
        Expr::Path(it) if it.qself.is_some() => ("a qualified path", 3),
        Expr::Path(it) if it.path.segments.iter().any(has_arguments) => ("a turbofish", 1),
        Expr::RawAddr(_) => ("a raw pointer", 3),
        Expr::Reference(it) if it.mutability.is_some() => ("a `&mut` borrow", 0),
        Expr::Reference(_) => ("a borrow", 0),
        Expr::Repeat(_) => ("an array length", 1),
        Expr::Struct(it) if it.fields.iter().any(|it| matches!(it.member, Member::Unnamed(_))) => {
            ("a numbered field in a struct literal", 4)
        }
        Expr::Struct(it) if it.rest.is_some() => ("struct update syntax", 1),
        Expr::Try(_) => ("a `?`", 1),
        _ => return None,
    })
}
