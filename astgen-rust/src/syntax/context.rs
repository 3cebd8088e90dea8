//! Tells places apart by what an engine sees there, so that a sweep can pass over those that look
//! like many before them.

use std::hash::{DefaultHasher, Hash, Hasher};

use astgen_core::{Program, Target};
use itertools::Itertools;
use syn::Expr;

use super::{
    token::{Kind, Token},
    tree::{Node, Syntax, Tree, holds},
};

/// In a node of up to this many tokens, the meaning of every name counts.
const SMALL: usize = 8;

/// A number for each of `targets`, made of the token, the kinds of the node, its parent and its
/// children, the jumps in a selection, and what the names there are declared as.
pub(super) fn contexts(program: &Program, targets: &[Target]) -> Vec<u64> {
    let tree = Tree::of(program);
    let declarations = tree.nodes.iter().filter_map(|it| Some((it.name()?.to_string(), it)));
    let meanings = declarations.map(|(name, it)| (name, meaning(&tree, it))).into_group_map();
    let context = |target: &Target| {
        let mut state = DefaultHasher::new();
        let token = token_at(&tree, target);
        let place = token.map_or(target.clone(), |it| Target::new(&target.file, it.range()));
        let Some(node) = tree.around(&place).next() else { return 0 };
        token.map(generalised).hash(&mut state);

        let is_name = token.is_some_and(|it| generalised(it).is_empty());
        let is_sign = token.is_some_and(|it| it.kind != Kind::Word);
        node.hash_kind(&mut state);
        // Signs are many, and seldom have offers of their own.
        if !is_sign {
            tree.parent(node).iter().for_each(|it| it.hash_kind(&mut state));
            tree.children(node).take(4).for_each(|it| it.hash_kind(&mut state));
        }
        let tokens = tree.tokens_in(&node.place);
        let names = if tokens.len() <= SMALL { tokens } else { tree.tokens_in(&place) };
        if is_name || token.is_none() && tokens.len() <= SMALL {
            names.iter().for_each(|it| meanings.get(&it.text).hash(&mut state));
        }
        if token.is_none() {
            let inside = tree.nodes.iter().filter(|it| holds(target, &it.place));
            inside.filter(|it| is_jump(it)).for_each(|it| it.hash_kind(&mut state));
        }
        state.finish()
    };
    targets.iter().map(context).collect()
}

/// The token at which a cursor stands. A selection has none.
fn token_at<'t>(tree: &'t Tree<'_>, target: &Target) -> Option<&'t Token> {
    let rest = Target::new(&target.file, target.range.start..usize::MAX);
    tree.tokens_in(&rest).first().filter(|_| target.range.is_empty())
}

/// A keyword or a sign stays. A name becomes empty, and a literal keeps its first character.
fn generalised(token: &Token) -> &str {
    match token.kind {
        Kind::Word if syn::parse_str::<syn::Ident>(&token.text).is_ok() => "",
        Kind::Literal if token.text.starts_with(|c: char| c.is_ascii_digit()) => "0",
        Kind::Literal => token.text.get(..1).unwrap_or_default(),
        _ => &token.text,
    }
}

/// What `declaration` makes of its name: its kind, how deep it lies in modules, and any written type.
fn meaning(tree: &Tree<'_>, declaration: &Node) -> u64 {
    let mut state = DefaultHasher::new();
    declaration.hash_kind(&mut state);
    let is_module = |it: &&Node| matches!(it.syntax, Syntax::Item(syn::Item::Mod(_)));
    (tree.ancestors(declaration).filter(is_module).count(), &declaration.place.file)
        .hash(&mut state);
    let ty = match (&declaration.syntax, tree.parent(declaration).map(|it| &it.syntax)) {
        (Syntax::Field(it), _) => Some(&it.ty),
        (_, Some(Syntax::Typed(it))) => Some(&*it.ty),
        _ => None,
    };
    ty.map(|it| tree.text(&declaration.place_of(it))).hash(&mut state);
    state.finish()
}

fn is_jump(node: &Node) -> bool {
    use Expr::{Await, Break, Continue, Return, Try};
    matches!(
        node.syntax,
        Syntax::Expression(Await(_) | Break(_) | Continue(_) | Return(_) | Try(_))
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context(marked: &str) -> u64 {
        let target = Target::cursor("main.rs", marked.find("$0").unwrap());
        contexts(&Program::new("main.rs", marked.replace("$0", ""), "2021"), &[target])[0]
    }

    #[test]
    fn names_and_numbers_do_not_count_but_kinds_and_types_do() {
        let plain = context("fn f(a: u8) { g($0a + 1); }");
        assert_eq!(plain, context("fn other(b: u8) { h($0b + 27); }"));
        assert_ne!(plain, context("fn f(a: u8) { g($0a * 1); }"));
        assert_ne!(plain, context("fn f(a: &u8) { g($0a + 1); }"));
    }
}
