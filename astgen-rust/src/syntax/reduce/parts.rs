//! Cuts that drop an optional part, or put the plainest thing of its sort in its place.

use std::ops::Range;

use astgen_core::{Reduction, Target};
use itertools::Itertools;
use syn::{
    BinOp, Expr, Pat, ReturnType, Stmt, Type, UnOp,
    spanned::Spanned,
    visit::{self, Visit},
};

use super::declarations::declared_name;
use crate::syntax::index::{IndexedTree, deleted, inside, plain_value};
use crate::syntax::{
    Kind,
    tree::{Node, Syntax},
};

/// Words that say something more of what follows them.
const QUALIFIERS: [&str; 6] = ["async", "const", "move", "mut", "ref", "unsafe"];

/// Each statement, unless it declares a variable that is used.
pub(super) fn statements(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let can_go = |node: &&Node| {
        let Syntax::Statement(statement) = &node.syntax else { return false };
        let rest = index.tree.parent(node).map(|it| node.place.range.end..it.place.range.end);
        let uses = |name: String| index.mentions_within(&name, &node.part(rest.clone()?)).pop();
        // With another `let` of the name, its uses still mean something.
        !matches!(statement, Stmt::Item(_))
            && declared_name(node)
                .is_none_or(|it| uses(it.clone()).is_none() || index.is_declared_twice(&it))
    };
    index.tree.nodes.iter().filter(can_go).map(|it| vec![deleted(it.place.clone())]).collect()
}

pub(super) fn cuts(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let mut cuts = Vec::new();
    for (path, text) in index.tree.program.files() {
        let mut optional = OptionalParts::default();
        syn::parse_file(text).iter().for_each(|it| optional.visit_file(it));
        let ranges = optional.0.into_iter().chain(comments(index, path, text));
        let places = ranges.filter(|it| !it.is_empty()).map(|it| Target::new(path, it));
        cuts.extend(places.map(|it| vec![deleted(it)]));
    }
    for word in QUALIFIERS {
        let all = index.mentions(word).iter().cloned().map(deleted).collect_vec();
        cuts.extend(all.iter().map(|it| vec![it.clone()]));
        cuts.push(all);
    }
    for node in &index.tree.nodes {
        let size = index.tree.tokens_in(&node.place).len();
        match &node.syntax {
            Syntax::Expression(Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(it), .. })) => {
                let Range { end, .. } = node.place.range;
                let suffix = Some(node.part(end.saturating_sub(it.suffix().len())..end));
                cuts.extend(suffix.filter(|it| !it.range.is_empty()).map(|it| vec![deleted(it)]));
            }
            Syntax::Expression(it) if size > 1 => {
                cuts.extend(
                    literal(index, node, it).map(|it| vec![(node.place.clone(), it.into())]),
                );
            }
            Syntax::Pattern(Pat::Type(_) | Pat::Rest(_)) => {}
            Syntax::Pattern(_) if size > 1 => cuts.push(vec![(node.place.clone(), "_".into())]),
            Syntax::Block if size > 3 => cuts.push(vec![deleted(inside(&node.place))]),
            Syntax::Signature(it) => cuts.extend(without_result(index, node, &it.output)),
            _ => {}
        }
    }
    cuts.extend(without_shared_results(index));
    cuts.extend(plain_types(index));
    cuts.extend(without_labels(index));
    cuts
}

