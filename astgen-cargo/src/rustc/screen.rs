//! Decides whether a program means the same as a module of a batch, and rewrites it so that it
//! does. Any doubt sends it to be built alone, which costs only time.

mod impls;

use std::ops::Range;

use astgen_core::Program;
use astgen_rust::syntax::{has_tests, unraw};
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Item;

use super::{
    outline::{self, ParsedFile, PlainFunction, TopItem},
    sharing::SharedItems,
};

/// Stands for the path of a program's module until that is known.
const HOME: &str = "__case_home";

/// Words through which a program could affect the whole crate or the linker, or could notice that
/// it is in a batch. A panic's hook sees its place, and its payload may quote a rewritten path.
const CRATE_WIDE: &[&str] = &[
    "Backtrace",
    "Location",
    "TypeId",
    "args",
    "args_os",
    "asm",
    "current_exe",
    "downcast",
    "downcast_mut",
    "downcast_ref",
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
    "set_hook",
    "type_id",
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

/// A part of a file, and what takes its place.
pub(super) type Replacement = (Range<usize>, String);

/// A program that can be a module of a batch.
pub(super) struct BatchModule<'p> {
    program: &'p Program,
    /// For each file.
    edits: Vec<Vec<Replacement>>,
    main: PlainFunction,
    parts: Vec<TopItem<'p>>,
}

/// Why a program cannot be a module of a batch.
#[derive(Debug)]
pub(super) enum NotBatchable {
    /// It is one file, and does not seem to parse.
    Syntax,
    Doubt,
}

pub(super) fn as_module(program: &Program) -> Result<BatchModule<'_>, NotBatchable> {
    // Tests need a build of their own.
    if has_tests(program) {
        return Err(NotBatchable::Doubt);
    }
    let (mut trees, mut edits, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    let mut in_macros = MacroWords::default();
    for (path, text) in program.files() {
        // Paths start at the crate root in 2015. A byte order mark and a shebang have to come first.
        let has_prefix =
            text.starts_with('\u{feff}') || (text.starts_with("#!") && !text.starts_with("#!["));
        if program.edition() == "2015"
            || program.root().contains('/')
            || has_prefix
            || text.contains("__case")
        {
            return Err(NotBatchable::Doubt);
        }
        let unparsed = |_| {
            if program.files().nth(1).is_none() {
                NotBatchable::Syntax
            } else {
                NotBatchable::Doubt
            }
        };
        let tokens: TokenStream = text.parse().map_err(syn::Error::from).map_err(unparsed)?;
        let parsed: ParsedFile = syn::parse2(tokens.clone()).map_err(unparsed)?;

        let mut scan = BatchRewriter { edits: Vec::new(), in_macros: &mut in_macros };
        let context = TokenContext { depth: depth(program, path), macro_use: MacroUse::None };
        scan.tokens(tokens, context).ok_or(NotBatchable::Doubt)?;
        edits.push(scan.edits);
        if path == program.root() {
            parts = outline::parts(text, &parsed);
        }
        trees.push(parsed.file);
    }
    // Another file may implement the root's types, or call its `main`.
    parts.retain(|_| trees.len() == 1);
    let macros_may_implement = in_macros.has_impl && in_macros.has_for;
    let main =
        plain_main(&trees[0]).filter(|_| !macros_may_implement && impls::stay_inside(&trees));
    Ok(BatchModule { program, edits, main: main.ok_or(NotBatchable::Doubt)?, parts })
}

impl<'p> BatchModule<'p> {
    /// The items that it could share.
    pub(super) fn parts(&self) -> &[TopItem<'p>] {
        &self.parts
    }

