//! Variations of the code that a lint fixes, which the case selects. They follow what goes wrong in
//! such fixes: macros, precedence, effects, coercion, const contexts, edge values, comments and `cfg`.
//!
//! ```text
//! $0a > b - 1$0    ->  $0a > trace("effect", b) - 1$0      effect/call
//! ```

use std::cmp::Reverse;

use astgen_core::{Case, NamedCases, Program, Target};
use itertools::Itertools;
use syn::{Expr, Item, Lit, Pat, Stmt};

use super::{
    NEAR_THE_EDIT,
    change::Change,
    expressions::{self, Position, Scalar, position, scalar, separator},
    input::{Input, Variations},
    layout::gaps,
};
use crate::syntax::{
    names,
    tree::{Node, Syntax, holds},
};

type Forms = &'static [(&'static str, &'static str)];

/// How many of the expressions in the selection are varied, the largest first.
const MOST_PARTS: usize = 8;

/// These need no brackets.
const OF_PART: Forms =
    &[("effect/call", "@trace(\"effect\", #it)"), ("macro/argument", "@same!(#it)")];
const OF_LOOSE_PART: Forms = &[
    ("precedence/dereference", "*&#it"),
    ("precedence/if", "if true { #it } else { unreachable!() }"),
    ("effect/statement", "{ println!(\"effect\"); #it }"),
];
const OF_NUMBER: Forms = &[
    ("precedence/sum", "#it + 1"),
    ("precedence/bits", "#it | 2"),
    ("precedence/shift", "#it << 1"),
];
const OF_TRUTH: Forms =
    &[("precedence/or", "#it || @trace(\"or\", true)"), ("precedence/equal", "#it == false")];

const AROUND_ANY: Forms = &[("context/receiver", "#it.clone()"), ("context/reborrow", "*&#it")];
const AROUND_NUMBER: Forms =
    &[("context/product", "3 * #it"), ("context/cast", "#it as f64"), ("context/negation", "-#it")];
const AROUND_TRUTH: Forms = &[
    ("context/not", "!#it"),
    ("context/and", "#it && @trace(\"and\", false)"),
    ("context/equal", "#it == false"),
];

/// Ways to shadow a variable with one that coerces to it.
const COERCIONS: Forms = &[
    ("coercion/reference", "&#it"),
    ("coercion/box", "Box::new(#it)"),
    ("coercion/mutable", "&mut #it"),
];

const SWITCHED_OFF: &str = "\n#[cfg(not(debug_assertions))]\nprintln!(\"release\");\n";
const NO_STD: &str =
    "#![no_std]\n#[macro_use]\nextern crate std as host;\nuse host::prelude::v1::*;\n";

/// The variations of `case`, whose fix gave `after`. Each name comes once before any comes twice.
pub fn of_linted(case: &Case, after: Option<&Program>) -> NamedCases {
    let (input, target) = (Input::of(case), &case.request.target);
    if target.range.is_empty() {
        return Vec::new();
    }
    let inside = input.tree.nodes.iter().filter(|it| holds(target, &it.place)).collect_vec();
    let whole = input
        .tree
        .around(target)
        .next()
        .into_iter()
        .chain(inside.first().copied())
        .find(|it| it.expression().is_some());
    // A lint may select only a method's name, or an operator.
    let scope = whole.filter(|it| holds(&it.place, target)).map_or(target, |it| &it.place);
    let nodes = input.tree.nodes.iter().filter(|it| holds(scope, &it.place)).collect_vec();
    let parts =
        nodes.iter().copied().filter(|it| it.place != *scope && position(&input, it).is_some());
    let parts = parts
        .sorted_by_key(|it| (!is_variable(it), Reverse(it.place.range.len())))
        .take(MOST_PARTS)
        .collect_vec();

    let mut own = comments(&input, scope);
    own.extend(parts.iter().flat_map(|it| of_part(&input, it, whole)));
    own.extend(whole.iter().flat_map(|it| of_whole(&input, it)));
    own.extend(edge_values(&input, scope));
    own.extend(nodes.iter().flat_map(|it| switched_off(it)));
    own.extend(of_program(&input, after));
    let near = nodes.iter().copied().chain(input.tree.around(target).take(1)).take(MOST_PARTS);
    let general = near.cartesian_product(NEAR_THE_EDIT).flat_map(|(node, vary)| vary(&input, node));
    let all = in_turns(own).chain(in_turns(general.collect()));
    all.map(|(name, change)| (name.to_owned(), change.apply(case)))
        .unique_by(|it| it.1.program.clone())
        .collect()
}

