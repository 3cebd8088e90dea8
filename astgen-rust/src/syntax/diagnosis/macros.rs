//! The causes that have to do with macros.

use astgen_core::{Probe, Reduction, Suspect, Target};
use itertools::Itertools;
use syn::{Expr, Item, Stmt};

use crate::syntax::edit::{Edit, touches};
use crate::syntax::{
    Kind,
    index::IndexedTree,
    tree::{Node, Syntax, holds},
};

const USE_IN_ARGUMENTS: &str = "mishandles a use in a macro's arguments";
const MISSED_USE: &str = "misses a use in the body of a macro";

/// rustc objects to the body of a macro that the engine left as it was. The macro has no
/// parameters, so nothing but what the body mentions can have changed.
pub(super) fn stale_macro_body(edit: &Edit<'_>, place: &Target) -> Option<Suspect> {
    let is_definition =
        |it: &&Node| matches!(&it.syntax, Syntax::Item(Item::Macro(it)) if it.ident.is_some());
    let tokens = edit.after.tokens_in(&edit.after.around(place).find(is_definition)?.place);
    let is_stale = edit.is_copied(tokens) && tokens.iter().all(|it| it.text != "$");
    is_stale.then(|| Suspect::shared(MISSED_USE, None))
}

/// rustc objects to something in the arguments of a macro call that the engine left as it was, or to
/// a format string.
pub(super) fn in_macro_call(edit: &Edit<'_>, target: &Target, place: &Target) -> Option<Suspect> {
    let (node, call) = edit.after.around(place).find_map(|node| match &node.syntax {
        Syntax::Expression(Expr::Macro(it)) => Some((node, &it.mac)),
        Syntax::Statement(Stmt::Macro(it)) => Some((node, &it.mac)),
        _ => None,
    })?;
    let tokens = edit.after.tokens_in(&node.place_of(call));
    let at = tokens.iter().find(|it| it.range().contains(&place.range.start))?;
    let captures =
        |text: &str| text.split('{').skip(1).any(|it| it.starts_with(char::is_alphabetic));
    let is_call = |it: &Node| {
        matches!(&it.syntax, Syntax::Expression(Expr::Macro(_)) | Syntax::Statement(Stmt::Macro(_)))
    };
    let cause = match at.kind {
        _ if edit.before.around(target).any(is_call) => return None,
        Kind::Literal if captures(&at.text) => "mishandles a name in a format string",
        _ if edit.is_copied(tokens) && holds(&node.place_of(&call.tokens), place) => {
            USE_IN_ARGUMENTS
        }
        _ => return None,
    };
    // If the call is no more than the place where other damage shows, reducing has removed it.
    Some(Suspect::new(cause, None))
}

/// Tells apart the ways in which a macro can be in an engine's way. `expansion` removes it.
pub(super) fn about_macro(
    index: &IndexedTree<'_>,
    target: &Target,
    edit: Option<&Edit<'_>>,
    expansion: Reduction,
) -> Suspect {
    let is_definition = |place: &Target| index.mentions_within("macro_rules", place).len() == 1;
    let (definitions, calls): (Vec<_>, Vec<_>) =
        expansion.iter().map(|(place, _)| place).partition(|it| is_definition(it));
    let changed = edit.iter().flat_map(|it| &it.removed).chain([target]).collect_vec();
    // The names whose declarations the request is about, and that the macro does not declare itself.
    let declarations = index.tree.nodes.iter().filter(|node| {
        let owner = index
            .tree
            .ancestors(node)
            .find(|it| matches!(it.syntax, Syntax::Statement(_) | Syntax::Typed(_)));
        let place = owner
            .filter(|_| matches!(node.syntax, Syntax::Pattern(_)))
            .map_or(&node.place, |it| &it.place);
        !matches!(node.syntax, Syntax::Item(Item::Macro(_)))
            && changed.iter().any(|it| touches(it, place))
    });
    let names = declarations.filter_map(|it| Some(it.name()?.to_string())).collect_vec();
    let mentions_one = |places: &[&Target]| {
        let mut all = places.iter().cartesian_product(&names);
        all.any(|(place, name)| {
            index.mentions_within(name, place).iter().any(|it| !index.follows(it, "$"))
        })
    };
    let is_edited =
        |places: &[&Target]| changed.iter().any(|it| places.iter().any(|place| holds(place, it)));
    let suspect = |cause: &str| Suspect::new(cause, Some(Probe::Input(expansion.clone())));
    if calls.iter().any(|it| holds(it, target)) {
        suspect("goes wrong inside a macro call")
    } else if mentions_one(&calls) {
        suspect(USE_IN_ARGUMENTS)
    } else if mentions_one(&definitions) && !is_edited(&definitions) {
        Suspect::shared(MISSED_USE, Some(Probe::Input(expansion.clone())))
    } else {
        suspect("overlooks what a macro expands to")
    }
}
