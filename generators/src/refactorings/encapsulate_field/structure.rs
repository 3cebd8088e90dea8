//! What an encapsulated field looks like.

use astgen_core::{Case, Program, Structure};
use astgen_rust::syntax::{Kind, Token, edit_macro_arguments, flatten, lex, name_at, parse, unraw};
use itertools::Itertools;
use quote::ToTokens;
use syn::{
    FieldValue, Macro, Pat, PatStruct, PatTupleStruct, Visibility,
    spanned::Spanned,
    visit_mut::{self, VisitMut},
};

use super::accessors;
use crate::declarations::{Declarations, DeclaredField, Method};

const DIRECT_USE: &str = "the field is still used directly";

pub(super) fn check(case: &Case, after: &Program) -> Structure {
    let (Some(old), Some(files)) = (Declarations::of(&case.program), parse(after)) else {
        return Structure::Holds;
    };
    let new = Declarations::in_files(&files);
    let accessors = accessors(&old, &new);
    let Some(position) = encapsulated(case, &old, &accessors) else {
        return Structure::Wrong("no accessor of the field was added".to_owned());
    };
    if !keeps_declarations(&old, &new, position) {
        return Structure::Wrong("a declaration changed, beyond the field's visibility".to_owned());
    }
    let declared = match flaw(&old.fields[position], &new.fields[position], &accessors) {
        Some(flaw) => Structure::Wrong(flaw.to_owned()),
        None => Structure::Holds,
    };
    match probe(after, files, &new.fields[position], &accessors) {
        Some(program) => Structure::Probe {
            program,
            complaint: DIRECT_USE.to_owned(),
            otherwise: Box::new(declared),
        },
        None => declared,
    }
}

/// The position of the targeted field among `old`'s, if it has an accessor.
fn encapsulated(case: &Case, old: &Declarations, accessors: &[&Method]) -> Option<usize> {
    let target = &case.request.target;
    let declared = old.field_at(target);
    old.fields.iter().enumerate().position(|(position, field)| {
        let is_target = declared
            .map_or(name_at(&case.program, target) == Some(&field.member), |it| it == position);
        let owns = |accessor: &Method| {
            field.owner.is_some_and(|owner| old.structs[owner].ident == accessor.owner)
        };
        is_target && accessors.iter().any(|accessor| owns(accessor) && touches(accessor, field))
    })
}

fn touches(accessor: &Method, field: &DeclaredField) -> bool {
    accesses(&flatten(accessor.syntax.block.to_token_stream()), &field.member).next().is_some()
}

/// The tokens that follow a dot and are `member`, of whatever type.
fn accesses<'t>(tokens: &'t [Token], member: &'t str) -> impl Iterator<Item = &'t Token> {
    tokens.iter().tuple_windows().filter_map(move |(dot, name, next)| {
        // The `0.1` of `a.0.1` is one token.
        let is_member = unraw(&name.text).split('.').any(|part| part == member);
        let is_call = name.kind == Kind::Word && next.text == "(";
        (dot.text == "." && is_member && !is_call).then_some(name)
    })
}

fn keeps_declarations(old: &Declarations, new: &Declarations, position: usize) -> bool {
    let fields = |declarations: &Declarations| {
        let mut fields = declarations
            .fields
            .iter()
            .map(|field| (field.owner, field.syntax.clone()))
            .collect_vec();
        if let Some((_, field)) = fields.get_mut(position) {
            field.vis = Visibility::Inherited;
        }
        fields
    };
    let headers = |it: &Declarations| {
        it.structs
            .iter()
            .map(|it| (it.attrs.clone(), it.vis.clone(), it.ident.clone()))
            .collect_vec()
    };
    fields(old) == fields(new)
        && headers(old) == headers(new)
        && old.methods.iter().all(|method| new.methods.iter().any(|kept| kept.is_same(method)))
}

