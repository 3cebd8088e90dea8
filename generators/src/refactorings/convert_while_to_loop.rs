//! A `while` loop becomes a `loop` that starts with a conditional `break`.
//!
//! ```text
//! $0while m < 3 { m += 1; }    ->  loop { if m >= 3 { break; } m += 1; }
//! ```

use astgen_core::Gen;
use astgen_rust::{Body, Source, cursor, expression::conditions, operand, remarks};
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    expected_edit::ExpectedEdit,
    programs::{function_body::in_plain_function, loops::labelled_bodies},
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("convert-while-to-loop")
        .with_sites(&[Site::Token("while")])
        .lending_sites_to("convert-while")
        .with_sources(while_loops())
        .with_structure(ExpectedEdit::local().fewer("while").more("loop").check())
}

fn while_loops() -> impl Gen<Item = Source> {
    in_plain_function(
        (conditions(), labelled_bodies(), remarks()),
        |(condition, (body, label), remark)| {
            let (keyword, condition, body) =
                (cursor(quote!(while)), operand(condition), body.around([&quote!(n), &remark]));
            Body::new(
                quote!(let mut n = n; #remark #label #keyword #condition { n += 1; if n > 3 { break; } #body }),
            )
        },
    )
}
