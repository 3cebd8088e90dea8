//! The workspace's structs and enums, by their names, for writing values as Rust.

use std::collections::HashMap;

use quote::ToTokens;
use syn::{
    Fields, GenericArgument, PathArguments, Type, Visibility,
    visit::{self, Visit},
};

use crate::{
    api::{Api, ApiItem, Kind},
    source::Sources,
    test_code::last_name,
    tokens::identifiers,
    value::{DURATION, Shape, Value},
};

#[derive(Default)]
pub(crate) struct Types {
    definitions: Vec<Definition>,
    /// The type, the name and the result of each public method that takes only `&self`.
    accessors: Vec<(String, String, Type)>,
    /// For each file, how it names the types that it may not have in scope, as in `shop::cart::`.
    modules: Vec<HashMap<String, String>>,
    file: usize,
}

/// A struct or a variant.
struct Definition {
    name: String,
    /// The enum of a variant.
    owner: Option<String>,
    fields: Fields,
    file: usize,
}

impl Types {
    /// `crate_of` says how the file at its first path names the crate of the second.
    pub(crate) fn of(
        sources: &Sources,
        api: &Api,
        crate_of: impl Fn(&str, &str) -> String,
    ) -> Types {
        let mut types = Types::default();
        for (number, file) in sources.files.iter().enumerate() {
            types.file = number;
            types.visit_file(&file.syntax);
            let names = identifiers(file.syntax.to_token_stream());
            // A `*` may bring in any of them.
            let is_unnamed = |it: &&ApiItem| {
                !file.text.contains("::*") && it.kind == Kind::Type && !names.contains(&it.name)
            };
            let unnamed = api
                .items
                .iter()
                .filter(is_unnamed)
                .filter(|_| file.text.contains("#[test]") || file.path.contains("tests"));
            let modules = unnamed.map(|item| {
                let is_exported = api.named(&item.name).any(|it| it.module.is_empty());
                let module =
                    item.module.iter().filter(|_| !is_exported).map(|it| format!("{it}::"));
                (
                    item.name.clone(),
                    format!("{}::{}", crate_of(&file.path, &item.file), module.collect::<String>()),
                )
            });
            types.modules.push(modules.collect());
        }
        types
    }

    /// The type of the part at `position` of `value`, which has the type `ty`, as far as is known.
    pub(crate) fn part(&self, ty: Option<&Type>, value: &Value, position: usize) -> Option<Type> {
        let Value::Compound(shape, _) = value else { return None };
        match (ty.map(pointee), shape) {
            (ty, Shape::Named(_)) if !shape.is_outcome() => {
                Some(self.definition(value, ty)?.fields.iter().nth(position)?.ty.clone())
            }
            (Some(Type::Tuple(it)), _) => it.elems.iter().nth(position).cloned(),
            (
                Some(
                    Type::Array(syn::TypeArray { elem, .. })
                    | Type::Slice(syn::TypeSlice { elem, .. }),
                ),
                _,
            ) => Some((**elem).clone()),
            (ty, _) => {
                argument(ty?, usize::from(*shape == Shape::Named("Err".to_owned()))).cloned()
            }
        }
    }

    /// `value` as an expression in `file`. `prefix` is the path before a variant's name.
    pub(crate) fn write(
        &self,
        value: &Value,
        ty: Option<&Type>,
        prefix: Option<&str>,
        file: usize,
    ) -> Option<String> {
        let name = ty.map(type_name).unwrap_or_default();
        match (value, ty) {
            (Value::Other(_), _) => None,
            (Value::Text(_), Some(Type::Reference(it))) if type_name(&it.elem) == "str" => {
                Some(value.to_string())
            }
            // A prefix means that this stands in for a path, and any `&` before that stays.
            (_, Some(Type::Reference(it))) => Some(format!(
                "{}{}",
                if prefix.is_some() { "" } else { "&" },
                self.write(value, Some(&it.elem), prefix, file)?
            )),
            (Value::Text(_), _) if name == "String" => Some(format!("{value}.to_string()")),
            (Value::Text(_), _)
                if ["Box", "Cow", "OsString", "PathBuf"].contains(&name.as_str()) =>
            {
                Some(format!("{value}.into()"))
            }
            (_, Some(ty)) if is_pointer(&name) && prefix.is_none() => {
                Some(format!("{name}::new({})", self.write(value, argument(ty, 0), None, file)?))
            }
            (Value::Compound(Shape::Unordered, _), _) => None,
            (Value::Compound(shape, parts), _) => {
                let written = parts.iter().enumerate().map(|(at, (field, it))| {
                    Some((
                        field.as_str(),
                        self.write(it, self.part(ty, value, at).as_ref(), None, file)?,
                    ))
                });
                let text = shape.write(written.collect::<Option<Vec<_>>>()?.into_iter());
                Some(match shape {
                    Shape::List if name == "Vec" => format!("vec!{text}"),
                    Shape::Named(name) if name == DURATION => format!("std::time::{text}"),
                    Shape::Named(_) if !shape.is_outcome() => {
                        self.path_before(value, ty, prefix, file)? + &text
                    }
                    _ => text,
                })
            }
            _ => Some(value.to_string()),
        }
    }