/// The first variation of each name, then the second of each, and so on.
fn in_turns(variations: Variations) -> impl Iterator<Item = (&'static str, Change)> {
    let turns = (0..variations.len())
        .map(|at| variations[..at].iter().filter(|it| it.0 == variations[at].0).count())
        .collect_vec();
    turns.into_iter().zip(variations).sorted_by_key(|it| it.0).map(|it| it.1)
}

fn is_variable(node: &Node) -> bool {
    matches!(node.expression(), Some(Expr::Path(it)) if it.path.get_ident().is_some_and(|it| it.to_string().starts_with(char::is_lowercase)))
}

fn statement_around<'t>(input: &'t Input<'_>, node: &'t Node) -> Option<&'t Node> {
    input.tree.ancestors(node).find(|it| matches!(it.syntax, Syntax::Statement(_)))
}

/// `forms` in the place of `node`, in brackets where what stands around it needs them.
fn loosely(input: &Input<'_>, node: &Node, forms: Forms, hole: &str) -> Variations {
    let is_free = position(input, node) == Some(Position::Free);
    let write = |&(name, form): &(&'static str, &str)| {
        let form = form.replace("#it", hole);
        let form = if is_free { form } else { format!("({form})") };
        (name, input.rewrite(node, &(form + separator(input, node))))
    };
    forms.iter().map(write).collect()
}

fn of_part(input: &Input<'_>, node: &Node, whole: Option<&Node>) -> Variations {
    let Some(expression) = node.expression() else { return Vec::new() };
    if position(input, node) == Some(Position::Written) {
        return input.rewrites(
            node,
            &[
                ("effect/place", "(*@trace(\"effect\", &mut #it))"),
                ("macro/argument", "@same!(#it)"),
            ],
        );
    }
    let operand = if expressions::binds_tightly(expression) { "#it" } else { "(#it)" };
    let mut forms = input.rewrites(node, OF_PART);
    forms.extend(loosely(input, node, OF_LOOSE_PART, operand));
    match scalar(input, node, expression) {
        Some(Scalar::Number) => forms.extend(loosely(input, node, OF_NUMBER, operand)),
        Some(Scalar::Truth) if !input.is_in_loop(node) => {
            forms.extend(loosely(input, node, OF_TRUTH, operand))
        }
        _ => {}
    }
    forms.extend(from_macro(input, node, "macro/expansion"));
    forms.extend(whole.and_then(|it| as_macro_parameter(input, it, node)));
    if is_variable(node) {
        let name = input.copy(&node.place);
        forms.extend(with_effect_everywhere(input, whole, name));
        forms.extend(declared_type(input, name).iter().flat_map(|ty| {
            let cast = format!("#it as {ty}");
            let is_free = position(input, node) != Some(Position::Borrowed);
            Some((
                "precedence/cast",
                input.rewrite(node, &if is_free { cast } else { format!("({cast})") }),
            ))
        }));
        let start = whole.and_then(|it| statement_around(input, it)).map(Node::start);
        let shadow = |(start, &(label, form)): (Target, &(&'static str, &str))| {
            (label, Change::new(start, format!("let {name} = {};\n", form.replace("#it", name))))
        };
        forms.extend(start.into_iter().cartesian_product(COERCIONS).map(shadow));
    }
    forms
}

/// The type of the variable `name`, if it is declared with that of a number.
fn declared_type<'p>(input: &Input<'p>, name: &str) -> Option<&'p str> {
    let declared = input.tree.nodes.iter().find_map(|node| match &node.syntax {
        Syntax::Typed(it) if matches!(&*it.pat, Pat::Ident(it) if it.ident == name) => {
            Some(node.place_of(&it.ty))
        }
        _ => None,
    });
    Some(input.copy(&declared?))
        .filter(|it| it.starts_with(['i', 'u', 'f']) && it.len() <= "usize".len())
}

/// Many lints look for one expression that is written twice.
fn with_effect_everywhere(
    input: &Input<'_>,
    whole: Option<&Node>,
    name: &str,
) -> Option<(&'static str, Change)> {
    let whole = whole?;
    let places = input.mentions(name).filter(|it| holds(&whole.place, it)).collect_vec();
    let (call, change) = input.with_helpers(whole, &format!("@trace(\"effect\", {name})"));
    (places.len() > 1).then(|| {
        ("effect/repeated", change.and_all(places.into_iter().map(|it| (it, call.clone()))))
    })
}

