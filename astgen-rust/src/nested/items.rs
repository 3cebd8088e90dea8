//! The structure of a program: an item, where it lives, and how its user reaches it. The names are so
//! few that they collide.

use astgen_core::{BoxGen, Gen, choices};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, File, Ident, Item, Path, Visibility, parse_quote};

use crate::Source;

dimension! {
    /// Its name, its definition, and a `u32` that is made by way of the `path` to it.
    fn kinds("kind")[visibility, path] -> (Ident, File, Expr) {
        "function" => { thing } { #visibility fn thing(n: u32) -> u32 { n + 1 } } { #path(1) }
        "function-with-helper" => { thing } {
            #visibility fn thing(n: u32) -> u32 { helper() * n }
            fn helper() -> u32 { 2 }
        } { #path(1) }
        "generic-function" => { thing } { #visibility fn thing<T: Into<u32>>(n: T, _unused: bool) -> (u32, bool) { (n.into(), true) } } { #path::<u8>(1, true).0 }
        "constant" => { THING } { #visibility const THING: u32 = BASE + 1; const BASE: u32 = 1; } { #path * 2 }
        "static" => { THING } { #visibility static THING: bool = true; } { if #path { 1 } else { 2 } }
        "unit-struct" => { Thing } { #visibility struct Thing; impl Thing { pub fn size(&self) -> u32 { 1 } } } { #path.size() }
        "tuple-struct" => { Thing } { #visibility struct Thing(pub u32, pub bool); } { { let made = #path(1, true); let #path(first, _) = made; first + made.0 } }
        "record" => { Thing } { #visibility struct Thing { pub size: u32, pub open: bool } } { { let size = 1; let made = #path { size, open: true }; made.size } }
        "private-field" => { Thing } {
            #visibility struct Thing { pub size: u32, hidden: bool }
            impl Thing { pub fn new() -> Self { Self { size: 1, hidden: true } } pub fn len(&self) -> usize { 1 } }
        } { { let made = #path::new(); let #path { size, .. } = made; size } }
        "generic-struct" => { Thing } {
            #visibility struct Thing<'a, T: Copy = u32, const N: usize = 1> where T: Sized { pub all: &'a [T; N] }
            impl<T: Copy, const N: usize> Thing<'_, T, N> { pub const FIRST: usize = 0; pub fn first(&self) -> T { self.all[Self::FIRST] } }
        } { #path { all: &[1] }.first() }
        "enum" => { Thing } { #visibility enum Thing { Thing, Pair(u32, u32), Named { size: u32 } } } {
            match #path::Pair(1, 2) { #path::Pair(_, size) | #path::Named { size } => size, _ => 0 }
        }
        "alias" => { Thing } { #visibility type Thing<T = Inner> = Option<T>; pub struct Inner; } { { let made: #path = #path::None; made.map_or(1, |_| 2) } }
        "trait" => { Thing } {
            #visibility trait Thing<T = u8> { const BASE: u32 = 1; fn size(&self) -> u32 { <Self as Thing<T>>::BASE } }
            impl Thing for u32 {}
        } { <u32 as #path>::size(&1) }
        "implementor" => { Thing } {
            #[derive(Clone, Default)] #visibility struct Thing(pub Vec<u32>);
            impl From<u32> for Thing { fn from(n: u32) -> Self { Thing(vec![n]) } }
        } { { let made: #path = 1.into(); made.0[0] } }
        "macro" => { thing } {
            macro_rules! thing { ($n:expr) => { $n + $crate::double(1) }; }
            pub(crate) use thing;
        } { #path!(1) * 2 }
        "module" => { thing } { #visibility mod thing { pub fn thing() -> u32 { super::spare() } } } { #path::thing() }
    }

    fn visibilities("visibility")[] -> Visibility {
        "public" => { pub }
        "crate" => { pub(crate) }
        "in-path" => { pub(in crate) }
    }

    /// The user's imports, those in its function, the path that it writes, and a module that passes the
    /// item on. The item is `name` in `module`, which lies at the path `parent`. So does `spare`.
    fn routes("route")[parent, module, name, root] -> (File, File, Path, File) {
        "import" => { use #parent #module::#name; } {} { #name } {}
        "path" => {} {} { #parent #module::#name } {}
        "glob" => { use #parent #module::*; } {} { #name } {}
        "renamed" => { use #parent #module::#name as Known; } {} { Known } {}
        "module" => { use #root #module as place; } {} { place::#name } {}
        "group" => { use #parent #module::{#name, spare}; } {} { #name } {}
        "group-with-self" => { use #parent #module::{self as place, #name}; } {} { #name } {}
        "nested-group" => { use {#parent #module::{{#name}, spare as _}}; } {} { #name } {}
        "separate" => { use #parent #module::spare; use #parent #module::#name; } {} { #name } {}
        "beside-glob" => { use #parent #module::#name; use #parent #module::*; } {} { #name } {}
        "beside-path" => { use #parent #module::#name; } {} { #parent #module::#name } {}
        "unnamed" => { use #parent #module::#name as _; } {} { #parent #module::#name } {}
        "switched" => { #[cfg(all())] use #parent #module::#name; #[cfg(any())] use #parent #module::absent; } {} { #name } {}
        "visible" => { pub(crate) use #parent #module::#name; use #parent #module::spare; } {} { #name } {}
        "in-function" => {} { use #parent #module::#name; } { #name } {}
        "re-export" => { use crate::shop::#name; } {} { #name } { mod shop { pub(crate) use #root #module::#name; } }
        "re-export-renamed" => { use crate::shop::*; } {} { Known } { mod shop { pub(crate) use #root #module::#name as Known; } }
        "re-export-glob" => {} {} { crate::shop::#name } { mod shop { pub(crate) use #root #module::*; } }
        "through-root" => {} {} { crate::Known } { use #root #module::#name as Known; }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Inline,
    File,
    Folder,
}

/// Something else with the item's name.
#[derive(Clone, Copy, PartialEq)]
enum Namesake {
    None,
    /// Beside the item, in the other namespace, with an import of its own.
    OtherNamespace,
    OtherModule,
    /// The module that holds the item.
    Home,
}

/// Programs in which one item is defined in a module, and used from another.
pub fn item_structures() -> BoxGen<Source> {
    use Layout::{File, Folder, Inline};
    let homes = choices(
        "home",
        [
            ("module", (Inline, false)),
            ("file", (File, false)),
            ("folder", (Folder, false)),
            ("nested", (Inline, true)),
            ("nested-file", (File, true)),
        ],
    );
    let users = choices("user", [("root", None), ("module", Some(Inline)), ("file", Some(File))]);
    let starts = choices("start", [("relative", false), ("crate", true)]);
    let namesakes = choices(
        "namesake",
        [
            ("none", Namesake::None),
            ("other-namespace", Namesake::OtherNamespace),
            ("other-module", Namesake::OtherModule),
            ("home", Namesake::Home),
        ],
    );
    let parts = ((kinds(), visibilities(), namesakes), (homes, users, starts), routes());
    let sources = parts.map(
        |((kind, visibility, namesake), ((layout, is_nested), user, is_absolute), route)| {
            let (name, definition, _) = kind.around([&visibility, &quote!(unused)]);
            // In the root, a module of the item's name would clash with an import of the item.
            let is_nested = is_nested || namesake == Namesake::Home;
            let module =
                if namesake == Namesake::Home { name.clone() } else { format_ident!("home") };
            let outer = is_nested.then(|| quote!(outer::));
            let start =
                if is_absolute { Some(quote!(crate::)) } else { user.map(|_| quote!(super::)) };
            let parent = quote!(#start #outer);
            let (imports, local_imports, path, shop) =
                route.around([&parent, &module, &name, &quote!(crate::#outer)]);
            let value = kind.around([&visibility, &path]).2;

            let (beside, near_user, mention) = self::namesake(
                namesake,
                &name,
                &definition,
                &quote!(#parent #module::#name),
                &path,
            );
            let mut files = Vec::new();
            let folder = if is_nested { "outer/" } else { "" };
            let home = declare(
                &module,
                folder,
                layout,
                quote!(#definition #beside pub fn spare() -> u32 { 3 }),
                &mut files,
            );
            let home = if is_nested { quote!(mod outer { #home }) } else { home };
            let function =
                quote!(#imports #near_user pub fn user() -> u32 { #local_imports #mention #value });
            let (user, call) = match user {
                None => (function, quote!(user())),
                Some(layout) => (
                    declare(&format_ident!("client"), "", layout, function, &mut files),
                    quote!(client::user()),
                ),
            };
            let root = Source::new(parse_quote!(#home #shop #user fn main() { observe(&#call); }));
            files.into_iter().fold(root, |source, (path, file)| source.with_file(&path, file))
        },
    );
    sources.boxed()
}

/// What stands beside the item, beside its user, and at the start of the user's body.
fn namesake(
    namesake: Namesake,
    name: &Ident,
    definition: &File,
    full_path: &TokenStream,
    path: &Path,
) -> (TokenStream, TokenStream, TokenStream) {
    match (namesake, &definition.items[0]) {
        (Namesake::OtherModule, _) => {
            (quote!(), quote!(mod other { pub fn #name() {} }), quote!(other::#name();))
        }
        (Namesake::OtherNamespace, Item::Fn(_) | Item::Const(_) | Item::Static(_)) => (
            quote!(pub mod #name { pub struct Part; }),
            quote!(use #full_path::Part;),
            quote!(let _ = Part;),
        ),
        // The import of a macro would also import its namesake.
        (Namesake::OtherNamespace, Item::Macro(_)) => Default::default(),
        // A unit struct or a tuple struct is in both namespaces.
        (Namesake::OtherNamespace, Item::Struct(it)) if it.semi_token.is_some() => {
            Default::default()
        }
        (Namesake::OtherNamespace, _) => (quote!(pub fn #name() {}), quote!(), quote!(#path();)),
        _ => Default::default(),
    }
}

/// The declaration of the module `name`, whose parent's files lie in `folder`.
fn declare(
    name: &Ident,
    folder: &str,
    layout: Layout,
    items: TokenStream,
    files: &mut Vec<(String, File)>,
) -> TokenStream {
    let path = match layout {
        Layout::Inline => return quote!(pub mod #name { #items }),
        Layout::File => format!("{folder}{name}.rs"),
        Layout::Folder => format!("{folder}{name}/mod.rs"),
    };
    files.push((path, parse_quote!(#items)));
    quote!(pub mod #name;)
}
