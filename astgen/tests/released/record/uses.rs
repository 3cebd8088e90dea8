//! Writes a use of each export, which compiles for as long as a user's program would.
//!
//! ```text
//! pub fn file(&self, path: &str) -> Option<&str>
//! fn f<'this>(a0: &'this Program, a1: &str) -> Option<&'this str> { <Program>::file(a0, a1) }
//! ```

use std::{collections::BTreeSet, fs};

use itertools::Itertools;
use rustdoc_types::{
    Attribute, Enum, Function, Generics, Id, Impl, Item, ItemEnum, StructKind, Trait, Type,
    VariantKind,
};

use crate::{
    library::Library,
    syntax::{Printer, angled, join, named},
};

/// The traits that the compiler implements and a program can depend on. It has unstable ones too.
const AUTO_TRAITS: [&str; 2] = ["Send", "Sync"];
const UNSTABLE_TRAITS: [&str; 2] = ["StructuralPartialEq", "TrivialClone"];

/// A line of Rust for each use.
pub(crate) fn all(library: &Library) -> BTreeSet<String> {
    let mut lines = BTreeSet::from_iter(library.paths.iter().map(|it| format!("use {it} as _;")));
    for krate in &library.crates {
        let printer = Printer { library, krate, self_type: "This", elided: "'_" };
        for item in krate.index.values().filter(|item| item.crate_id == 0) {
            let uses = match (&item.inner, library.exported_path(krate, item.id)) {
                (ItemEnum::Impl(block), _) => of_impl(printer, block),
                (_, Some(path)) => of_item(printer, item, path),
                _ => Vec::new(),
            };
            lines.extend(uses.into_iter().map(|(subject, code)| match code {
                Some(code) => format!("const _: () = {{ {code} }};"),
                None => format!("// Needs a name that is not exported: {subject}"),
            }));
        }
    }
    lines
}

/// What is used, and the code that uses it.
type Use = (String, Option<String>);

fn of_item(printer: Printer<'_>, item: &Item, path: &str) -> Vec<Use> {
    let code = match &item.inner {
        ItemEnum::Function(function) => {
            call(printer, Header::default(), function, path).map(|code| with_holes(code, item))
        }
        ItemEnum::Constant { type_, .. } => read(printer, Header::default(), type_, path),
        ItemEnum::TypeAlias(alias) => printer.ty(&alias.type_).and_then(|target| {
            let signature = format!("(it: {}) -> {target}", applied(path, &alias.generics));
            Some(Header::default().with(printer, &alias.generics)?.function(&signature, "it"))
        }),
        ItemEnum::Struct(it) => {
            let arm = arm(printer, item, path, &it.kind);
            arm.and_then(|arm| matching(printer, path, &it.generics, &arm))
        }
        ItemEnum::Enum(it) => of_enum(printer, item, it, path),
        ItemEnum::Trait(it) => return of_trait(printer, it, path),
        _ => return Vec::new(),
    };
    vec![(path.to_owned(), code)]
}

/// rustdoc prints the number of holes that `dimension!` computes as `{ _ }`, so this counts them in
/// the source: `fn name("dimension")[first, second]`.
fn with_holes(code: String, function: &Item) -> String {
    const UNKNOWN: &str = "{ _ }";
    if !code.contains(UNKNOWN) {
        return code;
    }
    let file = astgen_xtask::root().join(&function.span.as_ref().unwrap().filename);
    let source = fs::read_to_string(file).unwrap();
    let (_, declaration) = source.split_once(&format!("fn {}(\"", name(function))).unwrap();
    let holes = declaration.split(['[', ']']).nth(1).unwrap();
    code.replace(UNKNOWN, &holes.split_terminator(',').count().to_string())
}

fn of_enum(printer: Printer<'_>, item: &Item, it: &Enum, path: &str) -> Option<String> {
    let mut arms = join(&it.variants, "\n    ", |id| {
        let variant = &printer.krate.index[id];
        let ItemEnum::Variant(inner) = &variant.inner else { unreachable!() };
        let kind = match inner.kind.clone() {
            VariantKind::Plain => StructKind::Unit,
            VariantKind::Tuple(fields) => StructKind::Tuple(fields),
            VariantKind::Struct { fields, has_stripped_fields } => {
                StructKind::Plain { fields, has_stripped_fields }
            }
        };
        arm(printer, variant, &format!("{path}::{}", name(variant)), &kind)
    })?;
    if it.has_stripped_variants || item.attrs.contains(&Attribute::NonExhaustive) {
        arms += "\n    _ => {}";
    }
    matching(printer, path, &it.generics, &format!("\n    {arms}\n"))
}

