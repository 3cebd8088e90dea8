//! A method or another member of an impl or a trait gets a new name.
//!
//! ```text
//! struct S;  impl S { fn $0old(&self) {} }  S.old();
//! ->  struct S;  impl S { fn new(&self) {} }  S.new();
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Source, Tag, Tagged,
    binding::new_names,
    cursor,
    macros::wrappers,
    member::{member_owners, members},
};
use quote::quote;

use crate::{
    entry::Entry,
    programs::{function_body::in_plain_function, members::member_use},
    renames::{rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-method";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, methods(), new_names());
    rename_entry(NAME).with_sites(&[Site::Method]).with_cases(cases)
}

fn methods() -> impl Gen<Item = Source> {
    let owned = members().dependent(|member| {
        member_owners().only(|owner| owner.is(Tag::Inherent) || !member.is(Tag::Inherent))
    });
    in_plain_function((owned, wrappers()), |((member, owner), wrapper)| {
        let ((declared, _), (plain, used)) =
            (member.around([&cursor(quote!(member))]), member.around([&quote!(member)]));
        let owner = owner.around([&declared, &plain]);
        member_use(wrapper.around([&used]), quote!(Part), quote!(Part))
            .with_items(quote!(#[derive(Clone, Copy)] struct Part; #owner))
    })
}
