//! Where code that uses an item stands, relative to the item.

use astgen_core::{Table, choices};
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse_quote;

use crate::Source;

/// One way to lay out declaring items, referring items and `main`.
#[derive(Clone, Copy, Debug)]
pub struct Containment {
    arrange: fn(&Parts) -> Source,
    declares_in_module: bool,
    refers_from_inside: bool,
    holds: bool,
}

struct Parts {
    declaring: TokenStream,
    referring: TokenStream,
    main: TokenStream,
}

impl Containment {
    /// Everything side by side in the root module.
    pub const SAME_MODULE: Containment = Containment {
        arrange: |Parts { declaring, referring, main }| {
            Source::new(parse_quote!(#declaring #referring fn main() { #main }))
        },
        declares_in_module: false,
        refers_from_inside: true,
        holds: false,
    };

    /// The program. Items of either side must be `pub` to be seen by the other and by `main`.
    pub fn arrange(
        &self,
        declaring: TokenStream,
        referring: TokenStream,
        main: TokenStream,
    ) -> Source {
        (self.arrange)(&Parts { declaring, referring, main })
    }

    /// Whether the declaring items have a parent module.
    pub fn declares_in_module(&self) -> bool {
        self.declares_in_module
    }

    /// Whether the referring items see what the declaring module keeps private.
    pub fn refers_from_inside(&self) -> bool {
        self.refers_from_inside
    }

    /// Whether the referring type has a field of the declaring type.
    pub fn holds(&self) -> bool {
        self.holds
    }
}

/// The dimension `containment`, named for where the referring code is.
pub fn containments() -> Table<Containment> {
    let inside = |arrange| Containment { arrange, ..Containment::SAME_MODULE };
    let outside = |arrange| Containment {
        declares_in_module: true,
        refers_from_inside: false,
        ..inside(arrange)
    };
    choices(
        "containment",
        [
            ("same-module", Containment::SAME_MODULE),
            (
                "child-module",
                inside(|Parts { declaring, referring, main }| {
                    let referring = module(quote!(referring), referring);
                    Source::new(parse_quote!(#declaring #referring fn main() { #main }))
                }),
            ),
            (
                "parent-module",
                outside(|Parts { declaring, referring, main }| {
                    let declaring = module(quote!(declaring), declaring);
                    Source::new(parse_quote!(#declaring #referring fn main() { #main }))
                }),
            ),
            (
                "sibling-module",
                outside(|Parts { declaring, referring, main }| {
                    let declaring = module(quote!(declaring), declaring);
                    let referring = module(quote!(referring), referring);
                    Source::new(parse_quote!(#declaring #referring fn main() { #main }))
                }),
            ),
            (
                "other-file",
                outside(|Parts { declaring, referring, main }| {
                    let root = parse_quote!(mod declaring; use declaring::*; #referring fn main() { #main });
                    Source::new(root)
                        .with_file("declaring.rs", parse_quote!(use crate::*; #declaring))
                }),
            ),
            (
                "in-function",
                inside(|Parts { declaring, referring, main }| {
                    Source::new(parse_quote!(#declaring fn main() { #referring #main }))
                }),
            ),
            (
                "both-in-function",
                inside(|Parts { declaring, referring, main }| {
                    Source::new(parse_quote!(fn main() { #declaring #referring #main }))
                }),
            ),
            ("holder", Containment { holds: true, ..Containment::SAME_MODULE }),
        ],
    )
}

fn module(name: TokenStream, items: &TokenStream) -> TokenStream {
    quote! {
        mod #name { use super::*; #items }
        use #name::*;
    }
}