/// Has a macro produce `node`. It is defined by the statement, where it sees the same variables.
fn from_macro(
    input: &Input<'_>,
    node: &Node,
    name: &'static str,
) -> Option<(&'static str, Change)> {
    let definition =
        format!("macro_rules! produced {{ () => {{ {} }}; }}\n", input.moved(&node.place, &[]));
    let call = format!("produced!(){}", separator(input, node));
    Some((
        name,
        Change::new(statement_around(input, node)?.start(), definition)
            .and(node.place.clone(), call),
    ))
}

/// Moves `whole` into a macro, to which `part` is given.
fn as_macro_parameter(
    input: &Input<'_>,
    whole: &Node,
    part: &Node,
) -> Option<(&'static str, Change)> {
    holds(&whole.place, &part.place).then_some(())?;
    let body = input.moved(&whole.place, &[(part.place.clone(), "$part".to_owned())]);
    let definition = format!("macro_rules! with {{ ($part:expr) => {{ {body} }}; }}\n");
    let call = format!("with!({}){}", input.copy(&part.place), separator(input, whole));
    Some((
        "macro/parameter",
        Change::new(statement_around(input, whole)?.start(), definition)
            .and(whole.place.clone(), call),
    ))
}

fn of_whole(input: &Input<'_>, node: &Node) -> Variations {
    let Some(expression) = node.expression().filter(|_| position(input, node).is_some()) else {
        return Vec::new();
    };
    // No brackets go around it: a fix has to add those that its own code needs.
    let mut forms = loosely(input, node, AROUND_ANY, "#selected");
    let guess = scalar(input, node, expression);
    if guess != Some(Scalar::Number) {
        forms.extend(loosely(input, node, AROUND_TRUTH, "#selected"));
    }
    if guess != Some(Scalar::Truth) {
        forms.extend(loosely(input, node, AROUND_NUMBER, "#selected"));
    }
    forms.extend(loosely(input, node, &[("macro/whole-argument", "@same!(#it)")], "#selected"));
    forms.extend(from_macro(input, node, "macro/whole-expansion"));

    let constants = input.tree.nodes.iter().filter_map(|it| {
        let Syntax::Statement(Stmt::Local(local)) = &it.syntax else { return None };
        let Pat::Type(typed) = &local.pat else { return None };
        let Pat::Ident(binding) = &*typed.pat else { return None };
        let is_used = input.words_in(&node.place).any(|it| binding.ident == it);
        let keywords = it.part(it.place.range.start..it.place_of(&binding.ident).range.start);
        (is_used && it.place.range.end <= node.place.range.start)
            .then(|| (keywords, "const ".to_owned()))
    });
    let constants = constants.collect_vec();
    forms.push(("const/operands", Change::default().and_all(constants.clone())));
    forms.push(("const/block", input.rewrite(node, "const { #selected }").and_all(constants)));
    if let Some((function, signature)) = input.function_of(node).filter(|it| it.1.ident != "main") {
        let start = function.place_of(signature).range.start;
        forms.push(("const/function", Change::new(function.part(start..start), "const ")));
    }
    forms
}

/// Only where people write them. Any fix drops a comment from the middle of `a.len()`, and nobody minds.
fn comments(input: &Input<'_>, scope: &Target) -> Variations {
    let is_usual = |gap: &Target| {
        let (before, after) = (input.token_before(gap), input.token_after(gap));
        matches!(before, "," | ";" | "{") || after == "else" || (before, after) == (")", ".")
    };
    let gaps = gaps(input, scope).into_iter().filter(is_usual).collect_vec();
    let spread =
        [1, 0, 2].into_iter().filter_map(|third| gaps.get(gaps.len() * (2 * third + 1) / 6));
    let forms =
        [("comment/line", " // note\n"), ("comment/block", " /* note */ ")].into_iter().cycle();
    spread
        .zip(forms)
        .map(|(gap, (name, comment))| (name, Change::new(gap.clone(), comment)))
        .collect()
}

