//! A program's syntax as a flat list of nodes that know their place and their parent.

use std::{
    hash::{Hash, Hasher},
    mem::discriminant,
    ops::Range,
};

use astgen_core::{Program, Target};
use syn::{
    Expr, Ident, Item, Pat, Stmt, Type,
    spanned::Spanned,
    visit::{self, Visit},
};

use super::{
    macro_arguments::edit_macro_arguments,
    token::{Token, written_tokens},
};

/// What a [`Node`] is.
pub(crate) enum Syntax {
    Item(Item),
    ImplItem(syn::ImplItem),
    TraitItem(syn::TraitItem),
    Signature(syn::Signature),
    GenericParam(syn::GenericParam),
    /// A pattern with its type, as in a parameter.
    Typed(syn::PatType),
    Field(syn::Field),
    Variant(syn::Variant),
    Use(syn::UseTree),
    Block,
    Statement(Stmt),
    Arm(syn::Arm),
    Expression(Expr),
    Pattern(Pat),
    Type(Type),
}

pub(crate) struct Node {
    pub(crate) syntax: Syntax,
    pub(crate) place: Target,
    parent: Option<usize>,
}

pub(crate) struct Tree<'p> {
    pub(crate) program: &'p Program,
    /// A node comes before its children. Macro arguments that read as expressions are among them.
    pub(crate) nodes: Vec<Node>,
    /// Each file's path and tokens.
    pub(crate) tokens: Vec<(&'p str, Vec<Token>)>,
}

/// Whether `inner` lies within `outer`, or is the same.
pub(crate) fn holds(outer: &Target, inner: &Target) -> bool {
    outer.range.start <= inner.range.start
        && inner.range.end <= outer.range.end
        && outer.file == inner.file
}

impl<'p> Tree<'p> {
    /// A file that does not parse has no nodes.
    pub(crate) fn of(program: &'p Program) -> Self {
        let mut nodes = Vec::new();
        for (file, text) in program.files() {
            let mut collector = NodeCollector { file, nodes: &mut nodes, parent: None };
            syn::parse_file(text).iter().for_each(|it| collector.visit_file(it));
        }
        let tokens =
            program.files().map(|(path, text)| (path, written_tokens(text).unwrap_or_default()));
        Tree { program, nodes, tokens: tokens.collect() }
    }

    pub(crate) fn text(&self, place: &Target) -> &'p str {
        let text = self.program.file(&place.file).and_then(|it| it.get(place.range.clone()));
        text.unwrap_or_default()
    }

    pub(crate) fn tokens_in(&self, place: &Target) -> &[Token] {
        let of_file = self.tokens.iter().find(|(path, _)| *path == place.file);
        let tokens = of_file.map_or(&[][..], |(_, tokens)| tokens);
        let start = tokens.partition_point(|it| it.range().start < place.range.start);
        let end = tokens.partition_point(|it| it.range().end <= place.range.end);
        &tokens[start..end.max(start)]
    }

    pub(crate) fn parent(&self, node: &Node) -> Option<&Node> {
        Some(&self.nodes[node.parent?])
    }

    /// The nodes around `node`, the innermost first.
    pub(crate) fn ancestors<'t>(&'t self, node: &'t Node) -> impl Iterator<Item = &'t Node> {
        std::iter::successors(self.parent(node), |it| self.parent(it))
    }

    pub(crate) fn children<'t>(&'t self, node: &'t Node) -> impl Iterator<Item = &'t Node> {
        self.nodes.iter().filter(move |it| self.parent(it).is_some_and(|it| std::ptr::eq(it, node)))
    }

    /// The nodes that hold `place`, the innermost first.
    pub(crate) fn around(&self, place: &Target) -> impl Iterator<Item = &Node> {
        self.nodes.iter().rev().filter(move |it| holds(&it.place, place))
    }
}

impl Node {
    /// `range` in the node's file.
    pub(crate) fn part(&self, range: Range<usize>) -> Target {
        Target::new(&self.place.file, range)
    }

    /// The place of `syntax`, which is a part of the node.
    pub(crate) fn place_of(&self, syntax: &impl Spanned) -> Target {
        self.part(syntax.span().byte_range())
    }

    pub(crate) fn start(&self) -> Target {
        Target::cursor(&self.place.file, self.place.range.start)
    }

    pub(crate) fn end(&self) -> Target {
        Target::cursor(&self.place.file, self.place.range.end)
    }

    pub(crate) fn expression(&self) -> Option<&Expr> {
        if let Syntax::Expression(expression) = &self.syntax { Some(expression) } else { None }
    }

    /// Whether it is an item of a module, a block, an impl or a trait.
    pub(crate) fn is_item(&self) -> bool {
        matches!(self.syntax, Syntax::Item(_) | Syntax::ImplItem(_) | Syntax::TraitItem(_))
    }

