//! Varies statements, blocks and the arms of a `match`: what stands beside them and around them.

use syn::{Expr, Pat, Stmt};

use super::{
    change::Change,
    input::{Input, Variations},
};
use crate::syntax::tree::{Node, Syntax};

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    match &node.syntax {
        Syntax::Statement(Stmt::Item(_)) => Vec::new(),
        Syntax::Statement(statement) => of_statement(input, node, statement),
        Syntax::Block => of_block(input, node),
        Syntax::Arm(arm) => of_arm(input, node, arm),
        _ => Vec::new(),
    }
}

fn of_statement(input: &Input<'_>, node: &Node, statement: &Stmt) -> Variations {
    let mut variations = input.rewrites(
        node,
        &[
            ("statement/before", "@trace(\"before\", ());\n#it"),
            ("statement/guard-before", "let _guard = @Guard;\n#it"),
            ("statement/item-before", "fn nested() {}\n#it"),
            ("statement/empty-before", "; #it"),
            ("attribute/statement", "#[allow(unused)]\n#it"),
            ("comment/before-statement", "// nöte\n#it"),
            ("comment/after-statement", "#it // note\n"),
            ("macro/statement", "@tokens! { #selected }"),
        ],
    );
    let is_tail = input.token_after(&node.place) == "}" && !input.copy(&node.place).ends_with(';');
    if is_tail {
        variations.extend(input.rewrites(
            node,
            &[("statement/ended", "#it;"), ("jump/explicit-return", "return #it;")],
        ));
    } else {
        variations.extend(input.rewrites(
            node,
            &[
                ("statement/after", "#it\n@trace(\"after\", ());"),
                ("statement/repeated", "#selected\n#copy"),
                ("attribute/switched-off", "#[cfg(any())]\n#copy\n#selected"),
            ],
        ));
    }
    match statement {
        Stmt::Local(local) => variations.extend(of_let(input, node, local)),
        _ => variations.extend(input.rewrites(
            node,
            &[
                ("nesting/loop", "for _ in 0..2 { #selected }"),
                ("nesting/closure", "(|| { #selected })();"),
                ("nesting/arm", "match () { () => { #selected } }"),
                ("nesting/else", "if false {} else { #selected }"),
            ],
        )),
    }
    variations
}

fn of_let(input: &Input<'_>, node: &Node, local: &syn::Local) -> Variations {
    let Some(init) = local.init.as_ref().filter(|it| it.diverge.is_none()) else {
        return Vec::new();
    };
    let (pattern, value) = (node.place_of(&local.pat), node.place_of(&init.expr));
    let after = |place: &astgen_core::Target| node.part(place.range.end..place.range.end);
    let mut variations =
        vec![("binding/let-else", Change::new(after(&value), " else { unreachable!() }"))];
    let untyped = match &local.pat {
        Pat::Type(typed) => &*typed.pat,
        untyped => {
            variations.push(("binding/inferred-type", Change::new(after(&pattern), ": _")));
            untyped
        }
    };
    let Pat::Ident(binding) = untyped else { return variations };
    let name = &binding.ident;
    variations.push(("binding/assigned-later", Change::new(after(&pattern), format!(";\n{name}"))));
    let uses = [
        ("use/format-string", format!("\nprintln!(\"{{{name}:?}}\");")),
        ("use/closure", format!("\n(|| {{ let _ = &{name}; }})();")),
        ("use/macro", format!("\n@same!(&{name});")),
        (
            "use/macro-body",
            format!("\nmacro_rules! mention {{ () => {{ &{name} }}; }}\nmention!();"),
        ),
        (
            "use/shorthand",
            format!(
                "\nstruct Named<N> {{ {name}: N }}\nlet Named {{ {name} }} = Named {{ {name} }};"
            ),
        ),
        ("use/shadowed", format!("\nlet {name} = {name};")),
    ];
    variations
        .extend(uses.map(|(variation, text)| (variation, input.write(node, node.end(), &text))));
    let mutable = if binding.mutability.is_none() { "mut " } else { "" };
    let writes = [
        ("use/assigned", format!("\n{name} = {name};")),
        ("use/borrowed-mutably", format!("\nlet _ = &mut {name};")),
    ];
    let start = node.part(pattern.range.start..pattern.range.start);
    variations.extend(writes.map(|(variation, text)| {
        (variation, Change::new(start.clone(), mutable).and(node.end(), text))
    }));
    variations
}

fn of_block(input: &Input<'_>, node: &Node) -> Variations {
    let (start, end) = (node.place.range.start + 1, node.place.range.end.saturating_sub(1));
    let mut variations = input.writes(
        node,
        &node.part(start..start),
        &[
            ("statement/first", " @trace(\"first\", ());"),
            ("statement/import-first", " use std::mem::drop;"),
            ("comment/first", " // note\n"),
        ],
    );
    variations.push(("comment/last", Change::new(node.part(end..end), "// note\n")));
    if !input.has_target(&node.place) {
        variations.extend(
            input.rewrites(
                node,
                &[("branch/empty", "{}"), ("branch/diverging", "{ unreachable!() }")],
            ),
        );
    }
    if input.tree.parent(node).is_some_and(Node::is_item) {
        variations.extend(input.rewrites(
            node,
            &[
                ("nesting/body-in-closure", "{ (|| #selected)() }"),
                ("nesting/body-in-loop", "{ loop { break #selected } }"),
                ("nesting/body-in-label", "{ 'body: #selected }"),
                ("nesting/body-in-unsafe", "{ unsafe #selected }"),
                ("nesting/body-in-let", "{ let result = #selected; @trace(\"end\", result) }"),
                ("nesting/body-returned", "{ return #selected; }"),
                ("macro/body", "{ @same!(#selected) }"),
            ],
        ));
    }
    variations
}

fn of_arm(input: &Input<'_>, node: &Node, arm: &syn::Arm) -> Variations {
    let comma = if arm.comma.is_some() || matches!(*arm.body, Expr::Block(_)) { "" } else { "," };
    let mut variations = input.rewrites(
        node,
        &[
            ("arm/repeated", &format!("#selected{comma}\n#copy")),
            ("arm/wildcard-after", &format!("#selected{comma}\n_ => unreachable!(),")),
            ("arm/guarded-before", "_ if @trace(\"guard\", false) => unreachable!(),\n#selected"),
            ("arm/leading-bar", "| #selected"),
            ("attribute/arm", "#[allow(unused)]\n#selected"),
            ("attribute/arm-switched-off", "#[cfg(any())]\n_ => unreachable!(),\n#selected"),
            ("comment/before-arm", "// note\n#selected"),
        ],
    );
    if !matches!(arm.pat, Pat::Guard(_)) {
        // The copy keeps the `match` exhaustive.
        let arrow = node.place_of(&arm.fat_arrow_token);
        let guarded = input.write(node, arrow, "if @trace(\"guard\", true) =>");
        let copy = format!("{comma}\n{}", input.copy(&node.place));
        variations.extend([
            ("arm/guard", guarded.clone()),
            ("arm/guarded-copy", guarded.and(node.end(), copy)),
        ]);
    }
    variations
}
