//! A literal's values must stay with their fields when the fields lose their names.
//!
//! ```text
//! struct $0S { a: u8, b: u8 }  S { b: 2, a: 1 }    ->  struct S(u8, u8);  S(2, 1)
//! ```

use astgen_core::{Case, Program, Structure};
use itertools::Itertools;
use syn::{Expr, Fields, Ident, ItemStruct, Variant, visit::Visit};

use syn::spanned::Spanned;

use super::ExpectedEdit;
use crate::syntax_index::{SyntaxIndex, words};

/// Checks that no value went to another field, and then checks `expected`.
pub(crate) fn keeping_field_values(
    expected: ExpectedEdit,
) -> impl Fn(&Case, &Program) -> Structure + Send + Sync {
    let check = expected.check();
    move |case, after| {
        if swaps_values(case, after) {
            return Structure::Wrong("a value went to another field".to_owned());
        }
        // Converting a struct that has no fields adds and removes no `:`.
        if target_has_no_fields(case) { Structure::Holds } else { check(case, after) }
    }
}

fn target_has_no_fields(case: &Case) -> bool {
    struct FieldsAt {
        cursor: usize,
        count: Option<usize>,
    }
    impl FieldsAt {
        fn note(&mut self, node: &impl Spanned, fields: &syn::Fields) {
            let range = node.span().byte_range();
            if (range.start..=range.end).contains(&self.cursor) {
                self.count = Some(fields.len());
            }
        }
    }
    impl Visit<'_> for FieldsAt {
        fn visit_item_struct(&mut self, it: &syn::ItemStruct) {
            self.note(it, &it.fields);
        }

        fn visit_variant(&mut self, it: &syn::Variant) {
            self.note(it, &it.fields);
        }
    }
    let target = &case.request.target;
    let mut fields = FieldsAt { cursor: target.range.start, count: None };
    let text = case.program.file(&target.file).unwrap_or_default();
    syn::parse_file(text).iter().for_each(|file| fields.visit_file(file));
    fields.count == Some(0)
}

/// Whether the result has the values of one of the input's literals, only in another order than
/// that of the declaration.
fn swaps_values(case: &Case, after: &Program) -> bool {
    let mut field_names = FieldNames::default();
    let text = case.program.file(&case.request.target.file).unwrap_or_default();
    syn::parse_file(text).iter().for_each(|file| field_names.visit_file(file));
    let calls = SyntaxIndex::of_target_file(case, after).expressions.into_iter().filter_map(|it| {
        let Expr::Call(call) = it else { return None };
        Some((words(&call.func), call.args.iter().map(words).collect_vec()))
    });
    let calls = calls.collect_vec();

    let required = SyntaxIndex::of_input(case).expressions.into_iter().filter_map(|it| {
        let Expr::Struct(literal) = it else { return None };
        let name = &literal.path.segments.last()?.ident;
        let (_, fields) = field_names.0.iter().filter(|it| it.0 == *name).exactly_one().ok()?;
        let value = |field| literal.fields.iter().find(|it| words(&it.member) == words(field));
        let values = fields.iter().map(|field| Some(words(&value(field)?.expr)));
        Some((words(&literal.path), values.collect::<Option<Vec<_>>>()?))
    });
    required.filter(|it| !calls.contains(it)).any(|(path, values)| {
        calls.iter().any(|it| it.0 == path && it.1.iter().sorted().eq(values.iter().sorted()))
    })
}

/// Each struct and variant, with its fields' names in order.
#[derive(Default)]
struct FieldNames(Vec<(Ident, Vec<Ident>)>);

impl FieldNames {
    fn add(&mut self, name: &Ident, fields: &Fields) {
        self.0.push((name.clone(), fields.iter().filter_map(|it| it.ident.clone()).collect()));
    }
}

impl Visit<'_> for FieldNames {
    fn visit_item_struct(&mut self, item: &ItemStruct) {
        self.add(&item.ident, &item.fields);
    }

    fn visit_variant(&mut self, variant: &Variant) {
        self.add(&variant.ident, &variant.fields);
    }
}
