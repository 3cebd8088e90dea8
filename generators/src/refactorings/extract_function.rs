//! The selected expression or statements become a function, and a call takes their place.
//!
//! ```text
//! f($0n + 1$0);    ->  f(fun_name(n));  fn fun_name(n: u32) -> u32 { n + 1 }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged,
    expression::{expressions, positions_for},
    remarks, select,
    statement::{enclosures, statements},
};
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    expected_edit::ExpectedEdit,
    inverses::at_fresh_name,
    programs::{expressions::selected_expression, function_body::in_any_function},
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("extract-function")
        .with_sites(&[Site::Statement, Site::Expression])
        .with_sources(selections())
        .with_structure(ExpectedEdit::local().more("fn").check())
        .with_inverse(at_fresh_name("inline-call"))
}

fn selections() -> impl Gen<Item = Source> {
    let expression = selected_expression(expressions()).labelled("selection", "expression");
    expression.chain(selected_statements().labelled("selection", "statements"))
}

/// Statements, and a later use of what they declare.
fn selected_statements() -> impl Gen<Item = Source> {
    let pieces = statements().dependent(|statement| {
        let uses = positions_for(&[Tag::Int, Tag::Name])
            .only(|it| it.goes_with(statement))
            .named("later-use");
        (if statement.is(Tag::Defines) { uses } else { uses.simplest() }, enclosures(), remarks())
    });
    in_any_function(pieces, |(statement, (later, enclosure, remark))| {
        let selected = select(statement.around([&remark]));
        let later = statement.is(Tag::Defines).then(|| later.around([&quote!(local)]));
        Body::new(enclosure.around([&quote!(observe(&n); #selected #later observe(&"after");)]))
    })
}
