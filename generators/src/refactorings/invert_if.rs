//! The condition of an `if` is negated, and its branches swap places.
//!
//! ```text
//! $0if n < 2 { f(n) } else { g() }    ->  if n >= 2 { g() } else { f(n) }
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, branch::branches, cursor, expression::conditions, operand, remarks,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::in_place,
    programs::function_body::in_plain_function, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("invert-if")
        .with_sites(&[Site::Token("if")])
        .with_sources(two_branches())
        .with_structure(ExpectedEdit::local().keeps("if").check())
        .with_inverse(in_place("invert-if"))
}

fn two_branches() -> impl Gen<Item = Source> {
    let chained = choices("chain", [("alone", false), ("after-else", true)]);
    in_plain_function(
        (conditions(), branches(), chained, remarks()),
        |(condition, branch, chained, remark)| {
            let (keyword, condition, branch) =
                (cursor(quote!(if)), operand(condition), branch.around([&quote!(n), &remark]));
            let before = chained.then(|| quote!(if n == 2 { observe(&"two"); } else));
            Body::new(quote!(#before #keyword #condition { #branch } else { observe(&"else"); }))
        },
    )
}