fn matching(printer: Printer<'_>, path: &str, generics: &Generics, arms: &str) -> Option<String> {
    let signature = format!("(it: &{})", applied(path, generics));
    let header = Header::default().with(printer, generics)?;
    Some(header.function(&signature, &format!("match it {{ {arms} }}")))
}

/// A match arm that states each field's type. It has `..` only where a user's would need it.
fn arm(printer: Printer<'_>, item: &Item, path: &str, kind: &StructKind) -> Option<String> {
    let (fields, has_private): (Vec<Id>, _) = match kind {
        StructKind::Unit => (Vec::new(), false),
        StructKind::Tuple(fields) => {
            (fields.iter().flatten().copied().collect(), fields.contains(&None))
        }
        StructKind::Plain { fields, has_stripped_fields } => (fields.clone(), *has_stripped_fields),
    };
    let fields = fields.iter().map(|id| &printer.krate.index[id]).collect_vec();
    let bindings = fields.iter().map(|field| format!("{0}: a_{0}, ", name(field))).join("");
    let pattern = match kind {
        _ if has_private || item.attrs.contains(&Attribute::NonExhaustive) => {
            format!("{path} {{ {bindings}.. }}")
        }
        StructKind::Unit => path.to_owned(),
        StructKind::Tuple(_) => {
            format!("{path}({})", fields.iter().map(|it| format!("a_{}", name(it))).join(", "))
        }
        StructKind::Plain { .. } => format!("{path} {{ {bindings}}}"),
    };
    // A reference would be coerced through `Deref`, and a pointer is not.
    let checks = fields.iter().filter_map(|field| {
        let ItemEnum::StructField(ty) = &field.inner else { unreachable!() };
        Some(format!("let _: *const {} = &raw const *a_{}; ", printer.ty(ty)?, name(field)))
    });
    Some(format!("{pattern} => {{ {}}}", checks.collect::<String>()))
}

/// Calls each method, and implements the trait with only what it requires.
fn of_trait(printer: Printer<'_>, it: &Trait, path: &str) -> Vec<Use> {
    assert!(it.generics.params.is_empty(), "cannot use the generic trait {path}");
    let (mut uses, mut required, mut types) = (Vec::new(), Vec::new(), Vec::new());
    for member in it.items.iter().map(|id| &printer.krate.index[id]) {
        match &member.inner {
            ItemEnum::Function(function) => {
                let callee = format!("<This as {path}>::{}", name(member));
                let parameters = vec![format!("This: {path} + ?Sized")];
                let header = Header { parameters, ..Header::default() };
                uses.push((callee.clone(), call(printer, header, function, &callee)));
                required.extend((!function.has_body).then(|| method(printer, member, function)));
            }
            ItemEnum::AssocType { .. } => {
                types.push(format!("{} = ()", name(member)));
                required.push(Some(format!("type {} = ();", name(member))));
            }
            other => panic!("cannot use {other:?} of {path}"),
        }
    }
    let implementation = join(required, "\n    ", |it| it)
        .map(|members| format!("struct Mine; impl {path} for Mine {{\n    {members}\n}}"));
    uses.push((format!("impl {path}"), implementation));
    if it.is_dyn_compatible {
        uses.push((path.to_owned(), Some(format!("fn f(_: &dyn {path}{}) {{}}", angled(types)))));
    }
    uses
}

fn method(printer: Printer<'_>, member: &Item, function: &Function) -> Option<String> {
    let printer = Printer { self_type: "Self", ..printer };
    let inputs = join(&function.sig.inputs, ", ", |(name, ty)| {
        Some(format!("{}: {}", if name == "self" { name } else { "_" }, printer.ty(ty)?))
    })?;
    let signature = format!("({inputs}){}", printer.output(function.sig.output.as_ref())?);
    let header = Header::default().with(printer, &function.generics)?;
    Some(header.named_function(name(member), &signature, "loop {}"))
}

