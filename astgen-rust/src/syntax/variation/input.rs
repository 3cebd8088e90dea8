//! The case that is being varied, and the means to write text around its nodes.

use astgen_core::{Case, Request, Target};
use syn::{Expr, Item};

use super::change::{Change, Edit, splice};
use crate::syntax::{
    token::{Kind, Token},
    tree::{Node, Syntax, Tree, holds},
};

/// Each is named as its kind, a `/`, and its form. Failures of one kind are grouped together.
pub(super) type Variations = Vec<(&'static str, Change)>;

/// What a template gets by writing `@` and the name.
const HELPERS: [(&str, &str); 10] = [
    ("same", "macro_rules! same { ($value:expr) => { $value }; }"),
    ("twice", "macro_rules! twice { ($value:expr) => { if true { $value } else { $value } }; }"),
    ("tokens", "macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }"),
    ("trace", "fn trace<V>(event: &str, passed: V) -> V { println!(\"{event}\"); passed }"),
    ("Held", "struct Held<H> { held: H }"),
    ("Lent", "struct Lent<'l, L>(&'l L);"),
    ("Same", "type Same<S> = S;"),
    (
        "Itself",
        "trait Itself { type Own: ?Sized; }\nimpl<I: ?Sized> Itself for I { type Own = I; }",
    ),
    ("Ignoring", "trait Ignoring<I> { type Own; }\nimpl<O, I> Ignoring<I> for O { type Own = O; }"),
    (
        "Guard",
        "struct Guard;\nimpl Drop for Guard { fn drop(&mut self) { println!(\"dropped\"); } }",
    ),
];

pub(super) struct Input<'p> {
    pub(super) tree: Tree<'p>,
    pub(super) request: &'p Request,
}

impl<'p> Input<'p> {
    pub(super) fn of(case: &'p Case) -> Self {
        Input { tree: Tree::of(&case.program), request: &case.request }
    }

