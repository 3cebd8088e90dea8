//! Decides whether a program means the same as a module of a batch, and rewrites it so that it
//! does. Any doubt sends it to be built alone, which costs only time.

mod impls;

use std::ops::Range;

use astgen_core::Program;
use astgen_rust::syntax::unraw;
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Item, ReturnType};

/// The function that the batch calls in place of `main`, which is private.
pub(super) const ENTRY: &str = "__astgen_main";

/// Words that reach the whole crate, the linker, or the program's own name or place.
const CRATE_WIDE: &[&str] = &[
    "Backtrace",
    "Location",
    "TypeId",
    "args",
    "args_os",
    "asm",
    "current_exe",
    "export_name",
    "extern",
    "global_allocator",
    "global_asm",
    "include",
    "include_bytes",
    "include_str",
    "link_section",
    "macro_export",
    "module_path",
    "naked_asm",
    "no_mangle",
    "panic_handler",
    "type_name",
    "type_name_of_val",
];
/// Macros of that kind whose names are also ordinary words.
const CRATE_WIDE_MACROS: &[&str] = &["column", "env", "file", "line", "option_env"];
/// Macros that take their arguments as code, so a longer path in them changes nothing.
const TRANSPARENT_MACROS: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "format",
    "matches",
    "print",
    "println",
    "vec",
    "write",
    "writeln",
];

/// `program` as the module `crate::<module>`, or `None` if it has to be built alone.
pub(super) fn as_module(program: &Program, module: &str) -> Option<Program> {
    let mut rewritten = program.clone();
    let mut trees = Vec::new();
    let mut in_macros = MacroWords::default();
    for (path, text) in program.files() {
        // Paths start at the crate root in 2015, and a byte order mark would shift the edits.
        if program.edition() == "2015" || text.starts_with('\u{feff}') || text.contains("__case") {
            return None;
        }
        let tokens: TokenStream = text.parse().ok()?;
        trees.push(syn::parse2::<syn::File>(tokens.clone()).ok()?);

        let mut scan = Scan { module, edits: Vec::new(), in_macros: &mut in_macros };
        scan.tokens(tokens, Context { depth: depth(program, path), macro_use: MacroUse::None })?;
        let mut text = text.to_owned();
        for (range, replacement) in scan.edits.into_iter().rev() {
            text.replace_range(range, &replacement);
        }
        if path == program.root() {
            text.push_str(&format!("\npub(crate) fn {ENTRY}() {{ main() }}\n"));
        }
        rewritten.set_file(path, text);
    }
    let macros_may_implement = in_macros.has_impl && in_macros.has_for;
    (has_plain_main(&trees[0]) && !macros_may_implement && impls::stay_inside(&trees))
        .then_some(rewritten)
}

/// How many modules lie between the file and the root.
fn depth(program: &Program, path: &str) -> usize {
    if path == program.root() { 0 } else { path.trim_end_matches("/mod.rs").split('/').count() }
}

/// The rules for `main` hold only at the crate root, and its result decides the exit status.
fn has_plain_main(root: &syn::File) -> bool {
    root.items.iter().any(|item| {
        let Item::Fn(function) = item else { return false };
        let signature = &function.sig;
        signature.ident == "main"
            && function
                .attrs
                .iter()
                .all(|it| it.path().is_ident("doc") || it.path().is_ident("allow"))
            && signature.generics == syn::Generics::default()
            && signature.inputs.is_empty()
            && signature.output == ReturnType::Default
            && signature.asyncness.is_none()
            && signature.safety == syn::Safety::Default
    })
}

#[derive(Default)]
struct MacroWords {
    has_impl: bool,
    has_for: bool,
}

#[derive(Clone, Copy)]
struct Context {
    depth: usize,
    macro_use: MacroUse,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MacroUse {
    None,
    /// The arguments of one of the `TRANSPARENT_MACROS`.
    Code,
    /// A definition, whose tokens may end up in any module.
    Definition,
    /// Arguments that a macro may take apart.
    Tokens,
}

struct Scan<'a> {
    module: &'a str,
    edits: Vec<(Range<usize>, String)>,
    in_macros: &'a mut MacroWords,
}