    /// A pattern in `file` that says as much of `value` as a pattern can.
    pub(crate) fn write_pattern(&self, value: &Value, ty: Option<&Type>, file: usize) -> String {
        let is_str = matches!(ty, Some(Type::Reference(it)) if type_name(&it.elem) == "str");
        let pattern = match value {
            Value::Bool(_) | Value::Int(_) | Value::Char(_) => Some(value.to_string()),
            Value::Text(_) if is_str => Some(value.to_string()),
            _ if ty.is_some_and(|it| is_pointer(&type_name(it))) => None,
            Value::Compound(shape @ (Shape::Tuple | Shape::Named(_)), parts) => {
                let path = match shape {
                    Shape::Named(_) if !shape.is_outcome() => {
                        self.path_before(value, ty, None, file)
                    }
                    _ => Some(String::new()),
                };
                let parts = parts.iter().enumerate().map(|(at, (field, it))| {
                    (
                        field.as_str(),
                        self.write_pattern(it, self.part(ty, value, at).as_ref(), file),
                    )
                });
                path.map(|it| it + &shape.write(parts))
            }
            _ => None,
        };
        pattern.unwrap_or_else(|| "_".to_owned())
    }

    fn path_before(
        &self,
        value: &Value,
        ty: Option<&Type>,
        prefix: Option<&str>,
        file: usize,
    ) -> Option<String> {
        let module = |name: &str| {
            self.modules.get(file).and_then(|it| it.get(name)).cloned().unwrap_or_default()
        };
        match (self.definition(value, ty.map(pointee)), prefix) {
            (Some(it @ Definition { owner: None, .. }), _) => {
                let is_open = it.file == file
                    || it.fields.iter().all(|it| !matches!(it.vis, Visibility::Inherited));
                is_open.then(|| module(&it.name))
            }
            (_, Some(prefix)) => Some(prefix.to_owned()),
            // A struct of another crate, whose fields are seldom public.
            (None, None) if matches!(value, Value::Compound(Shape::Named(name), _) if ty.map(pointee).map(type_name).as_ref() == Some(name)) => {
                None
            }
            (definition, None) => {
                let owner = definition
                    .and_then(|it| it.owner.clone())
                    .or(ty.map(pointee).map(type_name))?;
                Some(format!("{}{owner}::", module(&owner)))
            }
        }
    }

    fn definition(&self, value: &Value, ty: Option<&Type>) -> Option<&Definition> {
        let Value::Compound(Shape::Named(name), parts) = value else { return None };
        let fields = |it: &Definition| {
            it.fields
                .iter()
                .map(|it| it.ident.as_ref().map(ToString::to_string).unwrap_or_default())
                .eq(parts.iter().map(|(it, _)| it.clone()))
        };
        let fitting = self.definitions.iter().filter(|it| it.name == *name && fields(it));
        fitting.min_by_key(|it| {
            ty.map(type_name).as_ref() != Some(it.owner.as_ref().unwrap_or(&it.name))
        })
    }

    /// How a test reads the `field` of the struct `name`, and the type that it then gets.
    pub(crate) fn accessor(&self, name: &str, field: &str) -> Option<(String, &Type)> {
        let method = self.accessors.iter().find(|(owner, method, _)| {
            owner == name && method.strip_prefix("get_").unwrap_or(method) == field
        });
        method.map(|(_, method, ty)| (format!("{method}()"), ty)).or_else(|| {
            let mut fields = self
                .definitions
                .iter()
                .filter(|it| it.name == name && it.owner.is_none())
                .flat_map(|it| &it.fields);
            let public = fields.find(|it| {
                it.ident.as_ref().is_some_and(|it| it == field)
                    && !matches!(it.vis, Visibility::Inherited)
            })?;
            Some((field.to_owned(), &public.ty))
        })
    }
}

fn type_name(ty: &Type) -> String {
    if let Type::Path(it) = ty { last_name(&it.path) } else { String::new() }
}

fn is_pointer(name: &str) -> bool {
    ["Arc", "Box", "Rc"].contains(&name)
}

fn pointee(ty: &Type) -> &Type {
    match ty {
        Type::Reference(it) => pointee(&it.elem),
        _ => argument(ty, 0).filter(|_| is_pointer(&type_name(ty))).map_or(ty, pointee),
    }
}

pub(crate) fn argument(ty: &Type, position: usize) -> Option<&Type> {
    let Type::Path(it) = ty else { return None };
    let PathArguments::AngleBracketed(all) = &it.path.segments.last()?.arguments else {
        return None;
    };
    all.args
        .iter()
        .filter_map(|it| if let GenericArgument::Type(ty) = it { Some(ty) } else { None })
        .nth(position)
}

impl Visit<'_> for Types {
    fn visit_item_struct(&mut self, it: &syn::ItemStruct) {
        self.definitions.push(Definition {
            name: it.ident.to_string(),
            owner: None,
            fields: it.fields.clone(),
            file: self.file,
        });
    }

    fn visit_item_enum(&mut self, it: &syn::ItemEnum) {
        let (owner, file) = (Some(it.ident.to_string()), self.file);
        self.definitions.extend(it.variants.iter().map(|it| Definition {
            name: it.ident.to_string(),
            owner: owner.clone(),
            fields: it.fields.clone(),
            file,
        }));
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for member in &block.items {
            if let syn::ImplItem::Fn(method) = member
                && let syn::ReturnType::Type(_, ty) = &method.sig.output
                && !matches!(method.vis, Visibility::Inherited)
                && method.sig.inputs.to_token_stream().to_string() == "& self"
            {
                self.accessors.push((
                    type_name(&block.self_ty),
                    method.sig.ident.to_string(),
                    (**ty).clone(),
                ));
            }
        }
        visit::visit_item_impl(self, block);
    }
}
