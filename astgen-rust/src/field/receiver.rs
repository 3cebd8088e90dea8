use astgen_core::{Table, choices};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, parse_quote};

/// What stands before the dot in an access to a field.
#[derive(Clone, Copy, Debug)]
pub struct Receiver {
    /// Its arguments are the function's own receiver and the place that has the struct's type.
    pub(super) build: fn(&Expr, &Expr) -> Built,
    pub(super) storage: Storage,
}

pub(super) struct Built {
    pub(super) before: TokenStream,
    pub(super) receiver: Expr,
    /// The place that has the struct's type, for patterns.
    pub(super) whole: Expr,
    /// Shows a value that the caller of the function cannot see.
    pub(super) after: TokenStream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    /// The function's own receiver or parameter.
    Given,
    /// Behind a reference in a variable.
    Borrowed,
    /// In a variable.
    Local,
    Boxed,
    /// Behind a reference that is worked out anew at each mention.
    Computed,
    Temporary,
}

impl Receiver {
    /// `self`, or the parameter that stands in for it.
    const SELF: Receiver = Receiver {
        build: |given, whole| Built { whole: whole.clone(), ..plain(given.clone()) },
        storage: Storage::Given,
    };

    /// Whether the struct is dropped at the end of the statement, unless `let` extends its life.
    pub fn is_temporary(&self) -> bool {
        self.storage == Storage::Temporary
    }
}

/// The dimension `receiver`.
pub fn receivers() -> Table<Receiver> {
    let receiver = |storage, build| Receiver { build, storage };
    choices(
        "receiver",
        [
            ("self", Receiver::SELF),
            (
                "local",
                receiver(Storage::Local, |_, _| Built {
                    before: quote!(let mut local = Owner::new();),
                    after: quote!(local.show();),
                    ..plain(parse_quote!(local))
                }),
            ),
            (
                "reference",
                receiver(Storage::Borrowed, |_, whole| Built {
                    before: quote!(let borrowed = &mut #whole;),
                    ..pointer(parse_quote!(borrowed))
                }),
            ),
            (
                "call",
                receiver(Storage::Computed, |_, whole| {
                    pointer(parse_quote!(trace("receiver", &mut #whole)))
                }),
            ),
            ("temporary", receiver(Storage::Temporary, |_, _| plain(parse_quote!(Owner::new())))),
            (
                "box",
                receiver(Storage::Boxed, |_, _| Built {
                    before: quote!(let mut boxed = Box::new(Owner::new());),
                    after: quote!(boxed.show();),
                    ..pointer(parse_quote!(boxed))
                }),
            ),
        ],
    )
}

fn plain(receiver: Expr) -> Built {
    Built { before: quote!(), whole: receiver.clone(), receiver, after: quote!() }
}

fn pointer(receiver: Expr) -> Built {
    Built { whole: parse_quote!(*#receiver), ..plain(receiver) }
}