impl Scan<'_> {
    fn tokens(&mut self, stream: TokenStream, context: Context) -> Option<()> {
        let trees = stream.into_iter().collect_vec();
        let texts = trees.iter().map(text).collect_vec();
        // The text of the token that stands `offset` places after token `at`.
        let near = |at: usize, offset: isize| {
            at.checked_add_signed(offset).and_then(|at| texts.get(at)).map_or("", String::as_str)
        };
        let mut climbed = 0;
        for (at, tree) in trees.iter().enumerate() {
            let near = |offset| near(at, offset);
            match (tree, near(0)) {
                (TokenTree::Group(group), _) => {
                    let mut inner = Context { depth: context.depth - climbed, ..context };
                    match (near(-3), near(-2), near(-1)) {
                        (_, "#", "!") if !is_harmless_inner_attribute(group.stream()) => {
                            return None;
                        }
                        (_, _, "#") if is_placing_attribute(group.stream()) => return None,
                        (_, _, "pub")
                            if group.stream().to_string() == "crate"
                                && context.macro_use != MacroUse::Tokens =>
                        {
                            self.edits.push((
                                group.span().byte_range(),
                                format!("(in crate::{})", self.module),
                            ));
                            continue;
                        }
                        (_, "mod", _) if group.delimiter() == Delimiter::Brace => inner.depth += 1,
                        ("macro_rules", "!", name) if TRANSPARENT_MACROS.contains(&name) => {
                            return None;
                        }
                        ("macro_rules", "!", _) => {
                            inner.macro_use = inner.macro_use.max(MacroUse::Definition)
                        }
                        (_, name, "!") if TRANSPARENT_MACROS.contains(&name) => {
                            inner.macro_use = inner.macro_use.max(MacroUse::Code);
                        }
                        (_, name, "!") if is_macro_name(name) => inner.macro_use = MacroUse::Tokens,
                        _ => {}
                    }
                    self.tokens(group.stream(), inner)?;
                }
                (_, "crate")
                    if near(1) == ":"
                        && near(2) == ":"
                        && context.macro_use != MacroUse::Tokens =>
                {
                    self.edits.push((tree.span().byte_range(), format!("crate::{}", self.module)));
                }
                (_, "crate") => return None,
                (_, "super")
                    if climbed >= context.depth || context.macro_use >= MacroUse::Definition =>
                {
                    return None;
                }
                (_, "super") => climbed += 1,
                (_, "impl") if context.macro_use != MacroUse::None => {
                    self.in_macros.has_impl = true
                }
                (_, "for") if context.macro_use != MacroUse::None => self.in_macros.has_for = true,
                (_, word) if CRATE_WIDE.contains(&word) => return None,
                (_, word)
                    if CRATE_WIDE_MACROS.contains(&word) && (near(1) == "!" || near(-2) == ":") =>
                {
                    return None;
                }
                _ => {}
            }
            if !matches!(near(0), "super" | ":") {
                climbed = 0;
            }
        }
        Some(())
    }
}

fn text(tree: &TokenTree) -> String {
    match tree {
        TokenTree::Ident(word) => unraw(&word.to_string()).to_owned(),
        TokenTree::Punct(punctuation) => punctuation.to_string(),
        TokenTree::Group(_) | TokenTree::Literal(_) => String::new(),
    }
}

/// Whether `name!(..)` is a macro call, and not `if !(..)` or `a && !(..)`.
fn is_macro_name(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_ok()
}

fn is_harmless_inner_attribute(attribute: TokenStream) -> bool {
    let attribute = attribute.to_string().replace(' ', "");
    attribute.starts_with("allow(")
        || attribute.starts_with("doc=")
        || attribute == "deny(deprecated)"
}

fn is_placing_attribute(attribute: TokenStream) -> bool {
    attribute
        .into_iter()
        .next()
        .is_some_and(|name| matches!(text(&name).as_str(), "path" | "cfg_attr" | "used"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Building alone is always right, so the tests of results cannot see this go slow.
    #[test]
    fn what_generators_and_engines_write_stays_in_the_batch() {
        for items in [
            "pub(crate) struct S; mod m { use super::*; pub(super) fn f() -> crate::S { S } }",
            "macro_rules! m { () => { $crate::main() } } fn f() { if !(crate::g()) { println!(\"{}\", crate::g()) } }",
            "struct S; impl std::ops::Deref for S {} trait T {} impl<U> T for U {}",
            "#![deny(deprecated)] use std::fmt::Debug; struct S; impl Debug for S {}",
        ] {
            let program = Program::new("main.rs", format!("{items} fn main() {{}}"), "2021");
            assert!(as_module(&program, "m").is_some(), "{items}");
        }
    }
}