fn switched_off(node: &Node) -> Variations {
    let (start, end) = (node.place.range.start + 1, node.place.range.end - 1);
    match &node.syntax {
        Syntax::Block => vec![
            ("cfg/last-statement", Change::new(node.part(end..end), SWITCHED_OFF)),
            ("cfg/first-statement", Change::new(node.part(start..start), SWITCHED_OFF)),
        ],
        Syntax::Arm(_) => vec![(
            "cfg/arm",
            Change::new(node.start(), "#[cfg(not(debug_assertions))]\n_ if true => panic!(),\n"),
        )],
        Syntax::Statement(_) | Syntax::Item(Item::Use(_)) => {
            vec![("cfg/attribute", Change::new(node.start(), "#[cfg(debug_assertions)]\n"))]
        }
        _ => Vec::new(),
    }
}

/// Other values for the variables that `scope` reads, and for the arguments of its function.
fn edge_values(input: &Input<'_>, scope: &Target) -> Variations {
    let mut forms = Vec::new();
    for node in &input.tree.nodes {
        let Some(expression) =
            node.expression().filter(|_| !holds(scope, &node.place) && !holds(&node.place, scope))
        else {
            continue;
        };
        let Some(parent) = input.tree.parent(node) else { continue };
        let ty = match &parent.syntax {
            Syntax::Statement(Stmt::Local(syn::Local { pat: Pat::Type(it), .. })) => {
                input.copy(&parent.place_of(&it.ty))
            }
            Syntax::Statement(Stmt::Local(_)) | Syntax::Expression(Expr::Call(_)) => "",
            _ => continue,
        };
        let values = edges(expression, ty, input.copy(&node.place));
        forms.extend(
            values.into_iter().map(|(name, value)| (name, Change::new(node.place.clone(), value))),
        );
    }
    forms
}

/// What could stand for `expression`, which is written as `text`. `ty` is empty if it is not known.
fn edges(expression: &Expr, ty: &str, text: &str) -> Vec<(&'static str, String)> {
    let literal = if let Expr::Lit(it) = expression { Some(&it.lit) } else { None };
    let ty = literal.map(Lit::suffix).filter(|it| !it.is_empty()).unwrap_or(ty);
    let values: Forms = match literal {
        Some(Lit::Int(_)) if ty.is_empty() => &[("value/least", "0"), ("value/negative", "-3")],
        Some(Lit::Int(_)) if ty.starts_with('u') => {
            &[("value/least", "0#ty"), ("value/greatest", "#ty::MAX"), ("value/other", "1#ty")]
        }
        Some(Lit::Int(_)) => &[
            ("value/negative", "-3#ty"),
            ("value/least", "#ty::MIN"),
            ("value/greatest", "#ty::MAX"),
            ("value/other", "0#ty"),
        ],
        Some(Lit::Float(_)) => &[
            ("value/not-a-number", "0.0#ty / 0.0"),
            ("value/negative", "-0.0#ty"),
            ("value/greatest", "1.0#ty / 0.0"),
            ("value/other", "-2.5#ty"),
        ],
        Some(Lit::Bool(it)) if it.value => &[("value/other", "false")],
        Some(Lit::Bool(_)) => &[("value/other", "true")],
        Some(Lit::Str(_)) => &[("value/least", "\"\""), ("value/other", "\"É é\\r\\n\"")],
        Some(Lit::Char(_)) => &[("value/other", "'É'")],
        _ if text.starts_with("Some(") => &[("value/least", "#it.filter(|_| false)")],
        _ if text.starts_with("Ok(") && !ty.is_empty() => {
            &[("value/least", "Err(Default::default())")]
        }
        _ if text.starts_with("vec![") && !ty.is_empty() => &[("value/least", "Vec::new()")],
        _ => &[],
    };
    values
        .iter()
        .map(|(name, value)| (*name, value.replace("#ty", ty).replace("#it", text)))
        .collect()
}

fn of_program(input: &Input<'_>, after: Option<&Program>) -> Variations {
    let program = input.tree.program;
    let edition = Change { edition: Some("2024"), ..Change::default() };
    let mut forms =
        Vec::from_iter((program.edition() == "2021").then_some(("edition/2024", edition)));
    // Such a program is slow to build, so it is tried only where the fix names `std`.
    if after.is_some_and(|it| names(it).contains("std")) && !names(program).contains("std") {
        forms.push(("crate/no-std", Change::new(Target::cursor(program.root(), 0), NO_STD)));
    }
    forms
}
