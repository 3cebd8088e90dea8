//! The causes that have to do with names.

use astgen_core::{CompileError, Probe, Reduction, Suspect, Target};
use syn::{Expr, Pat, Stmt};

use super::wording;
use crate::syntax::{
    Kind,
    edit::Edit,
    index::IndexedTree,
    tree::{Node, Syntax},
};

const TAKEN_NAME: &str = "declares a name that is taken already";
const ANY_NAME: &str = "is misled by a name";

/// rustc objects to a name that the input declares, and that the engine has declared once more.
pub(super) fn taken_name(
    index: &IndexedTree<'_>,
    edit: &Edit<'_>,
    error: &CompileError,
    place: &Target,
) -> Option<Suspect> {
    let mut names = index
        .tree
        .nodes
        .iter()
        .filter(|it| !matches!(it.syntax, Syntax::Use(_)))
        .filter_map(Node::name);
    let is_at_fault = |name: &syn::Ident| {
        let at =
            edit.after.tokens_in(&Target::new(&place.file, place.range.start..usize::MAX)).first();
        let is_redeclared = wording::fault(error) == wording::DECLARED_TWICE
            && error.message.contains(&format!("`{name}`"));
        is_redeclared || at.is_some_and(|it| *name == it.text) && !edit.has_written(place)
    };
    let is_plain_declaration = |name: &syn::Ident| {
        edit.after
            .nodes
            .iter()
            .filter(|it| it.name() == Some(name))
            .all(|it| !matches!(it.syntax, Syntax::Use(_)))
            || wording::fault(error) == wording::DECLARED_TWICE
    };
    let is_taken = names.any(|it| {
        edit.declares_again(&it.to_string()) && is_at_fault(it) && is_plain_declaration(it)
    });
    is_taken.then(|| Suspect::new(TAKEN_NAME, None))
}

pub(super) fn about_name(
    index: &IndexedTree<'_>,
    edit: Option<&Edit<'_>>,
    renaming: Reduction,
) -> Suspect {
    let name = renaming.first().map_or("", |(place, _)| index.tree.text(place));
    let cause = match name {
        _ if name.starts_with("r#") => "mishandles a raw identifier",
        _ if !name.is_ascii() => "mishandles a name outside ASCII",
        _ if edit.is_some_and(|it| it.declares_again(name)) => TAKEN_NAME,
        _ => ANY_NAME,
    };
    let mut suspect = Suspect::new(cause, Some(Probe::Input(renaming)));
    suspect.circumstance = format!("such as `{name}`");
    suspect.is_vague = cause == ANY_NAME;
    suspect
}

/// Writes `field: field` for each shorthand.
pub(super) fn longhand(index: &IndexedTree<'_>) -> Reduction {
    let fields = index.tree.nodes.iter().flat_map(|node| match &node.syntax {
        Syntax::Expression(Expr::Struct(it)) => {
            let short = it.fields.iter().filter(|it| it.colon_token.is_none());
            short.map(|it| (node.place_of(it), node.place_of(&it.member))).collect()
        }
        Syntax::Pattern(Pat::Struct(it)) => {
            let short = it.fields.iter().filter(|it| it.colon_token.is_none());
            short.map(|it| (node.place_of(&it.pat), node.place_of(&it.member))).collect()
        }
        _ => Vec::new(),
    });
    let written = |(field, name): (Target, Target)| {
        (Target::cursor(&field.file, field.range.start), format!("{}: ", index.tree.text(&name)))
    };
    fields.map(written).collect()
}

/// For each variable with the name of something else, the program with another name for it.
pub(super) fn unshadowed(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let tree = index.tree;
    let is_variable = |it: &Node| matches!(it.syntax, Syntax::Pattern(_));
    let renamed = tree.nodes.iter().filter(|it| is_variable(it)).filter_map(|node| {
        let name = node.name()?;
        let is_twin = |it: &Node| {
            it.name() == Some(name)
                && it.place.range.start != node.place.range.start
                && !matches!(it.syntax, Syntax::Field(_))
                && !tree
                    .parent(it)
                    .is_some_and(|it| matches!(it.syntax, Syntax::Pattern(Pat::Or(_))))
        };
        tree.nodes.iter().any(is_twin).then_some(())?;
        let scope = scope_of(index, node)?;
        let uses = index.mentions_within(&name.to_string(), &scope).into_iter().cloned();
        let uses = uses.filter(|it| {
            !index.follows(it, ".") && tree.tokens_in(it).iter().all(|it| it.kind == Kind::Word)
        });
        let other = index.unused_name("other")?;
        Some(uses.chain([node.place_of(name)]).map(|it| (it, other.clone())).collect())
    });
    renamed.collect()
}

/// The code that can see the variable which `pattern` binds.
fn scope_of(index: &IndexedTree<'_>, pattern: &Node) -> Option<Target> {
    index.tree.ancestors(pattern).find_map(|node| {
        let to_end_of = |start: usize, outer: &Node| node.part(start..outer.place.range.end);
        match &node.syntax {
            Syntax::Statement(Stmt::Local(_))
            | Syntax::Expression(Expr::Let(_))
            | Syntax::Signature(_) => {
                Some(to_end_of(node.place.range.end, index.tree.parent(node)?))
            }
            Syntax::Expression(Expr::ForLoop(it)) => Some(node.place_of(&it.body)),
            Syntax::Arm(_) | Syntax::Expression(Expr::Closure(_)) => {
                Some(to_end_of(pattern.place.range.end, node))
            }
            _ => None,
        }
    })
}
