//! Where a refactoring is asked for in code that was not generated.

use std::{collections::HashMap, ops::Range};

use astgen_core::{Program, Request, Target};
use astgen_rust::syntax::{edit_macro_arguments, lex, names, unraw};
use itertools::Itertools;
use syn::{
    Expr, Ident,
    spanned::Spanned,
    visit::{self, Visit},
};

use Site::*;

/// A kind of place in a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    // Selections.
    Item,
    Statement,
    Expression,
    Type,
    // A cursor on a name.
    Callee,
    MacroName,
    TypeName,
    Alias,
    Field,
    Function,
    Label,
    Lifetime,
    Local,
    Macro,
    Method,
    Module,
    Parameter,
    TypeDefinition,
    TypeParameter,
    Value,
    Variant,
    /// A cursor on this word or sign.
    Token(&'static str),
}

/// What to ask of `refactoring` at the `wanted` sites of the file `path`. With `None`, it is asked
/// for everywhere.
pub(crate) fn requests(
    refactoring: &str,
    wanted: Option<&[Site]>,
    program: &Program,
    path: &str,
) -> Vec<Request> {
    let Some(wanted) = wanted else {
        return everywhere(program, path)
            .into_iter()
            .map(|it| Request::new(refactoring, it))
            .collect();
    };
    let text = program.file(path).unwrap_or_default();
    let tokens = lex(text).into_iter().flatten().filter_map(|token| {
        Some((
            *wanted.iter().find(|it| matches!(it, Token(word) if *word == token.text))?,
            token.range(),
        ))
    });
    // Skip calls of functions that the program does not define: the body of another crate's
    // function seldom compiles outside that crate.
    let is_own = |name: &str| program.files().any(|(_, text)| text.contains(&format!("fn {name}")));
    let taken = names(program);
    let sites = found(text).into_iter().filter(|(site, _)| wanted.contains(site)).chain(tokens);
    let requests = sites.filter_map(|(site, range)| {
        let name = text.get(range.clone())?;
        let request = Request::new(refactoring, target(path, site, range));
        match site {
            Callee if !is_own(name) => None,
            _ if !request.is_rename() => Some(request),
            _ if name == "main" => None,
            _ => Some(request.with_new_name(fresh_name(name, |it| taken.contains(it))?)),
        }
    });
    requests.unique().collect()
}

/// A cursor at each token, and a selection of each item, statement, expression and type.
pub(crate) fn everywhere(program: &Program, path: &str) -> Vec<Target> {
    let text = program.file(path).unwrap_or_default();
    let cursors = lex(text).into_iter().flatten().map(|it| Target::cursor(path, it.range().start));
    let selections = found(text).into_iter().map(|(site, range)| target(path, site, range));
    cursors.chain(selections).unique().collect()
}

/// [`everywhere`], in each file of `program`.
pub(crate) fn everywhere_in(program: &Program) -> Vec<Target> {
    program.files().flat_map(|(path, _)| everywhere(program, path)).collect()
}

/// [`everywhere_in`], and a selection of each two statements or items that follow one another.
pub(crate) fn everywhere_and_pairs(program: &Program) -> Vec<Target> {
    let mut targets = everywhere_in(program);
    for (path, text) in program.files() {
        let ranges = found(text).into_iter().filter(|(site, _)| matches!(site, Item | Statement));
        let ends: HashMap<_, _> = ranges.map(|(_, range)| (range.start, range.end)).collect();
        for (&start, &end) in ends.iter().sorted() {
            let next = text.len() - text[end..].trim_start().len();
            targets.extend(ends.get(&next).map(|&end| Target::new(path, start..end)));
        }
    }
    targets
}

fn target(path: &str, site: Site, range: Range<usize>) -> Target {
    match site {
        Item | Statement | Expression | Type => Target::new(path, range),
        _ => Target::cursor(path, range.start),
    }
}