/// The literal that is likeliest to have the type of `expression`.
fn literal(index: &IndexedTree<'_>, node: &Node, expression: &Expr) -> Option<&'static str> {
    let is_logic = |it: &Expr| match it {
        Expr::Binary(it) => matches!(it.op, BinOp::And(_) | BinOp::Or(_)),
        Expr::Unary(it) => matches!(it.op, UnOp::Not(_)),
        _ => false,
    };
    let parent = index.tree.parent(node)?;
    let compares = |operator: &BinOp| {
        let operator = index.tree.text(&node.place_of(operator));
        ["==", "!=", "<", "<=", ">", ">="].contains(&operator)
    };
    Some(match expression {
        _ if index.follows(&node.place, "while") => "false",
        _ if index.follows(&node.place, "if") => "true",
        _ if is_logic(expression) || parent.expression().is_some_and(is_logic) => "true",
        Expr::Binary(it) if compares(&it.op) => "true",
        // Its value is dropped, so the statement can go as a whole.
        _ if matches!(parent.syntax, Syntax::Statement(Stmt::Expr(_, Some(_)))) => return None,
        Expr::Path(_) if index.with_next(&node.place, "(").is_some() => return None,
        Expr::Range(_) if index.tree.tokens_in(&node.place).len() <= 4 => return None,
        Expr::ForLoop(_) | Expr::While(_) => return None,
        _ if index.follows(&node.place, "in") => "[0]",
        _ => "0",
    })
    .filter(|it| *it != index.tree.text(&node.place))
}

/// A function that gives a plain value, or none.
fn without_result(
    index: &IndexedTree<'_>,
    signature: &Node,
    output: &ReturnType,
) -> Vec<Reduction> {
    let ReturnType::Type(_, ty) = output else { return Vec::new() };
    let function = index.item_around(signature);
    let children = function.into_iter().flat_map(|it| index.tree.children(it));
    let body =
        children.filter(|it| matches!(it.syntax, Syntax::Block)).map(|it| inside(&it.place)).last();
    let no_result = deleted(signature.place_of(output));
    let Some(body) = body else { return vec![vec![no_result]] };
    let value = plain_value(index.tree.text(&signature.place_of(ty))).unwrap_or("todo!()");
    let end = index.tree.tokens_in(&body).last().map_or(body.range.end, |it| it.range().end);
    let mut cuts = vec![
        vec![no_result.clone(), deleted(body.clone())],
        vec![no_result.clone(), (signature.part(end..end), ";".to_owned())],
    ];
    // Without the result's type, that of the last expression may not be inferred.
    let tail = index.tree.nodes.iter().find(|it| {
        matches!(it.syntax, Syntax::Statement(Stmt::Expr(_, None)))
            && it.place.range.end == end
            && it.place.file == body.file
    });
    cuts.extend(tail.map(|it| vec![no_result, deleted(it.place.clone())]));
    if index.tree.tokens_in(&body).len() > if value == "todo!()" { 4 } else { 1 } {
        cuts.push(vec![(body, value.to_owned())]);
    }
    cuts
}

/// A method loses its result in its trait and in the impls together.
fn without_shared_results(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let cuts = index.tree.nodes.iter().filter_map(|node| match &node.syntax {
        Syntax::Signature(it) => {
            Some((&it.ident, without_result(index, node, &it.output).into_iter().next()?))
        }
        _ => None,
    });
    let by_name = cuts.into_group_map().into_iter().sorted_by_key(|(name, _)| *name);
    by_name.map(|(_, cuts)| cuts.concat()).collect()
}

/// Each type becomes `u32`, wherever it is written.
fn plain_types(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let types = index.types().filter(|(node, it)| {
        index.tree.tokens_in(&node.place).len() > 1 && !matches!(it, Type::Infer(_))
    });
    let by_text = types.map(|(node, _)| (index.tree.text(&node.place), node)).into_group_map();
    let alike = by_text.into_iter().sorted_by_key(|(text, _)| *text);
    alike.map(|(_, it)| it.iter().map(|it| (it.place.clone(), "u32".into())).collect()).collect()
}

/// Each label, with the mentions of it.
pub(crate) fn without_labels(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let labels = index.expressions().filter_map(|(_, it)| match it {
        Expr::Block(it) => it.label.as_ref(),
        Expr::ForLoop(it) => it.label.as_ref(),
        Expr::Loop(it) => it.label.as_ref(),
        Expr::While(it) => it.label.as_ref(),
        _ => None,
    });
    let without = |it: &Target| {
        let place = Target::new(&it.file, it.range.start.saturating_sub(1)..it.range.end);
        index.follows(it, "'").then(|| deleted(index.with_next(&place, ":").unwrap_or(place)))
    };
    let mentions = labels.map(|it| index.mentions(&it.name.ident.to_string()));
    mentions.map(|it| it.iter().filter_map(without).collect()).collect()
}

/// The comments in each gap between tokens.
fn comments(index: &IndexedTree<'_>, path: &str, text: &str) -> Vec<Range<usize>> {
    let tokens = index.tree.tokens_in(&Target::new(path, 0..text.len()));
    let ends = [0].into_iter().chain(tokens.iter().map(|it| it.range().end));
    let starts = tokens.iter().map(|it| it.range().start).chain([text.len()]);
    let comments = ends.zip(starts).filter_map(|(start, end)| {
        let gap = text.get(start..end)?;
        Some(end - gap.trim_start().len()..start + gap.trim_end().len())
    });
    let trailing_commas = tokens.iter().tuple_windows();
    let trailing_commas = trailing_commas
        .filter(|(comma, next)| comma.text == "," && next.kind == Kind::Close && next.text == ")");
    comments.chain(trailing_commas.map(|(it, _)| it.range())).collect()
}

/// The stretches of a file that its syntax can do without.
#[derive(Default)]
struct OptionalParts(Vec<Range<usize>>);

impl OptionalParts {
    fn add(&mut self, part: &impl Spanned) {
        self.0.push(part.span().byte_range());
    }

    /// What `whole` has after its `start`.
    fn add_rest(&mut self, start: &impl Spanned, whole: &impl Spanned) {
        self.0.push(start.span().byte_range().end..whole.span().byte_range().end);
    }

    /// Each of `elements` with the separator before it, and the first with the one after it.
    fn add_each<T: Spanned>(&mut self, elements: impl IntoIterator<Item = T>) {
        let ranges = elements.into_iter().map(|it| it.span().byte_range()).collect_vec();
        self.0.extend(ranges.windows(2).map(|it| it[0].end..it[1].end));
        self.0.extend(ranges.windows(2).take(1).map(|it| it[0].start..it[1].start));
    }
}

impl Visit<'_> for OptionalParts {
    fn visit_attribute(&mut self, it: &syn::Attribute) {
        self.add(it);
        if let syn::Meta::List(list) = &it.meta {
            let words = list.tokens.clone().into_iter();
            self.add_each(words.filter(|it| matches!(it, proc_macro2::TokenTree::Ident(_))));
        }
    }

    fn visit_visibility(&mut self, it: &syn::Visibility) {
        self.add(it);
        if let syn::Visibility::Restricted(restricted) = it {
            self.add_rest(&restricted.pub_token, it);
        }
    }

    fn visit_abi(&mut self, it: &syn::Abi) {
        self.add(it);
    }

    fn visit_where_clause(&mut self, it: &syn::WhereClause) {
        self.add(it);
        self.add_each(&it.predicates);
        visit::visit_where_clause(self, it);
    }

    fn visit_type_param(&mut self, it: &syn::TypeParam) {
        self.add_rest(&it.ident, it);
        self.add_each(&it.bounds);
        visit::visit_type_param(self, it);
    }

    fn visit_type_trait_object(&mut self, it: &syn::TypeTraitObject) {
        self.add_each(&it.bounds);
        visit::visit_type_trait_object(self, it);
    }

    fn visit_type_impl_trait(&mut self, it: &syn::TypeImplTrait) {
        self.add_each(&it.bounds);
        visit::visit_type_impl_trait(self, it);
    }

    fn visit_item_trait(&mut self, it: &syn::ItemTrait) {
        if let Some(colon) = &it.colon_token {
            self.0.push(colon.span().byte_range().start..it.supertraits.span().byte_range().end);
        }
        visit::visit_item_trait(self, it);
    }

    fn visit_type_reference(&mut self, it: &syn::TypeReference) {
        it.lifetime.iter().for_each(|it| self.add(it));
        visit::visit_type_reference(self, it);
    }

    fn visit_angle_bracketed_generic_arguments(
        &mut self,
        it: &syn::AngleBracketedGenericArguments,
    ) {
        if it.colon2_token.is_some() {
            self.add(it);
        }
        visit::visit_angle_bracketed_generic_arguments(self, it);
    }

    fn visit_variant(&mut self, it: &syn::Variant) {
        self.add_rest(&it.ident, it);
        visit::visit_variant(self, it);
    }

    fn visit_use_rename(&mut self, it: &syn::UseRename) {
        self.add_rest(&it.ident, it);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Type(it) => self.add_rest(&it.pat, it),
            Pat::Ident(it) => self.add_rest(&it.ident, it),
            Pat::Guard(it) => self.add_rest(&it.pat, it),
            Pat::Struct(it) if it.rest.is_some() => self.add_each(&it.fields),
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::If(it) => self.add_rest(&it.then_branch, it),
            Expr::Closure(it) => self.add(&it.output),
            Expr::Return(it) => self.add_rest(&it.return_token, it),
            Expr::Break(it) => it.expr.iter().for_each(|it| self.add(it)),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}