    /// Each path with its text, as the module `crate::<home>` that leaves `share` to its container.
    pub(super) fn files(
        &self,
        home: &str,
        share: &SharedItems<'_>,
    ) -> impl Iterator<Item = (&'p str, String)> {
        self.program.files().zip(&self.edits).map(move |((path, text), edits)| {
            let (mut text, mut edits) = (text.to_owned(), edits.clone());
            if path == self.program.root() {
                edits.retain(|(range, _)| !share.covers(range.start));
                edits.extend(share.edits().chain(widen(&self.main).filter(|_| !share.has_main())));
            }
            edits.sort_by_key(|(range, _)| (range.start, range.end));
            for (range, replacement) in edits.into_iter().rev() {
                text.replace_range(range, &replacement.replace(HOME, home));
            }
            (path, text)
        })
    }
}

/// Lets the batch call a function at a program's root. All of the program could see it already.
pub(super) fn widen(function: &PlainFunction) -> Option<Replacement> {
    function.private_at.map(|at| (at..at, "pub(crate) ".to_owned()))
}

/// How many modules lie between the file and the root.
fn depth(program: &Program, path: &str) -> usize {
    if path == program.root() { 0 } else { path.trim_end_matches("/mod.rs").split('/').count() }
}

/// The rules for `main` hold only at the crate root, and its result decides the exit status.
fn plain_main(root: &syn::File) -> Option<PlainFunction> {
    let main = root.items.iter().find_map(|item| match item {
        Item::Fn(function) if function.sig.ident == "main" => outline::plain(function),
        _ => None,
    });
    main.filter(|it| it.parameters.is_empty() && it.result.is_empty())
}

#[derive(Default)]
struct MacroWords {
    has_impl: bool,
    has_for: bool,
}

#[derive(Clone, Copy)]
struct TokenContext {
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

struct BatchRewriter<'a> {
    edits: Vec<Replacement>,
    in_macros: &'a mut MacroWords,
}

impl BatchRewriter<'_> {
    fn tokens(&mut self, stream: TokenStream, context: TokenContext) -> Option<()> {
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
                    let mut inner = TokenContext { depth: context.depth - climbed, ..context };
                    match (near(-3), near(-2), near(-1)) {
                        (_, "#", "!") if !is_harmless_inner_attribute(group.stream()) => {
                            return None;
                        }
                        (_, _, "#") if is_placing_attribute(group.stream()) => return None,
                        (_, _, "pub")
                            if group.stream().to_string() == "crate"
                                && context.macro_use != MacroUse::Tokens =>
                        {
                            self.edits
                                .push((group.span().byte_range(), format!("(in crate::{HOME})")));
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
                // `use crate::{self}` is an error that a longer path would mend.
                (_, "crate") if trees.get(at + 3).is_some_and(imports_self) => return None,
                (_, "crate")
                    if near(1) == ":"
                        && near(2) == ":"
                        && context.macro_use != MacroUse::Tokens =>
                {
                    self.edits.push((tree.span().byte_range(), format!("crate::{HOME}")));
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
                // It may be called under another name, or by a macro that is given its name.
                (_, word)
                    if CRATE_WIDE_MACROS.contains(&word)
                        && (matches!(near(1), "!" | "as")
                            || near(-2) == ":"
                            || context.macro_use == MacroUse::Tokens) =>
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

fn imports_self(tree: &TokenTree) -> bool {
    match tree {
        TokenTree::Group(group) => {
            let trees = group.stream().into_iter().collect_vec();
            trees.split(|it| text(it) == ",").any(|entry| entry.first().is_some_and(imports_self))
        }
        _ => text(tree) == "self",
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

    /// If these were built alone, results would stay right and only get slow, so this has its own test.
    #[test]
    fn what_generators_and_engines_write_stays_in_the_batch() {
        for items in [
            "pub(crate) struct S; mod m { use super::*; pub(super) fn f() -> crate::S { S } }",
            "macro_rules! m { () => { $crate::main() } } fn f() { if !(crate::g()) { println!(\"{}\", crate::g()) } }",
            "struct S; impl std::ops::Deref for S {} trait T {} impl<U> T for U {}",
            "#![deny(deprecated)] use std::fmt::Debug; struct S; impl Debug for S {}",
        ] {
            let program = Program::new("main.rs", format!("{items} fn main() {{}}"), "2021");
            assert!(as_module(&program).is_ok(), "{items}");
        }
    }
}
