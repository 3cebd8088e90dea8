//! Where a program mentions each name, and the small steps that cuts are made of.

use std::collections::HashMap;

use astgen_core::{Reduction, Target};
use itertools::Itertools;
use syn::{Expr, Item, Type};

use crate::syntax::{
    Kind, Token, is_word_char,
    tree::{Node, Syntax, Tree, holds},
};

/// A tree, with an index of its words.
pub(super) struct IndexedTree<'t> {
    pub(super) tree: &'t Tree<'t>,
    words: HashMap<&'t str, Vec<Target>>,
    /// How often each name is declared or imported.
    declarations: HashMap<String, usize>,
}

pub(super) fn deleted(place: Target) -> (Target, String) {
    (place, String::new())
}

/// Leaves `inner` in the place of `outer`.
pub(super) fn unwrapped(outer: &Target, inner: &Target) -> Reduction {
    let sides = [outer.range.start..inner.range.start, inner.range.end..outer.range.end];
    let sides = sides.into_iter().filter(|it| !it.is_empty());
    sides.map(|it| deleted(Target::new(&outer.file, it))).collect()
}

/// From the start of `first` to the end of `last`.
pub(super) fn through(first: &Target, last: &Target) -> Target {
    Target::new(&first.file, first.range.start..last.range.end)
}

/// What lies between the brackets at the two ends of `place`.
pub(super) fn inside(place: &Target) -> Target {
    Target::new(&place.file, place.range.start + 1..place.range.end - 1)
}

/// The plainest value of `ty`, if a literal can be one.
pub(super) fn plain_value(ty: &str) -> Option<&'static str> {
    let is_number = |signs: &[char]| {
        ty.strip_prefix(signs).is_some_and(|it| it == "size" || it.parse::<u8>().is_ok())
    };
    Some(match ty {
        "bool" => "true",
        "&str" | "&'static str" => "\"\"",
        "char" => "'a'",
        _ if is_number(&['u', 'i']) => "0",
        _ if is_number(&['f']) => "0.0",
        _ if ty.starts_with("Option<") => "None",
        _ => return None,
    })
}

impl<'t> IndexedTree<'t> {
    pub(super) fn of(tree: &'t Tree<'t>) -> Self {
        let mut words = HashMap::<_, Vec<_>>::new();
        for (file, tokens) in &tree.tokens {
            for token in tokens {
                let start = token.range().start;
                for (at, word) in mentioned_by(token) {
                    let range = start + at..start + at + word.len();
                    words.entry(word).or_default().push(Target::new(*file, range));
                }
            }
        }
        let declarations = tree.nodes.iter().filter_map(|it| Some(it.name()?.to_string())).counts();
        IndexedTree { tree, words, declarations }
    }

    /// Every place that has the word `name`, in format strings too.
    pub(super) fn mentions(&self, name: &str) -> &[Target] {
        self.words.get(name).map_or(&[], Vec::as_slice)
    }

    /// `stem` with the first number that makes a word which the program does not have.
    pub(super) fn unused_name(&self, stem: &str) -> Option<String> {
        (0..).map(|it| format!("{stem}{it}")).find(|it| self.mentions(it).is_empty())
    }

    pub(super) fn mentions_outside(&self, name: &str, place: &Target) -> Vec<&Target> {
        self.mentions(name).iter().filter(|it| !holds(place, it)).collect()
    }

    pub(super) fn mentions_within(&self, name: &str, place: &Target) -> Vec<&Target> {
        self.mentions(name).iter().filter(|it| holds(place, it)).collect()
    }

    pub(super) fn is_declared_twice(&self, name: &str) -> bool {
        self.declarations.get(name).is_some_and(|count| *count > 1)
    }

    pub(super) fn tokens_after(&self, place: &Target) -> &'t [Token] {
        self.tree.tokens_in(&Target::new(&place.file, place.range.end..usize::MAX))
    }

    pub(super) fn tokens_before(&self, place: &Target) -> &'t [Token] {
        self.tree.tokens_in(&Target::new(&place.file, 0..place.range.start))
    }

    pub(super) fn follows(&self, place: &Target, text: &str) -> bool {
        self.tokens_before(place).last().is_some_and(|it| it.text == text)
    }

    /// `place` with the tokens after it, if they spell `text`.
    pub(super) fn with_next(&self, place: &Target, text: &str) -> Option<Target> {
        let next = self.tokens_after(place).get(..text.len())?;
        let end = next.last().filter(|_| next.iter().map(|it| &it.text).join("") == text)?;
        Some(Target::new(&place.file, place.range.start..end.range().end))
    }

    /// Takes an element out of its list, with one `separator`.
    pub(super) fn without_element(&self, place: &Target, separator: &str) -> (Target, String) {
        let before = self.tokens_before(place).last().filter(|it| it.text == separator);
        let start = before.map_or(place.range.start, |it| it.range().start);
        let with_previous = || Target::new(&place.file, start..place.range.end);
        deleted(self.with_next(place, separator).unwrap_or_else(with_previous))
    }

    /// The node that is exactly the expression at `place`.
    pub(super) fn expression_at(&self, place: &Target) -> Option<&'t Node> {
        self.tree.around(place).next().filter(|it| it.expression().is_some() && it.place == *place)
    }

    /// The innermost function or other item around `node`.
    pub(super) fn item_around(&self, node: &'t Node) -> Option<&'t Node> {
        self.tree.ancestors(node).find(|it| it.is_item())
    }

    pub(super) fn main(&self) -> Option<(&'t Node, &'t syn::ItemFn)> {
        let is_top = |node: &Node| {
            self.tree.parent(node).is_none() && node.place.file == self.tree.program.root()
        };
        self.tree.nodes.iter().find_map(|node| match &node.syntax {
            Syntax::Item(Item::Fn(it)) if it.sig.ident == "main" && is_top(node) => {
                Some((node, it))
            }
            _ => None,
        })
    }

    /// Whether running the program does anything.
    pub(super) fn runs_code(&self) -> bool {
        self.main().is_none_or(|(_, it)| !it.block.stmts.is_empty())
            // A `cfg` or a macro may bring another.
            || self.mentions("main").len() > 1
            || super::has_tests(self.tree.program)
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = (&'t Node, &'t Expr)> + use<'t> {
        self.tree.nodes.iter().filter_map(|node| Some((node, node.expression()?)))
    }

    pub(super) fn types(&self) -> impl Iterator<Item = (&'t Node, &'t Type)> + use<'t> {
        self.tree.nodes.iter().filter_map(|node| match &node.syntax {
            Syntax::Type(it) => Some((node, it)),
            _ => None,
        })
    }
}

/// The names in `token`, each with its offset: the word itself, or those that a string captures.
fn mentioned_by(token: &Token) -> Vec<(usize, &str)> {
    let captured = token.text.match_indices('{').filter_map(|(at, _)| {
        let name = token.text[at + 1..].split(|c| !is_word_char(c)).next()?;
        (!name.is_empty()).then_some((at + 1, name))
    });
    match token.kind {
        Kind::Word => vec![(0, &token.text)],
        Kind::Literal => captured.collect(),
        _ => Vec::new(),
    }
}
