//! Gives a pattern another form that matches the same values.

use syn::Pat;

use super::input::{Input, Variations};
use crate::syntax::tree::{Node, Syntax};

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    let Syntax::Pattern(pattern) = &node.syntax else { return Vec::new() };
    let parent = input.tree.parent(node).map(|it| &it.syntax);
    let is_shorthand = matches!(parent, Some(Syntax::Pattern(Pat::Struct(_))))
        && input.token_before(&node.place) != ":";
    let end = node.place.range.end.saturating_sub(1);
    let mut variations = match pattern {
        Pat::Type(_) | Pat::Guard(_) | Pat::Rest(_) => return Vec::new(),
        Pat::Ident(it)
            if node.name().is_some() && it.by_ref.is_none() && it.mutability.is_none() =>
        {
            let mut forms = input.rewrites(
                node,
                &[
                    ("binding/mut", "mut #it"),
                    ("binding/ref", "ref #it"),
                    ("binding/ref-mut", "ref mut #it"),
                ],
            );
            let spelled = if is_shorthand {
                ("pattern/field-spelled-out", "#copy: #it")
            } else {
                ("binding/subpattern", "#it @ _")
            };
            forms.extend(input.rewrites(node, &[spelled]));
            forms
        }
        Pat::Wild(_) => input.rewrites(node, &[("binding/for-wildcard", "_other")]),
        Pat::Lit(_) => input.rewrites(node, &[("pattern/range", "#it..=#copy")]),
        Pat::Tuple(_) | Pat::TupleStruct(_) | Pat::Struct(_) | Pat::Slice(_) => {
            let last = node.part(end..end);
            let rest = if input.token_before(&last) == "," { ".." } else { ", .." };
            let mut forms =
                input.writes(node, &last, &[("pattern/rest", rest), ("layout/pattern-comma", ",")]);
            forms.extend(input.rewrites(node, &[("path/pattern", "self::#it")]));
            forms
        }
        _ => Vec::new(),
    };
    if !is_shorthand {
        variations.extend(input.rewrites(
            node,
            &[
                ("brackets/pattern", "(#selected)"),
                ("pattern/or", "#selected | #copy"),
                ("pattern/or-in-brackets", "(#selected | #copy)"),
                ("pattern/named", "ref _whole @ #selected"),
                ("macro/pattern", "@tokens!(#selected)"),
            ],
        ));
    }
    variations
}