fn of_impl(printer: Printer<'_>, block: &Impl) -> Vec<Use> {
    let is_exported = |id| printer.library.exported_path(printer.krate, id).is_some();
    let is_relevant = matches!(&block.for_, Type::ResolvedPath(it) if is_exported(it.id))
        || block.trait_.as_ref().is_some_and(|it| is_exported(it.id));
    let self_type = printer.ty(&block.for_).filter(|_| is_relevant && block.blanket_impl.is_none());
    let Some(self_type) = &self_type else { return Vec::new() };
    let printer = Printer { self_type, ..printer };
    let header = || Header::default().with(printer, &block.generics);
    let members = block.items.iter().filter_map(|id| printer.krate.index.get(id));

    let Some(implemented) = &block.trait_ else {
        let of_member = |member: &Item| {
            let path = format!("<{self_type}>::{}", name(member));
            let code = header().and_then(|header| match &member.inner {
                ItemEnum::Function(function) => call(printer, header, function, &path),
                ItemEnum::AssocConst { type_, .. } => read(printer, header, type_, &path),
                other => panic!("cannot use {other:?} of {self_type}"),
            });
            (path, code)
        };
        return members.map(of_member).collect();
    };
    let trait_name = implemented.path.rsplit("::").next().unwrap();
    if block.is_negative
        || UNSTABLE_TRAITS.contains(&trait_name)
        || block.is_synthetic && !AUTO_TRAITS.contains(&trait_name)
    {
        return Vec::new();
    }
    let types = members.filter_map(|member| match &member.inner {
        ItemEnum::AssocType { type_: Some(ty), .. } => {
            Some(format!("{} = {}", name(member), printer.ty(ty)?))
        }
        _ => None,
    });
    let code = printer.path(implemented, types.collect()).and_then(|bound| {
        Some(header()?.function(&format!("(it: {self_type}) -> impl {bound}"), "it"))
    });
    vec![(format!("impl {trait_name} for {self_type}"), code)]
}

/// A function with the signature of `function` that passes its inputs on to it.
fn call(printer: Printer<'_>, outer: Header, function: &Function, path: &str) -> Option<String> {
    let mut header = outer.with(printer, &function.generics)?;
    header.is_const = function.header.is_const;
    // In a method an elided lifetime of the result is that of `self`. A function has to name it.
    let borrows_self = matches!(function.sig.inputs.first(),
        Some((name, Type::BorrowedRef { lifetime: None, .. })) if name == "self");
    let of_self = if borrows_self { Printer { elided: "'this", ..printer } } else { printer };
    header.parameters.extend(borrows_self.then(|| "'this".to_owned()));

    let inputs = join(function.sig.inputs.iter().enumerate(), ", ", |(at, (_, ty))| {
        Some(format!("a{at}: {}", if at == 0 { of_self } else { printer }.ty(ty)?))
    })?;
    let explicit = named(&function.generics.params).filter(|it| !it.name.starts_with('\''));
    let explicit = angled(explicit.map(|it| it.name.clone()).collect());
    let separator = if explicit.is_empty() { "" } else { "::" };
    let arguments = (0..function.sig.inputs.len()).map(|at| format!("a{at}")).join(", ");
    let call = format!("{path}{separator}{explicit}({arguments})");
    Some(match of_self.output(function.sig.output.as_ref()) {
        Some(output) => header.function(&format!("({inputs}){output}"), &call),
        None => header.function(&format!("({inputs})"), &format!("{call};")),
    })
}

fn read(printer: Printer<'_>, header: Header, ty: &Type, path: &str) -> Option<String> {
    let ty = Printer { elided: "'static", ..printer }.ty(ty)?;
    Some(header.function(&format!("() -> {ty}"), path))
}

/// `path` with its own parameters as arguments.
fn applied(path: &str, generics: &Generics) -> String {
    path.to_owned() + &angled(generics.params.iter().map(|it| it.name.clone()).collect())
}

fn name(item: &Item) -> &str {
    item.name.as_deref().unwrap()
}

/// The generics of a function, gathered from the items around what it uses.
#[derive(Default)]
struct Header {
    is_const: bool,
    parameters: Vec<String>,
    predicates: Vec<String>,
}

impl Header {
    fn with(mut self, printer: Printer<'_>, generics: &Generics) -> Option<Header> {
        self.parameters.extend(printer.parameters(&generics.params)?);
        self.predicates.extend(printer.predicates(generics)?);
        Some(self)
    }

    fn function(self, signature: &str, body: &str) -> String {
        self.named_function("f", signature, body)
    }

    fn named_function(mut self, name: &str, signature: &str, body: &str) -> String {
        self.parameters.sort_by_key(|it| !it.starts_with('\''));
        let constant = if self.is_const { "const " } else { "" };
        let keyword = if self.predicates.is_empty() { "" } else { " where " };
        let (parameters, predicates) = (angled(self.parameters), self.predicates.join(", "));
        format!("{constant}fn {name}{parameters}{signature}{keyword}{predicates} {{ {body} }}")
    }
}
