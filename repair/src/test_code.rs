//! The test code of one test program: its tests, helpers, constants and macros. In a library or a
//! binary, that is what stands under `#[cfg(test)]` or `#[test]`.

mod reach;
mod rows;

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use proc_macro2::TokenStream;
use syn::{Attribute, Block, Expr, ImplItem, Item, Signature, ext::IdentExt};

use crate::{
    expand::expand,
    frame::Frame,
    source::{Place, Sources},
};
pub(crate) use rows::Row;

const MAX_DEPTH: usize = 64;

pub(crate) struct Function {
    pub(crate) module: Rc<str>,
    pub(crate) signature: Signature,
    pub(crate) body: Block,
    /// Those of a test.
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) rows: Vec<Row>,
    /// The calls of the macros that declare it, from the outermost.
    pub(crate) frames: Vec<Frame>,
}

impl Function {
    pub(crate) fn new(module: &Rc<str>, signature: &Signature, body: &Block) -> Function {
        Function {
            module: Rc::clone(module),
            signature: signature.clone(),
            body: body.clone(),
            attributes: Vec::new(),
            rows: Vec::new(),
            frames: Vec::new(),
        }
    }
}

/// Definitions by name. Imports are not followed: of several, the nearest module's counts.
pub(crate) struct Definitions<T>(HashMap<String, Vec<InModule<T>>>);

/// The path of a module, and something that it defines.
type InModule<T> = (Rc<str>, Rc<T>);

impl<T> Definitions<T> {
    fn add(&mut self, name: &syn::Ident, module: &Rc<str>, definition: T) {
        self.0
            .entry(name.unraw().to_string())
            .or_default()
            .push((Rc::clone(module), Rc::new(definition)));
    }

    /// Those called `name`, nearest to `module` first.
    pub(crate) fn named(&self, name: &str, module: &str) -> Vec<&Rc<T>> {
        let mut all: Vec<_> = self.0.get(name).into_iter().flatten().collect();
        let shared = |other: &str| {
            module.split("::").zip(other.split("::")).take_while(|(a, b)| a == b).count()
        };
        all.sort_by_key(|(other, _)| (std::cmp::Reverse(shared(other)), other.len()));
        all.into_iter().map(|(_, definition)| definition).collect()
    }
}

impl<T> Default for Definitions<T> {
    fn default() -> Self {
        Definitions(HashMap::new())
    }
}

#[derive(Default)]
pub(crate) struct TestCode {
    /// The file at which the program starts.
    pub(crate) root: Option<usize>,
    /// By the names that `cargo test` prints.
    pub(crate) tests: HashMap<String, Function>,
    pub(crate) helpers: Definitions<Function>,
    pub(crate) constants: Definitions<Expr>,
    /// The rules of each `macro_rules!`.
    pub(crate) macros: Definitions<TokenStream>,
    /// The items as they are written, less modules.
    pub(crate) items: Vec<Item>,
    /// The files, modules and items that hold only test code.
    pub(crate) regions: Vec<Place>,
}

#[derive(Clone)]
struct ModuleContext {
    /// With `::` after each name.
    module: Rc<str>,
    /// Where the files of its modules are, and where `#[path]` starts.
    folders: [PathBuf; 2],
    is_test: bool,
    is_expanded: bool,
    frames: Vec<Frame>,
    depth: usize,
}

impl TestCode {
    /// Reads the program that starts at `path`, which is all test code if `is_integration`, except
    /// for the files of the `product`. It adds those that it meets.
    pub(crate) fn read(
        sources: &mut Sources,
        root: &Path,
        path: &Path,
        is_integration: bool,
        product: &mut HashSet<usize>,
    ) -> TestCode {
        let mut code = TestCode { root: sources.load(root, path), ..TestCode::default() };
        let folder = path.parent().unwrap_or(path).to_owned();
        let context = ModuleContext {
            module: "".into(),
            folders: [folder.clone(), folder],
            is_test: is_integration,
            is_expanded: false,
            frames: Vec::new(),
            depth: 0,
        };
        product.extend(code.root.filter(|_| !is_integration));
        if let Some(file) = code.root {
            ItemReader { code: &mut code, sources, root, product }.file(file, &context);
        }
        code
    }

    /// The function of the test that `cargo test` calls `name`, and its row if it has rows.
    pub(crate) fn test(&self, name: &str) -> Option<(&Function, Option<&Row>)> {
        self.tests.get(name).map(|it| (it, None)).or_else(|| {
            name.rmatch_indices("::").find_map(|(at, _)| {
                let function = self.tests.get(&name[..at])?;
                Some((function, rows::named(&function.rows, &name[at + 2..])))
            })
        })
    }

    pub(crate) fn holds(&self, place: Place) -> bool {
        self.regions.iter().any(|it| it.holds(place))
    }
}

struct ItemReader<'a> {
    code: &'a mut TestCode,
    sources: &'a mut Sources,
    root: &'a Path,
    product: &'a mut HashSet<usize>,
}