    /// The name that it declares or imports.
    pub(crate) fn name(&self) -> Option<&Ident> {
        Some(match &self.syntax {
            Syntax::Item(Item::Const(it)) => &it.ident,
            Syntax::Item(Item::Enum(it)) => &it.ident,
            Syntax::Item(Item::Fn(it)) => &it.sig.ident,
            Syntax::Item(Item::Macro(it)) => it.ident.as_ref()?,
            Syntax::Item(Item::Mod(it)) => &it.ident,
            Syntax::Item(Item::Static(it)) => &it.ident,
            Syntax::Item(Item::Struct(it)) => &it.ident,
            Syntax::Item(Item::Trait(it)) => &it.ident,
            Syntax::Item(Item::Type(it)) => &it.ident,
            Syntax::Item(Item::Union(it)) => &it.ident,
            Syntax::ImplItem(syn::ImplItem::Const(it)) => &it.ident,
            Syntax::ImplItem(syn::ImplItem::Fn(it)) => &it.sig.ident,
            Syntax::ImplItem(syn::ImplItem::Type(it)) => &it.ident,
            Syntax::TraitItem(syn::TraitItem::Const(it)) => &it.ident,
            Syntax::TraitItem(syn::TraitItem::Fn(it)) => &it.sig.ident,
            Syntax::TraitItem(syn::TraitItem::Type(it)) => &it.ident,
            Syntax::GenericParam(syn::GenericParam::Const(it)) => &it.ident,
            Syntax::GenericParam(syn::GenericParam::Type(it)) => &it.ident,
            Syntax::Field(it) => it.ident.as_ref()?,
            Syntax::Variant(it) => &it.ident,
            Syntax::Use(syn::UseTree::Name(it)) => &it.ident,
            Syntax::Use(syn::UseTree::Rename(it)) => &it.rename,
            Syntax::Pattern(Pat::Ident(it))
                if !it.ident.to_string().starts_with(char::is_uppercase) =>
            {
                &it.ident
            }
            _ => return None,
        })
    }

    /// Feeds `state` with its kind, such as "a call" or "a tuple type".
    pub(crate) fn hash_kind(&self, state: &mut impl Hasher) {
        discriminant(&self.syntax).hash(state);
        match &self.syntax {
            Syntax::Item(it) => discriminant(it).hash(state),
            Syntax::ImplItem(it) => discriminant(it).hash(state),
            Syntax::TraitItem(it) => discriminant(it).hash(state),
            Syntax::GenericParam(it) => discriminant(it).hash(state),
            Syntax::Use(it) => discriminant(it).hash(state),
            Syntax::Statement(it) => discriminant(it).hash(state),
            Syntax::Expression(Expr::Binary(it)) => discriminant(&it.op).hash(state),
            Syntax::Expression(Expr::Unary(it)) => (discriminant(&it.op), 1).hash(state),
            Syntax::Expression(it) => (discriminant(it), 2).hash(state),
            Syntax::Pattern(it) => discriminant(it).hash(state),
            Syntax::Type(it) => discriminant(it).hash(state),
            _ => {}
        }
    }
}

struct NodeCollector<'a> {
    file: &'a str,
    nodes: &'a mut Vec<Node>,
    parent: Option<usize>,
}

macro_rules! collect {
    ($($visit:ident($node:ident: $syntax:ident) => $kept:expr;)+) => {
        impl Visit<'_> for NodeCollector<'_> {
            $(fn $visit(&mut self, $node: &syn::$syntax) {
                let place = Target::new(self.file, $node.span().byte_range());
                let parent = self.parent.replace(self.nodes.len());
                self.nodes.push(Node { syntax: $kept, place, parent });
                visit::$visit(self, $node);
                self.parent = parent;
            })+

            fn visit_attribute(&mut self, _: &syn::Attribute) {}

            fn visit_macro(&mut self, call: &syn::Macro) {
                edit_macro_arguments(&mut call.clone(), &mut |argument| self.visit_expr(argument));
            }
        }
    };
}

collect! {
    visit_item(it: Item) => Syntax::Item(it.clone());
    visit_impl_item(it: ImplItem) => Syntax::ImplItem(it.clone());
    visit_trait_item(it: TraitItem) => Syntax::TraitItem(it.clone());
    visit_signature(it: Signature) => Syntax::Signature(it.clone());
    visit_generic_param(it: GenericParam) => Syntax::GenericParam(it.clone());
    visit_pat_type(it: PatType) => Syntax::Typed(it.clone());
    visit_field(it: Field) => Syntax::Field(it.clone());
    visit_variant(it: Variant) => Syntax::Variant(it.clone());
    visit_use_tree(it: UseTree) => Syntax::Use(it.clone());
    visit_block(it: Block) => Syntax::Block;
    visit_stmt(it: Stmt) => Syntax::Statement(it.clone());
    visit_arm(it: Arm) => Syntax::Arm(it.clone());
    visit_expr(it: Expr) => Syntax::Expression(it.clone());
    visit_pat(it: Pat) => Syntax::Pattern(it.clone());
    visit_type(it: Type) => Syntax::Type(it.clone());
}