fn flaw(old: &DeclaredField, new: &DeclaredField, accessors: &[&Method]) -> Option<&'static str> {
    let mutates = |accessor: &Method| {
        accessor
            .syntax
            .sig
            .receiver()
            .is_some_and(|it| it.to_token_stream().to_string().contains("mut"))
    };
    Some(if !accessors.iter().all(|accessor| touches(accessor, new)) {
        "a method was added that does not touch the field"
    } else if accessors.iter().map(|accessor| mutates(accessor)).all_equal() {
        "the field can only be read, or only be written"
    } else if new.syntax.vis != Visibility::Inherited {
        "the field is not private"
    } else if accessors.iter().any(|accessor| accessor.syntax.vis != old.syntax.vis) {
        "an accessor is not as visible as the field was"
    } else {
        return None;
    })
}

/// `after`, parsed as `files`, with the field deprecated, which rustc reports at each use outside the accessors and
/// struct literals. `None` if the text leaves no doubt, or if the lint would mislead.
fn probe(
    after: &Program,
    files: Vec<(&str, syn::File)>,
    field: &DeclaredField,
    accessors: &[&Method],
) -> Option<Program> {
    const ALLOW: &str = "#[allow(deprecated)] ";
    let deprecated = format!("#[deprecated = {DIRECT_USE:?}] ");
    let (mut probe, mut doubtful) = (after.clone(), false);
    for (path, mut file) in files {
        let mut text = after.file(path)?.to_owned();
        let own = accessors
            .iter()
            .filter(|it| it.file == path)
            .map(|it| it.syntax.span().byte_range())
            .collect_vec();
        let mut uses = Uses { field, literals: Vec::new(), in_pattern: false, ignored: false };
        uses.visit_file_mut(&mut file);
        if uses.ignored {
            return None;
        }
        let is_outside =
            |name: &Token| !own.iter().any(|accessor| accessor.contains(&name.range().start));
        doubtful |= uses.in_pattern || accesses(&lex(&text)?, &field.member).any(is_outside);

        let allowed =
            own.iter().map(|accessor| accessor.start).chain(uses.literals).map(|at| (at, ALLOW));
        let declaration = (field.file == path)
            .then(|| (field.syntax.span().byte_range().start, deprecated.as_str()));
        for (at, attribute) in allowed.chain(declaration).sorted().rev() {
            text.insert_str(at, attribute);
        }
        if path == after.root() {
            text.insert_str(0, "#![deny(deprecated)]\n");
        }
        probe.set_file(path, text);
    }
    doubtful.then_some(probe)
}

/// Finds, by name alone, the literals and patterns that may mention the field.
struct Uses<'f> {
    field: &'f DeclaredField,
    literals: Vec<usize>,
    in_pattern: bool,
    /// Whether a pattern has `_` for it, which is no use but which the lint reports.
    ignored: bool,
}

impl Uses<'_> {
    fn is_field(&self, member: &syn::Member) -> bool {
        unraw(&member.to_token_stream().to_string()) == self.field.member
    }

    fn pattern(&mut self, pattern: &Pat) {
        self.ignored |= matches!(pattern, Pat::Wild(_));
        self.in_pattern |= !matches!(pattern, Pat::Rest(_));
    }
}

impl VisitMut for Uses<'_> {
    fn visit_field_value_mut(&mut self, entry: &mut FieldValue) {
        if self.is_field(&entry.member) {
            self.literals.push(entry.span().byte_range().start);
        }
        visit_mut::visit_field_value_mut(self, entry);
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut PatStruct) {
        if let Some(entry) = pattern.fields.iter().find(|entry| self.is_field(&entry.member)) {
            self.pattern(&entry.pat);
        }
        visit_mut::visit_pat_struct_mut(self, pattern);
    }

    fn visit_pat_tuple_struct_mut(&mut self, pattern: &mut PatTupleStruct) {
        if let Some(entry) =
            self.field.member.parse().ok().and_then(|position| pattern.elems.iter().nth(position))
        {
            self.pattern(entry);
        }
        visit_mut::visit_pat_tuple_struct_mut(self, pattern);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
    }
}
