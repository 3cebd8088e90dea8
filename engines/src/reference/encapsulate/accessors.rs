//! The accessors' names and text.

use std::collections::HashSet;

use itertools::Itertools;
use ra_ap_hir::{Field, Name, Struct, Type};
use ra_ap_ide::{Edition, FileRange};
use ra_ap_syntax::{
    AstNode, SyntaxKind, SyntaxNode,
    ast::{self, HasGenericParams, HasName, edit::IndentLevel},
};

use super::{Refusal, Replacement, place};
use crate::{
    reference::mention::{unraw, written_at},
    workspace::Sema,
};

pub(super) struct Accessors {
    pub(super) getter: String,
    pub(super) mutable: String,
    /// `None` if the field has no size, and so cannot be passed.
    pub(super) setter: Option<String>,
    parameter: String,
    member: String,
    owner: ast::Struct,
    owner_place: FileRange,
    field: SyntaxNode,
    ty: ast::Type,
}

impl Accessors {
    pub(super) fn plan<'db>(
        sema: &Sema<'db>,
        edition: Edition,
        nodes: &[SyntaxNode],
        accesses: &[ast::FieldExpr],
        owner: Struct,
        field: Field,
    ) -> Result<Accessors, Refusal> {
        let generated = || "a macro declares the struct".to_owned();
        let source = sema
            .source(owner)
            .filter(|source| !source.file_id.is_macro())
            .ok_or_else(generated)?
            .value;
        let declaration = sema.source(field).ok_or_else(generated)?.value.syntax().clone();
        let ty = declaration.children().find_map(ast::Type::cast).ok_or("the field has no type")?;
        if owner.ty(sema.db).is_packed(sema.db) {
            return Err("the struct is packed, so an accessor cannot lend the field".to_owned());
        }

        // A new method must neither hide one that is called nor be hidden by one.
        let mut taken: HashSet<_> = nodes.iter().filter_map(callable_name).collect();
        let mut receivers: Vec<(SyntaxNode, Type<'db>)> =
            vec![(source.syntax().clone(), owner.ty(sema.db))];
        receivers.extend(
            accesses
                .iter()
                .filter_map(|it| Some((it.syntax().clone(), place::type_of(sema, &it.expr()?)?))),
        );
        let is_method = |name: &str| {
            receivers.iter().any(|(node, ty)| {
                let name = Name::new_root(name);
                let found = sema
                    .scope(node)
                    .and_then(|it| ty.iterate_method_candidates(sema.db, &it, Some(&name), Some));
                found.is_some()
            })
        };
        let mut free = |preferred: &[String]| {
            let numbered = (2..).map(|n| format!("{}_{n}", preferred[0]));
            let mut names = preferred.iter().cloned().chain(numbered);
            let name =
                names.find(|name| !taken.contains(name) && !is_method(name)).unwrap_or_default();
            taken.insert(name.clone());
            Name::new_root(&name).display(sema.db, edition).to_string()
        };

        let member = field.name(sema.db);
        let is_positional = member.as_tuple_index().is_some();
        let stem = format!("{}{}", if is_positional { "field_" } else { "" }, member.as_str());
        let field_type = field.ty(sema.db);
        let has_no_size = field_type.is_slice()
            || field_type.is_str()
            || field_type.as_dyn_trait().is_some()
            || (field_type.as_type_param(sema.db).is_some()
                && source.to_string().contains("?Sized"));
        Ok(Accessors {
            getter: free(&[stem.clone(), format!("get_{stem}")]),
            mutable: free(&[format!("{stem}_mut")]),
            setter: (!has_no_size).then(|| free(&[format!("set_{stem}")])),
            parameter: free(&["value".to_owned()]),
            member: member.display(sema.db, edition).to_string(),
            owner_place: written_at(sema, source.syntax()).ok_or_else(generated)?,
            owner: source,
            field: declaration,
            ty,
        })
    }

    /// Adds the accessors, as visible as the field was, and makes the field private.
    pub(super) fn declare(&self) -> Vec<Replacement> {
        let Accessors { getter, mutable, parameter, member, ty, .. } = self;
        let visibility = self.field.children().find_map(ast::Visibility::cast);
        let lent = if matches!(ty, ast::Type::DynTraitType(_)) {
            format!("({ty})")
        } else {
            ty.to_string()
        };
        let methods = [
            Some((format!("{getter}(&self) -> &{lent}"), format!("&self.{member}"))),
            Some((format!("{mutable}(&mut self) -> &mut {lent}"), format!("&mut self.{member}"))),
            self.setter.as_ref().map(|setter| {
                (
                    format!("{setter}(&mut self, {parameter}: {ty})"),
                    format!("self.{member} = {parameter};"),
                )
            }),
        ];
        let keyword =
            visibility.as_ref().map_or("fn".to_owned(), |visibility| format!("{visibility} fn"));
        let methods = methods
            .into_iter()
            .flatten()
            .map(|(head, body)| format!("    {keyword} {head} {{\n        {body}\n    }}"));
        let block = format!("{} {{\n{}\n}}", self.header(), methods.format("\n\n"));
        let indent = IndentLevel::from_node(self.owner.syntax());
        let block = block
            .lines()
            .map(|line| if line.is_empty() { String::new() } else { format!("{indent}{line}") })
            .join("\n");

        let mut edits = vec![Replacement::after(self.owner_place, format!("\n\n{block}"))];
        if let Some(visibility) = visibility {
            let space = visibility
                .syntax()
                .next_sibling_or_token()
                .filter(|it| it.kind() == SyntaxKind::WHITESPACE);
            let range = visibility.syntax().text_range();
            let range = space.map_or(range, |space| range.cover(space.text_range()));
            edits.push(Replacement::replace(FileRange { range, ..self.owner_place }, ""));
        }
        edits
    }

    /// `impl<T: Bound> Owner<T> where ..`, under the conditions of the struct and the field.
    fn header(&self) -> String {
        let attributes = [self.owner.syntax(), &self.field]
            .into_iter()
            .flat_map(|it| it.children())
            .filter_map(ast::Attr::cast);
        let conditions =
            attributes.map(|it| format!("{it}\n")).filter(|it| it.starts_with("#[cfg(")).join("");
        let parameters = self
            .owner
            .generic_param_list()
            .into_iter()
            .flat_map(|list| list.generic_params())
            .collect_vec();
        let list = |text: fn(&SyntaxNode) -> String| match parameters.as_slice() {
            [] => String::new(),
            _ => format!("<{}>", parameters.iter().map(|it| text(it.syntax())).join(", ")),
        };
        let declared = list(|parameter| {
            let without_default =
                parameter.children_with_tokens().take_while(|it| it.kind() != SyntaxKind::EQ);
            without_default.map(|it| it.to_string()).join("").trim_end().to_owned()
        });
        let used = list(|parameter| {
            parameter
                .children()
                .filter(|it| matches!(it.kind(), SyntaxKind::NAME | SyntaxKind::LIFETIME))
                .join("")
        });
        let name = self.owner.name().map(|name| name.to_string()).unwrap_or_default();
        let bounds =
            self.owner.where_clause().map(|bounds| format!(" {bounds}")).unwrap_or_default();
        format!("{conditions}impl{declared} {name}{used}{bounds}")
    }
}

/// A name that a method or a parameter of the same name could collide with.
fn callable_name(node: &SyntaxNode) -> Option<String> {
    use SyntaxKind::{CONST, FN, METHOD_CALL_EXPR, NAME, NAME_REF, STATIC, STRUCT, VARIANT};
    let name = node.children().find(|it| matches!(it.kind(), NAME | NAME_REF))?;
    matches!(node.kind(), CONST | FN | METHOD_CALL_EXPR | STATIC | STRUCT | VARIANT)
        .then(|| unraw(&name.to_string()).to_owned())
}