impl ItemReader<'_> {
    fn file(&mut self, file: usize, context: &ModuleContext) {
        let whole = Place { file, start: 0, end: self.sources.files[file].text.len() };
        self.code.regions.extend(context.is_test.then_some(whole));
        self.items(&Rc::clone(&self.sources.files[file].syntax).items, context);
    }

    fn items(&mut self, items: &[Item], context: &ModuleContext) {
        for item in items.iter().filter(|_| context.depth < MAX_DEPTH) {
            let is_test = context.is_test
                || attributes(item).iter().any(|it| is_test_only(it) || is_test(it));
            if is_test && !context.is_test {
                self.code.regions.extend(self.sources.place_of(item));
            }
            match item {
                Item::Mod(module) => {
                    self.module(module, &ModuleContext { is_test, ..context.clone() })
                }
                _ if is_test => {
                    self.code.items.extend((!context.is_expanded).then(|| item.clone()));
                    self.item(item, context);
                }
                _ => {}
            }
        }
    }

    fn item(&mut self, item: &Item, context: &ModuleContext) {
        let (code, module) = (&mut *self.code, &context.module);
        let function = |signature: &Signature, body: &Block| Function::new(module, signature, body);
        match item {
            Item::Fn(it) if it.attrs.iter().any(is_test) => {
                let test = Function {
                    attributes: it.attrs.clone(),
                    rows: rows::of(&it.attrs),
                    frames: context.frames.clone(),
                    ..function(&it.sig, &it.block)
                };
                code.tests.insert(format!("{module}{}", it.sig.ident), test);
            }
            Item::Fn(it) => code.helpers.add(&it.sig.ident, module, function(&it.sig, &it.block)),
            Item::Const(it) => code.constants.add(&it.ident, module, (*it.expr).clone()),
            Item::Static(it) => code.constants.add(&it.ident, module, (*it.expr).clone()),
            Item::Impl(block) => block.items.iter().for_each(|member| match member {
                ImplItem::Fn(it) => {
                    code.helpers.add(&it.sig.ident, module, function(&it.sig, &it.block))
                }
                ImplItem::Const(it) => code.constants.add(&it.ident, module, it.expr.clone()),
                _ => {}
            }),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                code.macros.add(name, module, mac.tokens.clone())
            }
            Item::Macro(call) => {
                let rules =
                    code.macros.named(&last_name(&call.mac.path), module).first().copied().cloned();
                if let Some(expansion) = rules.and_then(|it| expand(&it, &call.mac.tokens))
                    && let Ok(file) = syn::parse2::<syn::File>(expansion.tokens.clone())
                {
                    let mut frames = context.frames.clone();
                    frames.extend(expansion.frame(self.sources, &call.mac));
                    self.items(
                        &file.items,
                        &ModuleContext {
                            is_test: true,
                            is_expanded: true,
                            frames,
                            depth: context.depth + 1,
                            ..context.clone()
                        },
                    );
                }
            }
            _ => {}
        }
    }

    fn module(&mut self, module: &syn::ItemMod, outer: &ModuleContext) {
        let (name, [folder, base]) = (module.ident.unraw().to_string(), &outer.folders);
        let named = module.attrs.iter().find_map(|it| {
            match &it.meta.require_name_value().ok().filter(|_| it.path().is_ident("path"))?.value {
                Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => {
                    Some(base.join(path.value()))
                }
                _ => None,
            }
        });
        let own = folder.join(&name);
        let mut context = ModuleContext {
            module: format!("{}{}::", outer.module, module.ident).into(),
            depth: outer.depth + 1,
            ..outer.clone()
        };
        if let Some((_, items)) = &module.content {
            context.folders = [(); 2].map(|()| named.clone().unwrap_or(own.clone()));
            return self.items(items, &context);
        }
        let paths =
            named.clone().map_or(vec![own.with_extension("rs"), own.join("mod.rs")], |it| vec![it]);
        if let Some((file, path)) =
            paths.iter().find_map(|path| Some((self.sources.load(self.root, path)?, path)))
        {
            let (syntax, beside) = (
                Rc::clone(&self.sources.files[file].syntax),
                path.parent().unwrap_or(path).to_owned(),
            );
            context.folders = [if named.is_some() { beside.clone() } else { own }, beside];
            context.is_test &= !self.product.contains(&file);
            context.is_test |= syntax.attrs.iter().any(is_test_only);
            self.product.extend((!context.is_test).then_some(file));
            context.is_expanded = false;
            self.file(file, &context);
        }
    }
}

pub(crate) fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|it| it.ident.unraw().to_string()).unwrap_or_default()
}

/// `#[test]`, `#[tokio::test]`, `#[rstest]` and the like.
pub(crate) fn is_test(attribute: &Attribute) -> bool {
    let name = last_name(attribute.path());
    ["test", "rstest", "test_case", "parameterized"].contains(&name.as_str())
        || name.ends_with("_test")
}

/// `#[cfg(test)]`, alone or within `all`.
pub(crate) fn is_test_only(attribute: &Attribute) -> bool {
    fn needs_test(condition: &syn::Meta) -> bool {
        let parts = |list: &syn::MetaList| {
            list.parse_args_with(
                syn::punctuated::Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated,
            )
        };
        match condition {
            syn::Meta::List(list) if list.path.is_ident("all") => {
                parts(list).is_ok_and(|it| it.iter().any(needs_test))
            }
            _ => condition.path().is_ident("test"),
        }
    }
    attribute.path().is_ident("cfg") && attribute.parse_args().is_ok_and(|it| needs_test(&it))
}

pub(crate) fn attributes(item: &Item) -> &[Attribute] {
    macro_rules! of {
        ($($kind:ident)+) => {
            match item {
                $(Item::$kind(it) => &it.attrs,)+
                _ => &[],
            }
        };
    }
    of!(Const Enum ExternCrate Fn Impl Macro Mod Static Struct Trait Type Use)
}
