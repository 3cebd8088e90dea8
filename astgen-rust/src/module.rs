//! Modules, paths and imports.

use proc_macro2::TokenStream;
use syn::{Expr, File, Path};

dimension! {
    /// Where public `items` stand, and the path by which the root reaches the one called `name`.
    pub fn routes("route")[items, name] -> (File, Path) {
        "direct" => { #items } { #name }
        "crate" => { #items } { crate::#name }
        "qualified" => { mod far { use super::*; #items } } { far::#name }
        "imported" => { mod far { use super::*; #items } use far::#name; } { #name }
        "grouped" => { mod far { use super::*; #items } use far::{self as near, #name}; } { #name }
        "aliased" => { mod far { use super::*; #items } use far::#name as Alias; } { Alias }
        "glob" => { mod far { use super::*; #items } use far::*; } { #name }
        "re-exported" => { mod far { mod farther { use crate::*; #items } pub use farther::#name; } } { far::#name }
        "imported-by-macro" => { mod far { use super::*; #items } tokens! { use far::#name; } } { #name }
    }

    /// Private items, and an expression of type `u32` that uses them.
    pub fn items("item")[remark] -> (File, Expr) {
        "function" => { fn moved() -> u32 { #remark let one = 1; one } } { moved() }
        "two-functions" => { fn moved() -> u32 { helper() } #remark fn helper() -> u32 { 1 } } { moved() }
        "struct" => { struct Moved { #remark size: u32 } } { Moved { size: 1 }.size }
        "tuple-struct" => { struct Moved(u32); } { Moved(1).0 }
        "union" => { union Moved { size: u32 } } { unsafe { Moved { size: 1 }.size } }
        "enum" => { enum Moved { First = 1 } } { Moved::First as u32 }
        "constant" => { const MOVED: u32 = 1; } { MOVED }
        "static" => { static MOVED: u32 = 1; } { MOVED }
        "alias" => { type Moved = u32; } { Moved::MIN }
        "impl" => { struct Moved; impl Moved { const SIZE: u32 = 1; fn size(&self) -> u32 { 2 } } } { Moved.size() + Moved::SIZE }
        "trait" => { trait Moved { fn moved(&self) -> u32 { 1 } } impl Moved for u8 {} } { 1u8.moved() }
        "derive" => { #[derive(Default)] struct Moved { size: u32 } } { Moved::default().size }
        "macro" => { macro_rules! moved { () => { 1u32 }; } } { moved!() }
        "macro-call" => { tokens! { fn moved() -> u32 { 1 } } } { moved() }
        "module" => { mod moved { pub(super) fn size() -> u32 { super::double(1) } } } { moved::size() }
        "import" => { use std::cmp::max; fn moved() -> u32 { max(1, 2) } } { moved() + max(3, 4) }
        "outer-function" => { fn moved() -> u32 { double(LIMIT) } } { moved() }
        "outer-type" => { fn moved() -> Point { Point { x: 1, y: 2 } } } { moved().x }
        "outer-in-macro" => { fn moved() -> u32 { same!(double(1)) } } { moved() }
        "self-path" => { fn moved() -> u32 { self::double(1) } } { self::moved() }
        "raw-name" => { fn r#move() -> u32 { 1 } } { r#move() }
        "multi-line-text" => { const MOVED: &str = "first
            second"; } { MOVED.len() as u32 }
    }

    /// What is around a module that is `declared`, and the path of that module.
    pub fn nestings("nesting")[declared, name] -> (File, Path) {
        "root" => { #declared } { #name }
        "nested" => { mod outer { use super::*; #declared } } { outer::#name }
        "twice-nested" => { mod outer { pub mod middle { use crate::*; #declared } } } { outer::middle::#name }
        "in-raw-module" => { mod r#type { use super::*; #declared } } { r#type::#name }
        "imported-as-self" => { mod outer { use super::*; #declared } use outer::#name::{self}; } { #name }
        "aliased" => { #declared use self::#name as alias; } { alias }
        "restricted" => { #declared mod sibling { pub(in crate) use super::#name as seen; } } { sibling::seen }
    }

    /// What follows `shelf::` in an import of the function `name`, and an expression of type `u32`
    /// that uses the import.
    pub fn import_trees("import")[name, alias] -> (TokenStream, Expr) {
        "name" => { #name } { #name() }
        "alias" => { #name as #alias } { #alias() }
        "nested" => { inner::#name } { #name() }
        "group" => { {#name, inner::#name as #alias} } { #name() + #alias() }
        "module" => { inner as #alias } { #alias::#name() }
        "self" => { inner::{self as #alias} } { #alias::#name() }
        "self-and-name" => { inner::{self as #alias, #name} } { #alias::#name() + #name() }
        "glob" => { * } { #name() }
        "trait" => { Counted as _ } { n.counted() }
    }

    /// How an import starts, up to `shelf`.
    pub fn import_roots("root")[] -> TokenStream {
        "relative" => { shelf }
        "crate" => { crate::shelf }
        "self" => { self::shelf }
    }

    /// What stands before `use`.
    pub fn import_prefixes("prefix")[] -> TokenStream {
        "none" => {}
        "visibility" => { pub(crate) }
        "attribute" => { #[allow(unused)] }
        "condition" => { #[cfg(not(windows))] }
        "comment" => { #[comment = " keep this"] }
    }
}
