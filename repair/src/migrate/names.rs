//! An item that has another name, or is of another kind.
//!
//! ```text
//! area(2, 3)    ->  surface(2, 3)          cart.total    ->  cart.total()
//! size(&cart)   ->  Cart::size(&cart)      Id(7)         ->  Id::new(7)
//! ```

use itertools::Itertools;
use syn::{Expr, Item};

use super::{
    changes::Successor,
    compile_error::{CompileError, quoted},
    fix::Fix,
};
use crate::{api::Kind, edit::Edit, enclosing::as_receiver, source::Place, test_code::last_name};

/// The errors of a name that is not found, or is not what it is used as.
#[rustfmt::skip]
pub(super) const UNRESOLVED: &[&str] = &[
    "E0026", "E0405", "E0407", "E0412", "E0422", "E0425", "E0432", "E0433", "E0437", "E0438", "E0531",
    "E0532", "E0559", "E0560", "E0574", "E0576", "E0599", "E0603", "E0609", "E0615", "E0616", "E0624",
];

pub(super) fn is_unresolved(error: &CompileError<'_>) -> bool {
    error.is(UNRESOLVED) || error.message().starts_with("cannot find ")
}

pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let mut fixes =
        [constructors(error), of_a_namesake(error), Vec::from_iter(variant_as_struct(error))]
            .concat();
    let Some((name, place)) =
        error.name_at(error.place, error.label).filter(|_| is_unresolved(error))
    else {
        return fixes;
    };
    let owners = quoted(error.message())
        .into_iter()
        .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect_vec();
    let successors = error.changes.successors(name, &owners).into_iter().filter_map(|it| {
        Some(Fix::new("rename", edits(error, place, &it)?).guessed_if(!it.is_sure))
    });
    fixes.extend(accessors(error, name, place).chain(successors));
    fixes
}

fn edits(
    error: &CompileError<'_>,
    place: Place,
    Successor { old, new, .. }: &Successor<'_>,
) -> Option<Vec<Edit>> {
    let sources = error.sources;
    let qualified = new.owner.iter().chain([&new.name]).join("::");
    let path = error
        .around
        .paths
        .last()
        .and_then(|it| sources.written(it))
        .map(|it| Place { end: place.end, ..it });
    let is_in_use = matches!(error.around.items.last(), Some(Item::Use(_)));
    let call = if new.kind == Kind::Function && old.kind != Kind::Function { "()" } else { "" };
    let is_shorthand = |it: &Expr| {
        let is_it = |it: &syn::FieldValue| {
            it.colon_token.is_none() && sources.place_of(&it.member) == Some(place)
        };
        old.kind == Kind::Field && matches!(it, Expr::Struct(it) if it.fields.iter().any(is_it))
    };
    let edit = match error.expression() {
        // A method that has become a function.
        Some(Expr::MethodCall(it)) if !new.has_receiver => {
            let receiver = match new.parameters.first()?.1.as_str() {
                ty if ty.starts_with("&mut ") => {
                    format!("&mut {}", as_receiver(sources, &it.receiver)?)
                }
                ty if ty.starts_with('&') => format!("&{}", as_receiver(sources, &it.receiver)?),
                _ => error.text(&it.receiver)?.to_owned(),
            };
            let mut arguments = [receiver.as_str()]
                .into_iter()
                .chain(it.args.iter().filter_map(|it| error.text(it)));
            Edit::new(sources.written(it)?, format!("{qualified}({})", arguments.join(", ")))
        }
        _ if old.owner.is_none() && new.owner.is_some() && is_in_use => return None,
        _ if old.owner.is_some() != new.owner.is_some()
            || old.owner != new.owner
                && error.changes.now.named(old.owner.as_ref()?).next().is_some() =>
        {
            Edit::new(
                path.unwrap_or(place),
                if path.is_some() { qualified } else { new.name.clone() } + call,
            )
        }
        _ if error.around.expressions.iter().any(is_shorthand) => {
            Edit::new(place, format!("{}: {}", new.name, old.name))
        }
        _ if error.code == "E0026"
            && !sources.files[place.file].text[place.end..].trim_start().starts_with(':') =>
        {
            Edit::new(place, format!("{}: {}", new.name, old.name))
        }
        _ => Edit::new(place, format!("{}{call}", new.name)),
    };
    Some(vec![edit])
}