/// A name in the style of `old` that is not taken.
fn fresh_name(old: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let old = unraw(old);
    let suffix = match (old.contains(char::is_lowercase), old.starts_with(char::is_uppercase)) {
        (false, true) if old.len() > 1 => "_RENAMED",
        (_, true) => "Renamed",
        _ => "_renamed",
    };
    (1..)
        .map(|times| format!("{old}{}", suffix.repeat(times)))
        .find(|it| !is_taken(it.trim_start_matches('\'')))
}

fn found(text: &str) -> Vec<(Site, Range<usize>)> {
    let mut sites = SiteFinder(Vec::new());
    syn::parse_file(text).iter().for_each(|file| sites.visit_file(file));
    sites.0
}

struct SiteFinder(Vec<(Site, Range<usize>)>);

/// For each kind of node, the sort of site that it is and the part of it that marks the place.
macro_rules! sites {
    ($($visit:ident($node:ident: $syntax:ident) => $site:expr, $place:expr;)+) => {
        impl Visit<'_> for SiteFinder {
            $(fn $visit(&mut self, $node: &syn::$syntax) {
                self.0.extend($place.map(|place| ($site, Spanned::span(place).byte_range())));
                visit::$visit(self, $node);
            })+

            // Attributes are skipped, or the text of each doc comment would count as an expression.
            fn visit_attribute(&mut self, _: &syn::Attribute) {}

            fn visit_macro(&mut self, call: &syn::Macro) {
                self.0.extend(last(&call.path).map(|name| (MacroName, name.span().byte_range())));
                edit_macro_arguments(&mut call.clone(), &mut |argument| self.visit_expr(argument));
            }
        }
    };
}

sites! {
    visit_item(it: Item) => Item, Some(it);
    visit_stmt(it: Stmt) => Statement, Some(it);
    visit_expr(it: Expr) => Expression, Some(it);
    visit_type(it: Type) => Type, Some(it);
    visit_expr_call(it: ExprCall) => Callee, callee(it);
    visit_expr_method_call(it: ExprMethodCall) => Callee, Some(&it.method);
    visit_type_path(it: TypePath) => TypeName, last(&it.path);
    visit_item_type(it: ItemType) => Alias, Some(&it.ident);
    visit_field(it: Field) => Field, it.ident.as_ref();
    visit_item_fn(it: ItemFn) => Function, Some(&it.sig.ident);
    visit_label(it: Label) => Label, Some(&it.name);
    visit_lifetime_param(it: LifetimeParam) => Lifetime, Some(&it.lifetime);
    visit_pat_ident(it: PatIdent) => Local, Some(&it.ident).filter(|it| !it.to_string().starts_with(char::is_uppercase));
    visit_fn_arg(it: FnArg) => Parameter, parameter(it);
    visit_item_macro(it: ItemMacro) => Macro, it.ident.as_ref();
    visit_impl_item_fn(it: ImplItemFn) => Method, Some(&it.sig.ident);
    visit_trait_item_fn(it: TraitItemFn) => Method, Some(&it.sig.ident);
    visit_item_mod(it: ItemMod) => Module, Some(&it.ident);
    visit_item_struct(it: ItemStruct) => TypeDefinition, Some(&it.ident);
    visit_item_enum(it: ItemEnum) => TypeDefinition, Some(&it.ident);
    visit_item_trait(it: ItemTrait) => TypeDefinition, Some(&it.ident);
    visit_type_param(it: TypeParam) => TypeParameter, Some(&it.ident);
    visit_item_const(it: ItemConst) => Value, Some(&it.ident).filter(|it| *it != "_");
    visit_item_static(it: ItemStatic) => Value, Some(&it.ident);
    visit_variant(it: Variant) => Variant, Some(&it.ident);
}

fn last(path: &syn::Path) -> Option<&Ident> {
    path.segments.last().map(|segment| &segment.ident)
}

fn callee(call: &syn::ExprCall) -> Option<&Ident> {
    let Expr::Path(callee) = &*call.func else { return None };
    last(&callee.path)
}

fn parameter(argument: &syn::FnArg) -> Option<&Ident> {
    let syn::FnArg::Typed(typed) = argument else { return None };
    let syn::Pat::Ident(binding) = &*typed.pat else { return None };
    Some(&binding.ident)
}
