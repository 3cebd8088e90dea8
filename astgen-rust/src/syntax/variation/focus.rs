//! What an engine's edit touched, worked out from the tokens before and after. It needs no knowledge
//! of the refactoring.

use std::{cmp::Reverse, collections::BTreeSet};

use astgen_core::{Program, Target};
use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use syn::Item;

use super::input::Input;
use crate::syntax::{
    token::{Kind, Token, lex},
    tree::{Node, Syntax, holds},
};

/// An edit of many places is followed to the first few.
const MOST_CHANGES: usize = 8;
const MOST_NODES: usize = 120;

pub(super) struct Focus<'t> {
    /// The nodes that are worth varying, the nearest to the edit first.
    pub(super) nodes: Vec<&'t Node>,
    /// The expressions that the result has more or less often than the input.
    pub(super) copied_or_dropped: Vec<&'t Node>,
    /// The types that the engine copied or replaced, and the parts of a type at the target.
    pub(super) moved_types: Vec<&'t Node>,
    /// Each word that the engine wrote, with the place in the input where it went.
    pub(super) written: Vec<(Target, String)>,
}

impl<'t> Focus<'t> {
    pub(super) fn of(input: &'t Input<'_>, after: Option<&Program>) -> Self {
        let tree = &input.tree;
        let after = after.iter().flat_map(|it| it.files());
        let after = after.map(|(path, text)| (path, lex(text).unwrap_or_default())).collect_vec();
        let changes = changes(&tree.tokens, &after);
        let touched = [&input.request.target].into_iter();
        let touched =
            touched.chain(changes.iter().map(|it| &it.0).take(MOST_CHANGES)).collect_vec();

        let scopes =
            touched.iter().filter_map(|it| tree.around(it).find(|it| is_scope(it))).collect_vec();
        let scopes = scopes.iter().map(|it| &it.place).chain(touched.iter().copied()).collect_vec();
        let named: BTreeSet<_> = scopes.iter().flat_map(|it| input.words_in(it)).collect();
        let is_named =
            |node: &&Node| node.name().is_some_and(|it| named.contains(&*it.to_string()));
        let declarations = tree.nodes.iter().filter(is_named);
        let related = declarations
            .filter_map(|it| tree.around(&it.place).find(|it| is_scope(it)))
            .collect_vec();

        let innermost = touched.iter().flat_map(|it| tree.around(it).take(2)).collect_vec();
        let distance = |node: &Node| {
            let is_within = |places: &[&Target]| places.iter().any(|it| holds(it, &node.place));
            let is_around = |places: &[&Target]| places.iter().any(|it| holds(&node.place, it));
            let related = related.iter().map(|it| &it.place).collect_vec();
            let tests = [
                is_within(&touched) || innermost.iter().any(|it| std::ptr::eq(*it, node)),
                is_within(&scopes),
                is_around(&touched),
                is_within(&related) || is_around(&related),
            ];
            tests.iter().position(|it| *it)
        };
        let near = tree.nodes.iter().filter_map(|it| Some((distance(it)?, it)));
        let near = near.sorted_by_key(|(distance, it)| (*distance, Reverse(it.place.range.len())));
        let nodes = near.map(|(_, it)| it).take(MOST_NODES).collect_vec();

        let count_change = |node: &Node| {
            let tokens = tree.tokens_in(&node.place);
            occurrences(tokens, &after).cmp(&occurrences(tokens, &tree.tokens))
        };
        let count_differs = |node: &&Node| !after.is_empty() && count_change(node).is_ne();
        // What holds a change is not in the result either, but its parts may all be there.
        let is_whole = |node: &&Node| {
            changes.iter().all(|(it, _)| holds(it, &node.place) || !holds(&node.place, it))
        };
        let expressions = nodes.iter().copied().filter(|it| it.expression().is_some());
        let copied_or_dropped = expressions
            .filter(count_differs)
            .filter(|it| count_change(it).is_gt() || is_whole(it))
            .collect();
        let is_type = |node: &Node| matches!(node.syntax, Syntax::Type(_));
        let at_target = tree.around(&input.request.target).find(|it| is_type(it));
        let is_moved = |node: &&Node| {
            count_differs(node) || at_target.is_some_and(|it| holds(&it.place, &node.place))
        };
        let simple_types =
            nodes.iter().copied().filter(|it| is_type(it) && !tree.children(it).any(is_type));
        let moved_types = simple_types.filter(is_moved).collect();
        let written =
            changes.iter().flat_map(|(at, words)| words.iter().map(|it| (at.clone(), it.clone())));
        Focus { nodes, copied_or_dropped, moved_types, written: written.collect() }
    }
}

type FileTokens<'p> = (&'p str, Vec<Token>);

/// Each stretch of the input that was changed, with the words that were written there.
fn changes(before: &[FileTokens<'_>], after: &[FileTokens<'_>]) -> Vec<(Target, Vec<String>)> {
    let mut changes = Vec::new();
    for (path, old) in before {
        let Some((_, new)) = after.iter().find(|it| it.0 == *path) else { continue };
        let texts = [old, new].map(|it| it.iter().map(|it| &it.text).collect_vec());
        for operation in capture_diff_slices(Algorithm::Myers, &texts[0], &texts[1]) {
            let (tag, removed, added) = operation.as_tag_tuple();
            let start = old.get(removed.start).or(old.last()).map_or(0, |it| it.range().start);
            let end = old[removed].last().map_or(start, |it| it.range().end);
            let words =
                new[added].iter().filter(|it| it.kind == Kind::Word).map(|it| it.text.clone());
            changes.extend(
                (tag != DiffTag::Equal).then(|| (Target::new(*path, start..end), words.collect())),
            );
        }
    }
    changes
}

fn occurrences(wanted: &[Token], files: &[FileTokens<'_>]) -> usize {
    let windows = files.iter().flat_map(|(_, tokens)| tokens.windows(wanted.len().max(1)));
    windows.filter(|it| it.iter().zip(wanted).all(|(a, b)| a.text == b.text)).count()
}

/// Whether all of `node` is near an edit in any part of it.
fn is_scope(node: &Node) -> bool {
    match node.syntax {
        Syntax::Item(Item::Mod(_)) => false,
        Syntax::Statement(_) | Syntax::Arm(_) | Syntax::Signature(_) => true,
        _ => node.is_item(),
    }
}