/// For a field that is now private.
fn accessors<'e>(
    error: &'e CompileError<'_>,
    name: &'e str,
    place: Place,
) -> impl Iterator<Item = Fix> + 'e {
    let assignment = error.around.expressions.iter().nth_back(1).and_then(|it| match it {
        Expr::Assign(it) if error.sources.written(&it.left)?.end == place.end => Some(it),
        _ => None,
    });
    let forms = if assignment.is_some() { ["set_", "with_"] } else { ["", "get_"] };
    let methods = forms
        .map(|it| format!("{it}{name}"))
        .into_iter()
        .filter(move |it| error.is(&["E0615", "E0616"]) && error.changes.now.has_callable(it));
    methods.filter_map(move |method| {
        Some(match assignment {
            Some(it) => Fix::replacing(
                "accessor",
                Place { end: error.sources.written(it)?.end, ..place },
                format!("{method}({})", error.text(&it.right)?),
            ),
            None => Fix::replacing("accessor", place, format!("{method}()")),
        })
    })
}

/// For a struct that can no longer be written as it was, the functions that make it of as many values.
fn constructors(error: &CompileError<'_>) -> Vec<Fix> {
    let written = error.around.expressions.iter().rev().find_map(|it| match it {
        Expr::Call(call) if let Expr::Path(function) = &*call.func => {
            Some((it, &function.path, call.args.iter().map(|it| (String::new(), it)).collect_vec()))
        }
        Expr::Struct(whole) if whole.rest.is_none() => Some((
            it,
            &whole.path,
            whole
                .fields
                .iter()
                .map(|it| (quote::ToTokens::to_token_stream(&it.member).to_string(), &it.expr))
                .collect(),
        )),
        _ => None,
    });
    let is_closed = error.is(&["E0423", "E0451", "E0603", "E0639"])
        || error.message().contains("due to private fields");
    let Some((whole, path, values)) = written else { return Vec::new() };
    let (name, changes) = (last_name(path), error.changes);
    let has_other_fields = changes
        .functions(&name)
        .iter()
        .any(|(old, new)| old.kind == Kind::Type && old.parameters != new.parameters);
    if !(is_closed
        || has_other_fields && matches!(whole, Expr::Call(_)) && error.is(&["E0308", "E0061"]))
    {
        return Vec::new();
    }
    let makers = changes.now.members(&name).filter(|it| {
        it.kind == Kind::Function && !it.has_receiver && it.parameters.len() == values.len()
    });
    let makers = makers
        .filter(|it| it.ty.contains("Self") || it.ty.contains(&name))
        .sorted_by_key(|it| it.name != "new");
    let fixes = makers.enumerate().filter_map(|(rank, maker)| {
        let argument = |(at, (parameter, _)): (usize, &(String, String))| {
            error.text(values.iter().find(|it| it.0 == *parameter).unwrap_or(&values[at]).1)
        };
        let arguments =
            maker.parameters.iter().enumerate().map(argument).collect::<Option<Vec<_>>>()?;
        let unwrap = if super::results::wrapper(&maker.ty).is_some() { ".unwrap()" } else { "" };
        let text =
            format!("{}::{}({}){unwrap}", error.text(path)?, maker.name, arguments.join(", "));
        Some(
            Fix::replacing("constructor", error.sources.written(whole)?, text).guessed_if(rank > 0),
        )
    });
    fixes.collect()
}

/// For a function whose name another has taken, so that its call has only the wrong arguments.
fn of_a_namesake(error: &CompileError<'_>) -> Vec<Fix> {
    let callee = error.around.expressions.iter().rev().find_map(|it| match it {
        Expr::Call(call) if let Expr::Path(function) = &*call.func => {
            function.path.segments.iter().rev().next_tuple()
        }
        _ => None,
    });
    let Some((name, owner)) = callee.filter(|_| error.is(&["E0061", "E0308"])) else {
        return Vec::new();
    };
    let owner = owner.ident.to_string();
    let successors = error.changes.successors(&name.ident.to_string(), &[&owner]).into_iter();
    let successors = successors.filter(|it| {
        it.old.owner.as_ref() == Some(&owner)
            && it.new.owner == it.old.owner
            && it.new.parameters.len() == it.old.parameters.len()
    });
    let fixes = successors.filter_map(|it| {
        Some(
            Fix::replacing("rename", error.sources.place_of(&name.ident)?, &it.new.name)
                .guessed_if(!it.is_sure),
        )
    });
    fixes.collect()
}

/// For the variant of an enum that has become a struct with the same fields.
fn variant_as_struct(error: &CompileError<'_>) -> Option<Fix> {
    let (variant, owner) = error.around.paths.last()?.segments.iter().rev().next_tuple()?;
    let old = error
        .changes
        .old_items(&variant.ident.to_string())
        .find(|it| it.kind == Kind::Variant && !it.parameters.is_empty())?;
    let has_its_fields = |it: &&crate::api::ApiItem| {
        it.kind == Kind::Type
            && old.parameters.iter().all(|field| it.parameters.iter().any(|it| it.0 == field.0))
    };
    error.changes.now.named(&owner.ident.to_string()).find(has_its_fields)?;
    let place =
        Place { start: error.sources.place_of(owner)?.end, ..error.sources.place_of(variant)? };
    Some(Fix::replacing("rename", place, ""))
}
