//! A row of a dimension: Rust syntax with holes.

use std::fmt;

use astgen_core::Table;
use proc_macro2::TokenStream;
use quote::{ToTokens, TokenStreamExt};
use syn::parse::{Parse, ParseStream};

use crate::{Tagged, Tags};

/// A table of pieces that each have `N` holes and build a `T`.
pub type Dimension<T, const N: usize> = Table<Piece<T, N>>;

/// Builds the syntax `T` around `N` fragments.
pub struct Piece<T, const N: usize> {
    build: fn([&dyn ToTokens; N]) -> T,
    tags: Tags,
}

impl<T, const N: usize> Piece<T, N> {
    /// A piece with `tags`.
    pub const fn new(tags: Tags, build: fn([&dyn ToTokens; N]) -> T) -> Self {
        Piece { build, tags }
    }

    /// Fills the holes, in the order in which the dimension names them.
    pub fn around(&self, holes: [&dyn ToTokens; N]) -> T {
        (self.build)(holes)
    }
}

impl<T> Piece<T, 0> {
    /// The syntax of a piece without holes.
    pub fn get(&self) -> T {
        self.around([])
    }
}

impl<T: ToTokens> ToTokens for Piece<T, 0> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.get().to_tokens(tokens);
    }
}

impl<T, const N: usize> Clone for Piece<T, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const N: usize> Copy for Piece<T, N> {}

impl<T, const N: usize> fmt::Debug for Piece<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piece").field("tags", &self.tags).finish_non_exhaustive()
    }
}

impl<T, const N: usize> Tagged for Piece<T, N> {
    fn tags(&self) -> Tags {
        self.tags
    }
}

/// Statements or items, as they stand in a block.
#[derive(Clone, Debug, Default)]
pub struct Stmts(pub Vec<syn::Stmt>);

impl Parse for Stmts {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        syn::Block::parse_within(input).map(Stmts)
    }
}

impl ToTokens for Stmts {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.0);
    }
}

/// Defines a function that returns a [`Dimension`]. A row is a name, its [`Tag`](crate::Tag)s if
/// any, and Rust syntax in braces: one pair for each part of the type.
///
/// The square brackets name the holes, and are `[]` if there are none. Each value is a [`Piece`],
/// which threads can share, unlike a `syn` tree. [`Piece::around`] fills its holes and builds the
/// tree. Without holes [`Piece::get`] does, or the piece goes into `quote!` as it is.
///
/// ```
/// use astgen_core::Gen;
/// use astgen_rust::{dimension, quote::quote, syn::{Expr, Type}};
///
/// dimension! {
///     /// What is done to a number.
///     pub fn changes("change")[number] -> Expr {
///         "none" => { #number }
///         "doubled" [Int] => { 2 * #number }
///     }
///
///     /// A type, and a value of it.
///     pub fn typed("type")[] -> (Type, Expr) {
///         "integer" => { u8 } { 1 }
///     }
/// }
///
/// let doubled = changes().nth(1)?.unwrap().around([&quote!(n)]);
/// assert_eq!(quote!(#doubled).to_string(), "2 * n");
/// let (ty, value) = typed().nth(0)?.unwrap().get();
/// assert_eq!(quote!(#value as #ty).to_string(), "1 as u8");
/// # Ok::<(), astgen_core::GenError>(())
/// ```
#[macro_export]
macro_rules! dimension {
    ($(
        $(#[$doc:meta])*
        $visibility:vis fn $function:ident($dimension:literal) $holes:tt -> $syntax:ty {
            $($name:literal $([$($tag:ident),+])? => $({ $($part:tt)* })+)+
        }
    )+) => {$(
        $(#[$doc])*
        #[allow(unused_variables, unused_parens)]
        $visibility fn $function() -> $crate::Dimension<$syntax, { $crate::dimension!(@count $holes) }> {
            $crate::__choices($dimension, [$((
                $name,
                $crate::Piece::new(
                    const { $crate::Tags::of(&[$($($crate::Tag::$tag),+)?]) },
                    |$holes| ($($crate::syn::parse_quote!($($part)*)),+),
                ),
            )),+])
        }
    )+};
    (@count [$($hole:ident),*]) => { <[&str]>::len(&[$(stringify!($hole)),*]) };
}