    /// The text at `place`, for a copy: the target does not go with it.
    pub(super) fn copy(&self, place: &Target) -> &'p str {
        self.tree.text(place)
    }

    /// The text at `place` with `edits`, for a move: the target goes with it.
    pub(super) fn moved(&self, place: &Target, edits: &[Edit]) -> String {
        let target = Some(&self.request.target).filter(|_| self.has_target(place));
        splice(self.tree.program, place, edits, target)
    }

    pub(super) fn has_target(&self, place: &Target) -> bool {
        holds(place, &self.request.target) && self.request.target.range.start < place.range.end
    }

    /// Puts `template` in the place of `node`. In it, `#it` is the node's text and `#copy` a copy of
    /// that. If the node is selected, so is all of the template, unless it says `#selected` for `#it`.
    pub(super) fn rewrite(&self, node: &Node, template: &str) -> Change {
        let (template, change) = self.with_helpers(node, template);
        let (copy, moved) = (self.copy(&node.place), self.moved(&node.place, &[]));
        let own = if node.place == self.request.target { copy } else { &moved };
        // Split first, so that a `#` in the node's own text is not taken for a hole.
        let mut parts = template.split('#');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let holes = [("it", own), ("copy", copy), ("selected", &moved)];
            let hole =
                holes.iter().find_map(|(name, text)| Some([*text, part.strip_prefix(name)?]));
            text.extend(hole.unwrap_or(["#", part]));
        }
        change.and(node.place.clone(), text)
    }

    /// Puts `template` at `place`, which is in or beside `node`.
    pub(super) fn write(&self, node: &Node, place: Target, template: &str) -> Change {
        let (text, change) = self.with_helpers(node, template);
        change.and(place, text)
    }

    /// `template` as it must be written at `node`, and the change that defines its helpers.
    pub(super) fn with_helpers(&self, node: &Node, template: &str) -> (String, Change) {
        let (mut text, mut change) = (template.to_owned(), Change::default());
        for (name, definition) in
            HELPERS.into_iter().filter(|it| template.contains(&format!("@{}", it.0)))
        {
            let is_macro = definition.starts_with("macro_rules");
            let path = if is_macro || self.is_in_root_module(node) { "" } else { "crate::" };
            text = text.replace(&format!("@{name}"), &format!("{path}{name}"));
            if self.root_items().all(|it| it.name().is_none_or(|it| it != name)) {
                change = match is_macro {
                    true => change.and(self.start_of_root(), format!("{definition}\n")),
                    false => change.and(self.end_of_root(), format!("\n{definition}\n")),
                };
            }
        }
        (text, change)
    }

    pub(super) fn is_in_root_module(&self, node: &Node) -> bool {
        let is_module = |it: &Node| matches!(it.syntax, Syntax::Item(Item::Mod(_)));
        node.place.file == self.tree.program.root() && !self.tree.ancestors(node).any(is_module)
    }

    pub(super) fn root_items(&self) -> impl Iterator<Item = &Node> {
        let nodes = self.tree.nodes.iter().filter(|it| it.place.file == self.tree.program.root());
        nodes.filter(|it| self.tree.parent(it).is_none())
    }

    /// After the crate's own attributes.
    pub(super) fn start_of_root(&self) -> Target {
        self.root_items().next().map_or_else(|| self.end_of_root(), Node::start)
    }

    pub(super) fn end_of_root(&self) -> Target {
        let program = self.tree.program;
        Target::cursor(program.root(), program.file(program.root()).map_or(0, str::len))
    }

    pub(super) fn words_in(&self, place: &Target) -> impl Iterator<Item = &str> + use<'_> {
        self.tree.tokens_in(place).iter().filter(|it| it.kind == Kind::Word).map(|it| &*it.text)
    }

    /// Each place where `word` is written, in any file.
    pub(super) fn mentions<'s>(&'s self, word: &'s str) -> impl Iterator<Item = Target> + 's {
        self.tree.tokens.iter().flat_map(move |(path, tokens)| {
            tokens.iter().filter(move |it| it.text == word).map(|it| Target::new(*path, it.range()))
        })
    }

    pub(super) fn token_before(&self, place: &Target) -> &str {
        let tokens = self.tree.tokens_in(&Target::new(&place.file, 0..place.range.start));
        tokens.last().map_or("", |it| &it.text)
    }

    pub(super) fn token_after(&self, place: &Target) -> &str {
        let tokens = self.tree.tokens_in(&Target::new(&place.file, place.range.end..usize::MAX));
        tokens.first().map_or("", |it| &it.text)
    }

    /// Where a visibility or a qualifier goes in `node`: after its attributes and its doc comments.
    pub(super) fn after_attributes(&self, node: &Node) -> Target {
        let mut tokens = self.tree.tokens_in(&node.place);
        while let [Token { text, .. }, open, rest @ ..] = tokens
            && text == "#"
        {
            let end = open.span.byte_range().end;
            tokens = &rest[rest.partition_point(|it| it.range().start < end)..];
        }
        tokens.first().map_or(node.start(), |it| Target::cursor(&node.place.file, it.range().start))
    }

    /// The function that `node` is a part of, and its signature.
    pub(super) fn function_of<'s>(
        &'s self,
        node: &'s Node,
    ) -> Option<(&'s Node, &'s syn::Signature)> {
        let function = self.tree.ancestors(node).find(|it| it.is_item())?;
        match &function.syntax {
            Syntax::Item(Item::Fn(it)) => Some((function, &it.sig)),
            Syntax::ImplItem(syn::ImplItem::Fn(it)) => Some((function, &it.sig)),
            Syntax::TraitItem(syn::TraitItem::Fn(it)) => Some((function, &it.sig)),
            _ => None,
        }
    }

    pub(super) fn is_in_loop(&self, node: &Node) -> bool {
        let outer = self.tree.ancestors(node).take_while(|it| !it.is_item());
        let mut outer =
            outer.filter_map(Node::expression).take_while(|it| !matches!(it, Expr::Closure(_)));
        outer.any(|it| matches!(it, Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_)))
    }

    /// The variations of `node` that `rows` name, each by [`rewrite`](Input::rewrite).
    pub(super) fn rewrites(&self, node: &Node, rows: &[(&'static str, &str)]) -> Variations {
        rows.iter().map(|&(name, template)| (name, self.rewrite(node, template))).collect()
    }

    /// The variations that each put a template of `rows` at `place`.
    pub(super) fn writes(
        &self,
        node: &Node,
        place: &Target,
        rows: &[(&'static str, &str)],
    ) -> Variations {
        rows.iter()
            .map(|&(name, template)| (name, self.write(node, place.clone(), template)))
            .collect()
    }
}
