//! Prints rustdoc's types as Rust. A result is `None` if it needs a name that is not exported.

use rustdoc_types::{
    AssocItemConstraintKind, Crate, GenericArg, GenericArgs, GenericBound, GenericParamDef,
    GenericParamDefKind, Generics, Path, PreciseCapturingArg, Term, TraitBoundModifier, Type,
    WherePredicate,
};

use crate::library::Library;

#[derive(Clone, Copy)]
pub(crate) struct Printer<'a> {
    pub(crate) library: &'a Library,
    pub(crate) krate: &'a Crate,
    /// What to print for `Self`.
    pub(crate) self_type: &'a str,
    /// What to print for an elided lifetime.
    pub(crate) elided: &'a str,
}

impl Printer<'_> {
    pub(crate) fn ty(self, ty: &Type) -> Option<String> {
        Some(match ty {
            Type::ResolvedPath(path) => self.path(path, Vec::new())?,
            Type::Generic(name) | Type::Primitive(name) => self.name(name),
            Type::Tuple(parts) => {
                format!("({})", join(parts, " ", |it| Some(self.ty(it)? + ","))?)
            }
            Type::Slice(item) => format!("[{}]", self.ty(item)?),
            Type::Array { type_, len } => format!("[{}; {len}]", self.ty(type_)?),
            Type::ImplTrait(bounds) => format!("impl {}", self.bounds(bounds)?),
            Type::DynTrait(object) => {
                let traits = join(&object.traits, " + ", |it| {
                    Some(self.binder(&it.generic_params)? + &self.path(&it.trait_, Vec::new())?)
                })?;
                let lifetime = object.lifetime.as_ref().map(|it| format!(" + {}", self.name(it)));
                format!("(dyn {traits}{})", lifetime.unwrap_or_default())
            }
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = format!("{} ", self.name(lifetime.as_deref().unwrap_or("'_")));
                let mutable = if *is_mutable { "mut " } else { "" };
                format!("&{}{mutable}{}", lifetime.trim_start_matches("'_ "), self.ty(type_)?)
            }
            Type::FunctionPointer(pointer) => {
                let inputs = pointer.sig.inputs.iter().map(|(_, ty)| ty);
                let call = self.call(inputs, pointer.sig.output.as_ref())?;
                format!("{}fn{call}", self.binder(&pointer.generic_params)?)
            }
            Type::QualifiedPath { name, self_type, trait_, .. } => {
                match trait_.as_ref().filter(|it| !it.path.is_empty()) {
                    Some(it) => {
                        format!("<{} as {}>::{name}", self.ty(self_type)?, self.path(it, vec![])?)
                    }
                    None => format!("{}::{name}", self.ty(self_type)?),
                }
            }
            other => panic!("cannot print {other:?}"),
        })
    }

    /// `path` with its generic arguments, and `more` after those.
    pub(crate) fn path(self, path: &Path, more: Vec<String>) -> Option<String> {
        let name = self.library.path(self.krate, path.id)?;
        let mut printed = Vec::new();
        match path.args.as_deref() {
            Some(GenericArgs::Parenthesized { inputs, output }) => {
                return Some(name + &self.call(inputs, output.as_ref())?);
            }
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                for argument in args {
                    printed.push(match argument {
                        GenericArg::Lifetime(name) => self.name(name),
                        GenericArg::Type(ty) => self.ty(ty)?,
                        GenericArg::Const(constant) => constant.expr.clone(),
                        GenericArg::Infer => "_".to_owned(),
                    });
                }
                for constraint in constraints {
                    let name = &constraint.name;
                    printed.push(match &constraint.binding {
                        AssocItemConstraintKind::Equality(Term::Type(ty)) => {
                            format!("{name} = {}", self.ty(ty)?)
                        }
                        AssocItemConstraintKind::Constraint(bounds) => {
                            format!("{name}: {}", self.bounds(bounds)?)
                        }
                        other => panic!("cannot print {other:?}"),
                    });
                }
            }
            _ => {}
        }
        Some(name + &angled([printed, more].concat()))
    }

    /// The parameters as they are declared, less those that stand for an `impl Trait`.
    pub(crate) fn parameters(self, parameters: &[GenericParamDef]) -> Option<Vec<String>> {
        let declare = |GenericParamDef { name, kind }: &GenericParamDef| {
            let declared = match kind {
                GenericParamDefKind::Lifetime { outlives } => {
                    format!("{name}: {}", outlives.join(" + "))
                }
                GenericParamDefKind::Type { bounds, .. } => {
                    format!("{name}: {}", self.bounds(bounds)?)
                }
                GenericParamDefKind::Const { type_, .. } => {
                    format!("const {name}: {}", self.ty(type_)?)
                }
            };
            Some(declared.trim_end_matches(": ").to_owned())
        };
        named(parameters).map(declare).collect()
    }

    /// The parts of the `where` clause.
    pub(crate) fn predicates(self, generics: &Generics) -> Option<Vec<String>> {
        let print = |predicate: &WherePredicate| match predicate {
            WherePredicate::BoundPredicate { type_, bounds, generic_params } => {
                let binder = self.binder(generic_params)?;
                Some(format!("{binder}{}: {}", self.ty(type_)?, self.bounds(bounds)?))
            }
            WherePredicate::LifetimePredicate { lifetime, outlives } => {
                Some(format!("{lifetime}: {}", outlives.join(" + ")))
            }
            other => panic!("cannot print {other:?}"),
        };
        generics.where_predicates.iter().map(print).collect()
    }

    fn bounds(self, bounds: &[GenericBound]) -> Option<String> {
        join(bounds, " + ", |bound| match bound {
            GenericBound::TraitBound { trait_, generic_params, modifier } => {
                let maybe = if *modifier == TraitBoundModifier::Maybe { "?" } else { "" };
                Some(self.binder(generic_params)? + maybe + &self.path(trait_, Vec::new())?)
            }
            GenericBound::Outlives(lifetime) => Some(self.name(lifetime)),
            GenericBound::Use(captured) => {
                let names = join(captured, ", ", |it| match it {
                    PreciseCapturingArg::Lifetime(name) | PreciseCapturingArg::Param(name) => {
                        Some(self.name(name))
                    }
                });
                Some(format!("use<{}>", names?))
            }
        })
    }

    fn binder(self, parameters: &[GenericParamDef]) -> Option<String> {
        let parameters = angled(self.parameters(parameters)?);
        Some(if parameters.is_empty() { parameters } else { format!("for{parameters} ") })
    }

    /// `(A, B) -> C`, within which lifetimes are elided by its own inputs.
    fn call<'t>(
        self,
        inputs: impl IntoIterator<Item = &'t Type>,
        output: Option<&Type>,
    ) -> Option<String> {
        let inner = Printer { elided: "'_", ..self };
        Some(format!("({}){}", join(inputs, ", ", |it| inner.ty(it))?, inner.output(output)?))
    }

    pub(crate) fn output(self, output: Option<&Type>) -> Option<String> {
        output.map_or(Some(String::new()), |ty| Some(format!(" -> {}", self.ty(ty)?)))
    }

    fn name(self, name: &str) -> String {
        match name {
            "Self" => self.self_type,
            "'_" => self.elided,
            "never" => "!",
            _ => name,
        }
        .to_owned()
    }
}

/// The parameters that are not an `impl Trait` among a function's inputs.
pub(crate) fn named(parameters: &[GenericParamDef]) -> impl Iterator<Item = &GenericParamDef> {
    let is_named = |it: &&GenericParamDef| {
        !matches!(it.kind, GenericParamDefKind::Type { is_synthetic: true, .. })
    };
    parameters.iter().filter(is_named)
}

/// `<A, B>`, or nothing.
pub(crate) fn angled(parts: Vec<String>) -> String {
    if parts.is_empty() { String::new() } else { format!("<{}>", parts.join(", ")) }
}

pub(crate) fn join<T>(
    parts: impl IntoIterator<Item = T>,
    separator: &str,
    print: impl FnMut(T) -> Option<String>,
) -> Option<String> {
    Some(parts.into_iter().map(print).collect::<Option<Vec<_>>>()?.join(separator))
}
